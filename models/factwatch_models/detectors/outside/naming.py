"""Whether a value names a holder, and names them for the post in question."""

import re
from collections.abc import Callable, Collection

from ...document import Field
from ...findings.evidence import Library
from ...findings.outside_facts import Name
from ...languages import phrase_pattern
from ...wikitext.plain import link_target
from ...wikitext.values import Kind, Value
from ...wikitext.words import words_of
from ..consistency.terms import partner

Follow = Callable[[str], str]  # from a link's target to the article that it leads to; "" if none is known

_QUALIFIER = re.compile(r" \([^()]*\)\Z")
_REDIRECT = re.compile(r"\s*#\w+ *:?\s*\[\[([^\[\]|]+)")  # its word differs by language


def spellings(name: Name) -> list[list[str]]:
    """The words of its article's title and those of its label."""
    return [words for text in (_QUALIFIER.sub("", name.title), name.label) if (words := words_of(text))]


def leads_to(title: str, library: Library) -> str:
    """The title of the article that a link leads to, through a redirect; "" if none is known."""
    if not (page := library.holder(title)):
        return ""
    return link_target(redirect[1]) if (redirect := _REDIRECT.match(page.wikitext)) else title


def _names(part: Value, name: Name, follow: Follow) -> bool:
    """By a link, which alone tells namesakes apart; or by the whole name: "Jo Ames Jr." is not "Jo Ames"."""
    if name.title and name.title in part.links:
        return True
    known = spellings(name)
    alike = (link for link in part.links if words_of(_QUALIFIER.sub("", link)) in known)
    if (link := part.entity or next(alike, "")) and ((target := follow(link)) or name.title):
        return target == name.title
    return words_of(re.split(r"[(,]", part.text, maxsplit=1)[0]) in known


def naming(value: Value, name: Name | None, follow: Follow = lambda _: "") -> Value | None:
    """The value, or the item of a list, that names a holder."""
    return next((part for part in value.items or [value] if name and _names(part, name, follow)), None)


def is_list(field: Field) -> bool:
    """Whether a field names several holders, and not one with their party."""
    value = field.value
    is_party = field.box.article.profile.language.pattern("affiliations").search
    has_party = len(value.items) == 2 and is_party(value.items[1].entity) and "\n" not in value.text
    return value.kind is Kind.LIST and not has_party


def words_beside(part: Value, name: Name) -> list[str]:
    """What stands beside a name, such as "CEO"."""
    own = set(words_of(part.entity)).union(*spellings(name))
    return [word for word in words_of(part.text) if word not in own]


def title_of(field: Field) -> str | None:
    """The post that another field gives the holder: "" if that is empty, None if there is none."""
    titled = partner(field, field.box.article.profile.restated.titles)
    return titled and field.box.filled[titled].value.text


def is_other_post(field: Field, *texts: str) -> bool:
    """Whether a field's name, its title or these texts tell of a deputy, a founder or the like."""
    said = "\n".join((field.name.replace("_", " "), title_of(field) or "", *texts))
    return bool(field.box.article.profile.language.pattern("other_posts").search(said))


def is_the_post(field: Field, part: Value, name: Name, learned: Collection[str]) -> bool:
    """Whether the field names the holder for its property's post. `learned` are the usual words for that."""
    beside, title = words_beside(part, name), title_of(field)
    role = field.profile.role if field.profile else ()
    if role and title is None:  # it lists all kinds of people, each with their posts
        posts = re.split(rf"[(),;&/]| {field.box.article.profile.language.any_of('fillers')} ", part.text)
        return any(phrase_pattern(role).search(post) and not is_other_post(field, post) for post in posts)
    if is_other_post(field, " ".join(beside)) or (role and title and not phrase_pattern(role).search(title)):
        return False
    if is_list(field):
        return bool(learned) and set(beside) >= set(learned)
    return bool(role) or not beside or set(beside) >= set(learned)


def has_further_posts(field: Field, part: Value, name: Name) -> bool:
    """Whether more than the one post stands with the name, as in "founder and CEO"."""
    if not (field.profile and field.profile.role) or title_of(field) is not None:
        return False
    known = words_of(" ".join((*field.profile.role, *field.box.article.profile.language.listed("since"))))
    return any(word.isalpha() and word not in known for word in words_beside(part, name))
