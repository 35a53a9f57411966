"""{{bots}} and {{nobots}}, under any name and inside any wrapper."""

import re
from functools import cached_property

import mwparserfromhell
from mwparserfromhell.nodes import Template

from . import pages
from .account import user_name
from .client import TEMPLATE, Wiki
from .pages import Page
from .scopes import template_names

_NOT_INCLUDED = re.compile(r"<noinclude>.*?(?:</noinclude>|\Z)", re.S | re.I)


def _names(template: Template, key: str) -> set[str] | None:
    given = [one for one in template.params if one.name.strip().lower() == key and one.value.strip()]
    if not given:
        return None
    return {
        user_name(re.sub(r"(?i)^\s*user:", "", name)).casefold()
        for name in given[-1].value.strip_code().split(",")
    }


def denies(template: Template, bot: str, *, nobots: bool) -> bool:
    if "{{" in "".join(map(str, template.params)):  # the names cannot be told from here
        return True
    us = {"all", bot.casefold(), "factwatch"}
    allow, deny, optout = (_names(template, key) for key in ("allow", "deny", "optout"))
    if us & ((deny or set()) | (optout or set())):
        return True
    return not us & allow if allow is not None else nobots


class Exclusion:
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
                verdicts.append(denies(template, self._wiki.bot, nobots=nobots))
        return verdicts

    def excludes(self, page: Page) -> bool:
        if not page.id or page.model != "wikitext":
            return False
        verdicts = self._verdicts(page.text)
        uses = {"prop": "templates", "tltemplates": self._tags[: self._wiki.batch], "tllimit": "max"}
        if any(verdicts) or not any(
            one.get("templates") for one in self._wiki.pages(pageids=[page.id], **uses)
        ):
            return any(verdicts)
        wrappers = {
            one["title"]
            for one in self._wiki.pages(pageids=[page.id], generator="templates", gtllimit="max", **uses)
            if one.get("templates") and one["title"] not in self._tags
        }
        for wrapper in pages.with_text(self._wiki, "titles", sorted(wrappers)):
            verdicts += self._verdicts(_NOT_INCLUDED.sub("", wrapper.text))
        # A tag that the page uses but that cannot be found, such as one from a module, counts as a no.
        return any(verdicts) or not verdicts
