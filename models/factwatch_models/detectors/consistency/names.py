"""The text gives another name than the infobox: of a member, a holder, a team, a spouse, or at birth.

These are of people who may be alive, so a row only shows both sides and proposes nothing.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from ...document import Box, Field, news, outline
from ...findings.evidence import Context, Evidence
from ...languages import phrase_pattern
from ...profile import FieldProfile, key
from ...wikitext.words import words_of, written_words, years_in
from ..dating import ending, known_fields
from . import terms

MESSAGES = {
    "contradiction-former-member": "{other} is named here, but the article lists them as a former member.",
    "contradiction-birth-name": "The first sentence gives {other} instead, so this may be another person's.",
    "contradiction-other-team": "The first sentence names another team.",
    "contradiction-no-team": "The first sentence says that they have no team.",
    "contradiction-other-holder": "The text names {other} as the current one.",
    "contradiction-other-spouse": "The text names a spouse who is not named here.",
}
# The cases that benchmarks/README.md vouches for. The others are found, but held back.
_AUDITED = ("former member",)
_UNAUDITED = "too few such findings have been checked on real articles to vouch for them"
_SHORTEST = 3  # letters of a word that tells names apart
_STEM = 4  # letters that two forms of a name share: "Chris" and "Christopher"


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in words_of(text) if len(word) >= _SHORTEST and not word.isdigit()}


def _named_in(*fields: Field) -> set[str]:
    return _stems(" ".join(text for field in fields for text in (field.value.text, *field.value.links)))


def _evidence(field: Field, case: str, other: str = "") -> Evidence:
    return Evidence(
        part=field,
        case=case,
        message=f"contradiction-{case.replace(' ', '-')}",
        quotes={"other": field.box.article.quote(other)} if other else {},
        since=field.written_at,
        doubt="" if case in _AUDITED else _UNAUDITED,
    )


def _names(field: Field) -> list[str]:
    """Those that stand without years, which would show that editors know of a break."""
    lines = (line for line in field.value.text.split("\n") if not years_in(line))
    is_name = field.box.article.profile.language.restating.pattern(r"<name>|.+ [\"“].+").fullmatch
    return list(filter(is_name, map(outline.name_in, lines)))


def _former_member(field: Field, context: Context) -> Iterator[Evidence]:
    box, names = field.box, _names(field)
    pasts = map(box.fields.__getitem__, box.named(box.article.profile.restated.past_members))
    past = {outline.name_key(name) for other in pasts for name in _names(other)}
    twice = (name for name in names if outline.name_key(name) in past)
    # Once a group has ended, all are former members.
    if (name := next(chain(twice, outline.former_members(box.article, names)), "")) and not ending(
        box, context
    ):
        yield _evidence(field, "former member", name)


def _birth_name(field: Field, context: Context) -> Iterator[Evidence]:
    """Most likely it was copied with the infobox from another page."""
    article = field.box.article
    if field.raw.rpartition(" ")[2] in article.first_sentence:  # as on most pages, so nothing need be read
        return
    own = _named_in(field)
    if own.isdisjoint(_stems(article.title)) and own.isdisjoint(_stems(article.first_sentence)):
        other = news.birth_name(article) if field.value.text.isascii() and own else ""
        if other and field.value.text.split()[-1] not in article.prose:
            yield _evidence(field, "birth name", other)


def _team(field: Field, context: Context) -> Iterator[Evidence]:
    article, value = field.box.article, field.value
    if not (field.profile and field.profile.holder and value.entity) or value.filled_by_template:
        return
    is_unattached = article.profile.language.restating.pattern(r"\b<unattached>\b", re.I).search
    if is_unattached(value.text) or not _named_in(field).isdisjoint(_stems(article.first_sentence)):
        return
    if is_unattached(article.first_sentence):
        yield _evidence(field, "no team")
    elif (rest := news.team(article)) and any(label in rest for label, _ in article.opening.links):
        yield _evidence(field, "other team")


def _spouse(field: Field, context: Context) -> Iterator[Evidence]:
    """An earlier marriage may have been left out on purpose."""
    names = [word for word in written_words(field.raw) if word.istitle() and len(word) >= _SHORTEST]
    for said, date in news.marriages(field.box.article, names):
        own, last = _named_in(field), max(field.value.dates, default=None)
        is_other = own and own.isdisjoint(_stems(said)) and not field.value.filled_by_template
        if is_other and (not date or (last and last.year < date.year)) and not ending(field.box, context):
            yield _evidence(field, "other spouse")
            return


def _posts(field: Field, known: FieldProfile) -> Sequence[str]:
    """The words for its holder's post, by the field for its title, its role or its own name."""
    if titled := terms.partner(field, field.box.article.profile.restated.titles):
        return [field.box.filled[titled].value.text.lower().partition(" of ")[0]]
    has_role = phrase_pattern(known.role).search(field.value.text)
    return known.role if has_role else [key(field.name).replace("_", " ")]


def _holders(box: Box, context: Context) -> Iterator[Evidence]:
    teams = box.article.profile.restated.teams
    holders = [
        (field, known)
        for field, known in known_fields(box, context).items()
        if known.holder and key(field.name) not in teams
    ]
    for post, name in news.current_holders(box.article) if holders else ():
        if not _stems(name.rpartition(" ")[2]).isdisjoint(_named_in(*box.filled.values())):
            continue
        for field, known in holders:
            if post.lower() in _posts(field, known) and not (
                field.value.filled_by_template or ending(box, context)
            ):
                yield _evidence(field, "other holder", name)


def other_names(box: Box, context: Context) -> Iterator[Evidence]:
    """Evidence against each field whose name the text does not bear out."""
    given = box.article.profile.restated
    if not box.article.profile.language.restating:
        return
    yield from _holders(box, context)
    if not box.named(given.members + given.birth_names + given.teams + given.spouses):
        return
    checks = (
        (given.members, _former_member),
        (given.birth_names, _birth_name),
        (given.teams, _team),
        (given.spouses, _spouse),
    )
    for names, check in checks:
        for name in box.named(names):
            yield from check(box.fields[name], context)
