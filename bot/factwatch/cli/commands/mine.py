from pathlib import Path

import click

from ..options import db_option


@click.command()
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Count hits in this text, JSON Lines or dump file, or folder of them. Can be repeated.",
)
@click.option("--search", "api_url", metavar="API_URL", help="Count hits with this wiki's search.")
@click.option("--contact", help="Your user page or e-mail address, which --search tells the wiki.")
@click.option(
    "--nli/--no-nli", default=None, help="Filter with the NLI model too. Later runs keep the choice."
)
@db_option
def mine(
    corpus: tuple[Path, ...], api_url: str | None, contact: str | None, nli: bool | None, db_path: Path
) -> None:
    """Turn swaps into entries of the anti-knowledge base, and find them in other articles.

    It works only on what changed since the last run, and is safe to stop.

    \b
    Example:
      factwatch mine --corpus simplewiki-pages-articles.xml.bz2
    """
    from ...store.corrections import akb
    from ...store.database import open_database
    from ...tasks.corrections import language
    from ...tasks.corrections import mine as task

    search = None
    if api_url:
        from ...wiki.search import searcher

        if not contact:
            raise click.ClickException("--search needs --contact, so that the wiki's operators can reach you")
        search = searcher(api_url, contact)
    for path in corpus:
        path.stat()  # a mistyped name should fail before the work
    with open_database(db_path, write=True) as db:
        if english := not task.other_language(db):
            wanted = task.uses_nli(db) if nli is None else nli
            if problem := language.lacking(wanted):
                raise click.ClickException(problem)
            task.use_nli(db, wanted)
        task.update(db, corpus=corpus, search=search)
        if english:
            click.echo("\n".join(f"{label}: {value}" for label, value in akb.summary(db)[:-1]), err=True)
