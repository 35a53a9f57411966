"""{{bots}} and {{nobots}}, under any name and inside any wrapper."""

import re
from functools import cached_property, partial

import mwparserfromhell
from mwparserfromhell.nodes import Template

from . import pages
from .account import user_name
from .client import TEMPLATE, Wiki
from .pages import Page
from .scopes import template_names

_NOT_INCLUDED = re.compile(r"<noinclude>.*?(?:</noinclude>|\Z)", re.S | re.I)


def _names(template: Template, key: str) -> set[str] | None:
    given = [param for param in template.params if param.name.strip().lower() == key and param.value.strip()]
    if not given:
        return None
    names = given[-1].value.strip_code().split(",")
    return {user_name(re.sub(r"(?i)^\s*user:", "", name)).casefold() for name in names}


def _denies(template: Template, bot: str, *, nobots: bool) -> bool:
    if "{{" in "".join(map(str, template.params)):  # the names cannot be told from here
        return True
    us = {"all", bot.casefold(), "factwatch"}
    allow, deny, optout = (_names(template, key) for key in ("allow", "deny", "optout"))
    if us & ((deny or set()) | (optout or set())):
        return True
    return not us & allow if allow is not None else nobots


class Exclusion:
    """Reads the {{bots}} and {{nobots}} tags of one wiki."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki

    @cached_property
    def _tags(self) -> list[str]:
        return template_names(self._wiki, "Bots", "Nobots")

    @cached_property
    def _nobots(self) -> set[str]:
        """On some wikis Nobots redirects to Bots, and then only its own name denies."""
        names = template_names(self._wiki, "Nobots")
        own = self._wiki.title("Nobots", TEMPLATE)
        if names[0] == self._wiki.title("Bots", TEMPLATE):
            names = [name for name in names if re.search(r"no ?bot", name, re.I)]
        return {own, *names}

    def _verdicts(self, text: str) -> list[bool]:
        tags = {self._wiki.split(title): title for title in self._tags}
        verdicts = []
        for template in mwparserfromhell.parse(text, skip_style_tags=True).ifilter_templates():
            name = template.name.strip_code()
            # The wish is clear even where the wiki lacks the template, or spells it otherwise.
            spelled = name.strip().lower().replace(" ", "") in ("nobots", "bots")
            if spelled or (title := tags.get(self._wiki.split(name, TEMPLATE))):
                nobots = "no" in name.lower() if spelled else title in self._nobots
                verdicts.append(_denies(template, self._wiki.bot, nobots=nobots))
        return verdicts

    def excludes(self, page: Page) -> bool:
        """Whether the page, or a template that it uses, tells this bot to keep off."""
        if not page.id or page.model != "wikitext":
            return False
        verdicts = self._verdicts(page.text)
        uses = {"prop": "templates", "tltemplates": self._tags[: self._wiki.batch], "tllimit": "max"}
        query = partial(self._wiki.pages, pageids=[page.id], **uses)
        if any(verdicts) or not any(info.get("templates") for info in query()):
            return any(verdicts)
        templates = query(generator="templates", gtllimit="max")
        wrappers = {info["title"] for info in templates if info.get("templates")}.difference(self._tags)
        for wrapper in pages.with_text(self._wiki, "titles", sorted(wrappers)):
            verdicts += self._verdicts(_NOT_INCLUDED.sub("", wrapper.text))
        # A tag that the page uses but that cannot be found, such as one from a module, counts as a no.
        return any(verdicts) or not verdicts
