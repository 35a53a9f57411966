"""The links at the end of a list's row. A page that works as a template holds them, so rows are short."""

import re

from factwatch_models.records import Finding

from . import evidence, ignore, markup, urls
from .wording import Wording

THIS_PAGE = ":{{FULLPAGENAME}}"  # for a list that carries its own `template`

_PLAIN_FIELD = re.compile(rf"(?!.*(?:__|{ignore.CODE.pattern}))[\w -]{{1,80}}")
_SLOT, _SECTION_SLOT = "FACTWATCHLINE", "FACTWATCHSECTION"  # they survive URL encoding


def place(ignore_page: str) -> str:
    """The title of the template that goes with an ignore page."""
    return f"{ignore_page}/links"


def _edit_link(title: str, section: str, field: str, say: Wording) -> str:
    """Without a section, it opens the whole article."""
    query = {"action": "edit", "section": section, "summary": say("fix_summary", fields=field)}
    return markup.query_link(title, query, say("edit"))


def template(ignore_page: str, say: Wording) -> str:
    """Wikitext that shows nothing on its own page. It needs no extension."""
    edit = _edit_link("{{{page}}}", _SECTION_SLOT, _SLOT, say).replace(_SECTION_SLOT, "{{{section|}}}")
    links = [edit.replace(_SLOT, "{{urlencode:{{{field|" + say("infobox") + "}}}}}")]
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


def for_row(finding: Finding, section: str, template_page: str, ignore_page: str, say: Wording) -> str:
    """The template's call. Without a template, or for a title that is markup, the links are written out."""
    if not _is_plain_title(finding.page):
        return " · ".join(evidence.action_links(finding, ignore_page, say))
    if not _PLAIN_FIELD.fullmatch(field := finding.field or say.field(finding)):
        field = ""  # the code alone names the row
    if not template_page:
        edit = _edit_link(finding.page, section, field or say("infobox"), say)
        return " · ".join([edit, *ignore.dismiss_links(finding, ignore_page, say)])
    given = {"code": finding.code, "page": finding.page, "field": field, "section": section}
    return "{{" + template_page + "".join(f"|{name}={value}" for name, value in given.items() if value) + "}}"
