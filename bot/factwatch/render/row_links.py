"""The links at the end of a list's row. A page that works as a template holds them, so rows are short."""

import re

from factwatch_models.records import Finding

from . import evidence, ignore, markup, urls
from .wording import Wording

THIS_PAGE = ":{{FULLPAGENAME}}"  # for a list that carries its own `template`

_PLAIN_FIELD = re.compile(rf"(?!.*(?:__|{ignore.CODE.pattern}))[\w -]{{1,80}}")
_SLOT = "FACTWATCHLINE"  # survives URL encoding


def place(ignore_page: str) -> str:
    """The title of the template that goes with an ignore page."""
    return f"{ignore_page}/links"


def template(ignore_page: str, say: Wording) -> str:
    """Wikitext that shows nothing on its own page. It needs no extension."""
    links = ["{{{edit|[[:Special:EditPage/{{{page}}}|" + say("edit") + "]]}}}"]
    for word in (say("wrong"), say("hide")):
        link = markup.query_link(ignore_page, ignore.form(ignore_page) | {"preloadparams[]": _SLOT}, word)
        links.append(
            link.replace(_SLOT, "{{urlencode:[[:{{{page}}}]] {{{field|}}} ({{{code}}}) " + word + "}}")
        )
    return f"<onlyinclude><includeonly>{' · '.join(links)}</includeonly></onlyinclude>"


def block(ignore_page: str, say: Wording) -> str:
    """The bot's part of the template's page."""
    return say("links_intro") + template(ignore_page, say)


def _is_plain_title(title: str) -> bool:
    return markup.link(title) == f"[[:{title}]]"


def to_sentence(finding: Finding, label: str) -> str:
    """A link that highlights the finding's sentence in its article; else only the label, as wikitext."""
    if (fragment := urls.fragment_of(finding)) and _is_plain_title(finding.page):
        return "[{{fullurl:" + finding.page + "}}" + f"{fragment} {label}]"
    return label


def _edit_section(finding: Finding, say: Wording) -> str:
    if (section := urls.section_of(finding)) and _is_plain_title(finding.page):
        return markup.query_link(finding.page, {"action": "edit", "section": section}, say("edit"))
    return ""


def for_row(finding: Finding, template_page: str, ignore_page: str, say: Wording) -> str:
    """The template's call. Without a template, or for a title that is markup, the links are written out."""
    edit = _edit_section(finding, say)
    if not (template_page and _is_plain_title(finding.page)):
        edit_page, *others = evidence.action_links(finding, ignore_page, say)
        return " · ".join([edit or edit_page, *others])
    field = finding.field or say.field(finding)
    named = f"|field={field}" if _PLAIN_FIELD.fullmatch(field) else ""  # the code alone names the row
    return (
        "{{"
        + f"{template_page}|code={finding.code}|page={finding.page}{named}{edit and f'|edit={edit}'}"
        + "}}"
    )
