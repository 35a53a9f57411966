"""The page that an old figure cites, which is the first place to look for a newer one."""

from ...document import Field
from ...findings.evidence import Context
from ...fixes.dependents import filled, how_to_fix
from ...records import CITED, Quote
from ..dating import reference_field
from ..outside.citations import Citations


def cited_page(field: Field, context: Context) -> dict[str, Quote]:
    """Its address, as the quotes of some evidence; none if it cites no web page."""
    box, article = field.box, field.box.article
    names = (
        field.name,
        reference_field(box, field.name, context),
        *filled(box, how_to_fix(box, field.name).backed_by),
    )
    holder = next((box.fields[name] for name in names if name and box.fields[name].value.sources), None)
    if not (holder and (cited := Citations(article).first(holder.value.sources))):
        return {}
    # A reference that is written elsewhere is as new as the article's last edit.
    edit = holder.changes[-1]
    source = article.source(edit.revision, edit.timestamp) if cited.url in holder.raw else article.newest
    return {CITED: Quote(text=cited.url, own_words="", source=source)}
