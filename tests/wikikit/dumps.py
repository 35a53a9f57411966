"""The test wiki's own dumps."""

import time

from dumpkit import ingest, tables


def exported(wiki, which="--full"):
    xml = wiki.server.maintenance("dumpBackup", which, "--quiet", "--filter=namespace:0")
    head, _, rest = xml.partition("<page>")
    return head + rest.partition("</page>")[2]  # without the main page


def from_dump(bot, wiki):
    """The tables that a dump of the wiki gives."""
    ingest(path := bot.folder / f"dump-{time.monotonic_ns()}.db", exported(wiki))
    return tables(path)
