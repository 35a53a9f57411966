"""Fields that name who or what holds a place now, and what Wikidata's terms say of that holder."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ...document import Article, Field
from ...findings.evidence import MIN_PAGES, Library, Sample
from ...findings.outside_facts import Name, OutsideFacts, Term
from ...records import YEAR, Rule
from ...wikitext.values import Value
from ..age.sentence_rows import tells_of_harm
from .measures import compared
from .naming import is_other_post, is_the_post, leads_to, naming, spellings, words_beside
from .properties import CLUB, HELD_BY_THINGS

FORM = "holder"
_MIN_SHARE = 0.6  # of the pages; it is high because a founder is often the holder too
_OVERLAP = YEAR // 4  # a successor is often named before the old term ends


def _terms(article: Article, property_: str, facts: OutsideFacts) -> list[tuple[Term, Name]]:
    """A property's terms with their holders' names. A national team is no club."""
    named = [
        (term, facts.names.get(term.holder, Name())) for term in facts.statements.terms.get(property_, ())
    ]
    is_national = article.profile.language.pattern("national_teams").search
    return [pair for pair in named if property_ != CLUB or not is_national(pair[1].title or pair[1].label)]


def _held_at(term: Term, time: int) -> bool:
    has_begun = not term.start or term.start.start - _OVERLAP <= time
    return has_begun and (not term.ended or bool(term.end and time <= term.end.end))


def learn_holders(sample: Sample, kind: str) -> Iterator[Rule]:
    """A rule for each field that names a property's holder of the day, now or when it was written."""
    hits, trials = Counter[tuple[str, str]](), Counter[tuple[str, str]]()  # by field and property
    roles: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for box, facts in compared(sample):
        for property_ in facts.statements.terms:
            known = [(term, name) for term, name in _terms(box.article, property_, facts) if spellings(name)]
            for field_name, field in box.filled.items() if known else ():
                trials[field_name, property_] += 1
                agreeing = (
                    set(words_beside(part, name))
                    for step in field.steps
                    for term, name in known
                    if (not term.ended or _held_at(term, step.time)) and (part := naming(step.value, name))
                )
                if (words := next(agreeing, None)) is not None and not is_other_post(field):
                    hits[field_name, property_] += 1
                    roles[field_name, property_].update(words)
    taken: set[str] = set()
    for pair, count in hits.most_common():
        if count >= max(MIN_PAGES, _MIN_SHARE * trials[pair]) and taken.isdisjoint(pair):
            taken.update(pair)
            role = sorted(word for word, times in roles[pair].items() if 2 * times > count)
            yield sample.rule(
                kind, pair[0], trigger=pair[1], form=FORM, hits=count, trials=trials[pair], role=role
            )


class Succession(NamedTuple):
    """A holder who is gone, with the term and the successor's."""

    term: Term
    name: Name
    named: Value  # the value, or the item of a list, that names them
    successor: Term | None  # None if the holder has died, and no successor is known


def _has_ended(term: Term, now: int) -> bool:
    return term.ended and (not term.end or term.end.start <= now)


def _follows(new: Term, old: Term) -> bool:
    """A term with no dates may be from any time, unless editors have marked it as the present one."""
    if new.start and old.end:
        return new.start.end + _OVERLAP >= old.end.start and (not old.start or new.start > old.start)
    return new.preferred or bool(new.start and old.start and new.start.start > old.start.end)


def _successor(old: Term, terms: Sequence[Term], names: Mapping[str, Name], now: int) -> Term | None:
    begun = (term for term in terms if term.holder and not (term.start and term.start.start > now))
    living = (term for term in begun if not names.get(term.holder, Name()).died)
    serving = [term for term in living if not _has_ended(term, now) and _follows(term, old)]
    serving = [term for term in serving if term.preferred] or serving
    return serving[-1] if len({term.holder for term in serving}) == 1 else None


def _family(article: Article) -> str:
    return next(iter(article.main_boxes), "")


def can_hold(successor: Article, property_: str, former: Article | None, now: int) -> bool:
    """Whether an article is of someone or something that fits the place: no goat is a mayor, or a party."""
    subject = successor.subject
    if property_ not in HELD_BY_THINGS:
        return (
            subject.is_known_person
            and subject.may_be_alive(now)
            and not tells_of_harm(successor.first_sentence)
        )
    if subject.ending(next(iter(successor.main_boxes.values()), None), now):
        return False
    nouns, family = successor.profile.language.listed(HELD_BY_THINGS[property_]), _family(successor)
    # Only what the article defines it as counts: a club's mascot has "club" in its first sentence too.
    is_of_kind = subject.is_called(nouns) or family.rpartition(" ")[2] in nouns
    is_alike = family and former and family == _family(former)
    return not subject.is_known_person and bool(is_of_kind or is_alike)


def change_of_holder(
    field: Field, rule: Rule, facts: OutsideFacts, library: Library, now: int
) -> Succession | None:
    """What became of the holder that a field names for the rule's property, if anything."""
    known = _terms(field.box.article, rule.trigger, facts)
    if not any(term.ended or name.died for term, name in known):
        return None
    terms, titles = [term for term, _ in known], {name.title for _, name in known}

    def follow(link: str) -> str:
        return link if link in titles else leads_to(link, library)

    named = [(term, name, part) for term, name in known if (part := naming(field.value, name, follow))]
    named = [found for found in named if is_the_post(field, found[2], found[1], rule.terms.get("role", ()))]
    if len({term.holder for term, _, _ in named}) != 1:
        return None
    term, name, part = named[-1]
    if len(part.dates) > 1 or (part.span and not part.span.is_open):  # the page says itself that it is past
        return None
    all_terms = chain.from_iterable(facts.statements.terms.values())
    has_left = all(_has_ended(held, now) for held in all_terms if held.holder == term.holder)
    successor = _successor(term, terms, facts.names, now) if has_left else None
    if successor and spellings(facts.names.get(successor.holder, Name())):
        return Succession(term, name, named=part, successor=successor)
    return (
        Succession(term, name, named=part, successor=None) if name.died and name.died.start <= now else None
    )
