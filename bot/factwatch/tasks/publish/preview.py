"""Publishes the open findings."""

from ...render import blocks, lists
from ...render.wording import Wording
from ...store.database import Database
from ...store.facts import members
from ...store.findings import findings

_EXAMPLE_HOME = "User:YourBot/factwatch"


def preview(db: Database) -> str:
    """The wikitext of a list of all open findings. It needs no config and no network."""
    importance = members.importance(db)
    layout = lists.Layout(f"{_EXAMPLE_HOME}/list", f"{_EXAMPLE_HOME}/ignore", Wording(), importance)
    first, *others = layout.pages(lists.most_useful(findings.open_findings(db), importance))
    texts = [f"\n<!-- On the page {page.title}: -->\n{blocks.Parts('', page.block, '')}\n" for page in others]
    return "".join([f"{blocks.Parts('', first.block, '')}\n", *texts])
