"""A successor's name in a field, beside the words that say which post they hold."""

import re

from ..document import Article, Field
from ..fix_profile import FixWords, fix_words
from ..languages import phrase_pattern
from ..profile import NUMBER, key
from ..wikitext.plain import LINK, link_target
from ..wikitext.values import Value, ValueReader
from .new_fact import NoFix, Refusal
from .rewriting import rewritten
from .sources import notes_in, without_notes

_NAME = re.compile(r"\[\[[^\[\]]*\]\]|^[^\[\]{}<>(),:]*[^\[\]{}<>(),:\s]")
_POST = re.compile(
    r"(?:\[\[[^\[\]]*\]\]|\{\{[^{}]*\}\}|</?small>|[^\[\]{}|<\n])*"
)  # the rest of a list's item
_LAST_LINK = re.compile(r", *\[\[([^\[\]|]*)[^\[\]]*\]\]\s*\Z")


def _around_name(wikitext: str, reader: ValueReader, words: FixWords) -> tuple[str, str, str] | None:
    """What stays before the name, what goes, and what stays after it.

    None if the field names more than one post, since not all may have changed hands.
    """
    is_role = phrase_pattern(words.roles)
    for name in _NAME.finditer(wikitext):
        before, after = wikitext[: name.start()], wikitext[name.end() :]
        if is_role.fullmatch(reader.read(before + after).text.strip("(),:– \n")):
            return before, name[0], after
    remarks = reader.read(_NAME.sub("", wikitext, 1)).text
    return None if is_role.search(remarks) else ("", wikitext, "")


def without_party(wikitext: str, article: Article) -> str:
    """A holder's wikitext without the party that follows the name after a comma."""
    is_party = article.profile.language.pattern("affiliations").search
    found = _LAST_LINK.search(wikitext)
    return wikitext[: found.start()] if found and is_party(found[1]) else wikitext


def _titles(field: Field) -> list[Field]:
    """The fields that name a holder's post, as in `leader_title = Acting mayor`."""
    box, number = field.box, "".join(filter(str.isdigit, field.name))
    pairs = (
        [name.replace(NUMBER, number) for name in pair]
        for pair in box.article.profile.restated.titles.items()
    )
    return [
        box.fields[name] for name in box.named(title for holder, title in pairs if holder == key(field.name))
    ]


def term_fields(field: Field) -> list[str]:
    """The fields that date the holder's term, by their names or their titles, with those titles.

    They follow the holder's field, and come before the next holder's.
    """
    box, names = field.box, list(field.box.filled)
    is_label, found = box.article.profile.language.pattern("term_labels").fullmatch, []
    for other in map(box.filled.__getitem__, names[names.index(field.name) + 1 :]):
        titles = _titles(other)
        labels = [title.value.text.rstrip(": ") for title in titles] or [key(other.name).replace("_", " ")]
        if any(map(is_label, labels)):
            found += [other.name, *(title.name for title in titles)]
        elif other.profile and other.profile.holder:
            break
    return found


def in_list(field: Field, old: Value, holder: Value, reference: str) -> str:
    """A list's wikitext with one linked name replaced, and cited after its post. Raises NoFix."""
    text, reader = field.raw, field.box.article.reader
    links = [link for link in LINK.finditer(text) if link_target(link[1]) in old.links[:1]]
    if holder.entity in field.value.links:
        raise NoFix(Refusal.DEPENDENTS)
    if len(links) != 1 or not (post := _POST.match(text, links[0].end())) or old.dates:
        raise NoFix
    if text.startswith("<ref", post.end()) or notes_in(post[0], reader):
        raise NoFix(Refusal.SOURCE)  # it may be the whole list's
    if not (name := rewritten(links[0][0], holder, reader)):
        raise NoFix
    end = post.start() + len(post[0].rstrip())
    return text[: links[0].start()] + name + text[post.start() : end] + reference + text[end:]


def with_holder(field: Field, holder: Value, is_acting: bool) -> str | None:
    """The field's wikitext with the new holder and without its notes; None if that cannot be sure."""
    article = field.box.article
    words, reader = fix_words(article.profile), article.reader
    if not (parts := _around_name(without_notes("", field.raw, reader)[0], reader, words)):
        return None
    before, name, after = parts
    if any(title.value.dates for title in _titles(field)):  # they are the old holder's
        return None
    if is_acting != any(phrase_pattern(words.acting).search(title.raw) for title in _titles(field)):
        if not (is_acting and words.acting and article.profile.language.is_english) or after:
            return None
        after = f" ({words.acting[0]})"
    new = rewritten(without_party(name, article), holder, reader)
    return new and before + new + after
