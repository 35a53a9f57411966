"""Learns where fields are restated, from the current articles.

Each template gives tallies, and the tallies of fields with one name are added up: a hundred small
templates prove together that `birth_date` is in the category "# births".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from zlib import crc32

from ...document import Box, Field
from ...findings.evidence import MIN_PAGES, Context, Sample
from ...profile import Aspect
from ...records import Rule
from ...wikitext.values import Quantity, Value, same_amount
from ...wikitext.words import years_in
from ..age.survey import at_least
from . import statements
from .date_conflicts import aspects, bears_on, can_restate, fits
from .figure_conflicts import ASPECTS, aspect_of, is_close, is_same_time, own_figure
from .restatements import KIND, Cue, Form, Statement, as_rule, field_key, given_by

MIN_SUPPORT = 0.75
_MIN_FIELD_SUPPORT = 0.93  # two fields are there to say different things, so their likeness needs more proof
_MIN_SHARE = 0.9  # of trials that agree: the rest must be mistakes, and not a second meaning
_MAX_SAMPLE = 400  # boxes of one template
_MIN_BOXES, _MAX_BOXES = 8, 100  # with one field of one template
_MIN_PROSE_BOXES = 30  # the body is costly to read, and fewer prove nothing
_MAX_PARTNERS = 40  # the commonest fields with years, which each date field is tried against
_ENOUGH = 40  # pages that give a date or a figure in the same words
_PROBES = 12  # pages on which a field is tried, before the rest are read


@dataclass
class _Tally:
    """On how many pages each cue bore on one aspect of a field, and on how many it agreed."""

    trials: Counter[Cue] = field(default_factory=Counter)
    hits: Counter[Cue] = field(default_factory=Counter)
    words: set[str] = field(default_factory=set)
    but_for: set[str] = field(default_factory=set)  # templates in which the field is not restated

    @property
    def promising(self) -> set[Form]:
        """The forms with a cue that is worth reading more pages for."""
        return {cue.form for cue, hits in self.hits.items() if hits >= max(MIN_PAGES, self.trials[cue] - 2)}

    def add(self, other: "_Tally") -> None:
        self.trials.update(other.trials)
        self.hits.update(other.hits)
        self.words |= other.words
        self.but_for |= other.but_for

    def count(self, verdicts: Iterable[tuple[Statement, bool]]) -> None:
        """Takes one page's statements, each with whether it agrees."""
        cues = [(Cue(said.form, words), agrees) for said, agrees in verdicts for words in said.cues]
        self.trials.update({cue for cue, _ in cues})
        self.hits.update({cue for cue, agrees in cues if agrees})


_Tallies = dict[tuple[str, Aspect], _Tally]


def _count_dates(tallies: _Tallies, own: Field, stated: Iterable[Statement]) -> None:
    value, reader = own.value, own.box.article.reader
    # A field that is far off is never reported, but it counts against the pair.
    is_single = can_restate(value, Form.FIELD)
    others = (said for said in stated if said.field is not own)
    bearing = [said for said in others if (said.form is Form.FIELD and is_single) or bears_on(value, said)]
    for aspect in aspects(value):
        # A cue that gives a span's end says nothing of its start, and the reverse.
        side = Value.of_date(value.dates[-1 if aspect is Aspect.END else 0]) if value.span else value
        verdicts = []
        for said in bearing:
            if fits(side, said.date):
                verdicts.append((said, True))
            elif not (value.dates[2:] and fits(value, said.date)) and not statements.is_doubted(reader, said):
                verdicts.append((said, False))
        tallies[field_key(own.name), aspect].count(verdicts)


def _is_usual(fields: Sequence[Field], test: Callable[[Field], object]) -> bool:
    """Whether a third of the first few pass a test."""
    return at_least(len(probes := fields[:_PROBES]) / 3, probes, test)


def _recurs_at_the_top(own: Field) -> bool:
    """Whether the field's years recur in categories or the lead. It reads no value."""
    article = own.box.article
    text = " ".join((*(category.name for category in article.categories), article.opening.text))
    return not set(own.years).isdisjoint(years_in(text))


def _partners(fields: Sequence[Field], candidates: Iterable[str]) -> list[str]:
    """The other fields in which its dates' years recur."""
    counts = Counter[str]()
    if len(fields) >= _MIN_PROSE_BOXES and any(map(statements.is_dated, fields[:_MAX_BOXES])):
        for own in fields[:_PROBES]:
            years, others = set(own.years), filter(None, map(own.box.filled.get, candidates))
            counts.update(other.name for other in others if other is not own and years & set(other.years))
    return [name for name, count in counts.items() if count >= _PROBES / 3]


def _learn_date(tallies: _Tallies, fields: Sequence[Field], partners: Sequence[str]) -> None:
    tally = tallies[field_key(fields[0].name), Aspect.DATE]
    for number, own in enumerate(fields[: _MAX_BOXES if partners else _ENOUGH]):
        if number == _PROBES and not tally.promising:
            return
        if statements.is_dated(own) and not statements.is_doubtful(own.value):
            stated = statements.in_categories(own.box.article) + statements.in_first_sentence(own.box.article)
            stated += statements.in_fields(filter(None, map(own.box.filled.get, partners)))
            _count_dates(tallies, own, stated)


def _learn_date_in_prose(tallies: _Tallies, fields: Sequence[Field]) -> None:
    tally = tallies[field_key(fields[0].name), Aspect.DATE]
    for number, own in enumerate(fields[:_MAX_BOXES]):
        if number == _PROBES and Form.SENTENCE not in tally.promising:
            return
        if (date := own.value.date) and date.day and not statements.is_doubtful(own.value):
            stated = statements.dates_in_prose(own.box.article, re.compile(str(date.year)), [date.year])
            _count_dates(tallies, own, stated)


def _learn_figure(tallies: _Tallies, fields: Sequence[Field], context: Context) -> None:
    """First the wording around the figure where the text has it, then how often that wording has another."""
    figures: list[tuple[Field, Quantity]] = []
    cues, words = Counter[str](), Counter[str]()
    for number, own in enumerate(fields):
        # A text often keeps an older figure than the infobox, so one that is dated takes more pages to find.
        patience = _MAX_SAMPLE // 4 if any(figure.as_of for _, figure in figures[:_PROBES]) else _PROBES
        seen = max(cues.values(), default=0)
        if seen >= _ENOUGH or (number >= patience and seen < MIN_PAGES):
            break
        # A number in the title is a name, as of a road.
        if not any(map(str.isdigit, own.box.article.title)) and (figure := own_figure(own, context)):
            figures.append((own, figure))
            however_grouped = re.compile(r"(?:[.,\s]|&nbsp;)?".join(own.digits))
            found = statements.figures_in(statements.first_sentences(own.box.article, however_grouped))
            stated = [statement for statement in found if same_amount(figure, statement.figure)]
            cues.update({cue for statement in stated for cue in statement.cues})
            words.update({word for statement in stated for word in statement.words})
    usual = {word for word, pages in words.items() if pages > 1}
    best = sorted((cue for cue in cues if cues[cue] >= MIN_PAGES), key=lambda cue: (-cues[cue], cue))[:3]
    for own, figure in figures if best else ():
        tally = tallies[field_key(own.name), aspect_of(figure)]
        tally.words = usual
        if max(tally.trials.values(), default=0) < _ENOUGH:
            found = statements.figures_in(statements.sentences_for(own.box.article, best))
            tally.count(_figure_verdicts(figure, (said for said in found if said.words <= usual)))


def _figure_verdicts(own: Quantity, stated: Iterable[Statement]) -> Iterator[tuple[Statement, bool]]:
    """A figure of another time, or of none, shows that the wording counts the same thing if it is close."""
    for statement in stated:
        if is_same_time(own, other := statement.figure):
            yield statement, same_amount(own, other)
        elif own.as_of:
            yield statement, is_close(own, other)


def _by_name(boxes: Sequence[Box], wanted: Callable[[Field], object], least: int) -> dict[str, list[Field]]:
    """The wanted fields, of the names that so many infoboxes have."""
    found, counts = defaultdict(list), Counter(chain.from_iterable(box.filled for box in boxes))
    for box in boxes if len(boxes) >= least else ():
        for name, own in box.filled.items():
            if counts[name] >= least and wanted(own):
                found[name].append(own)
    return {name: fields for name, fields in found.items() if len(fields) >= least}


def _is_covered(fields: Sequence[Field]) -> bool:
    """Whether the profile's own restatements serve here. In another language than theirs, they never do."""
    profile = fields[0].box.article.profile
    given = given_by(profile).get(field_key(fields[0].name))
    if not given or not profile.language.is_english:
        return False
    if given[0].aspect in ASPECTS:
        cues = [restatement.cue.words for restatement in given]
        return _is_usual(fields, lambda own: statements.sentences_for(own.box.article, cues))

    def is_filed(own: Field) -> bool:
        return any(known.shows(said) for said in statements.in_categories(own.box.article) for known in given)

    return _is_usual(fields, is_filed)


def learn(sample: Sample) -> Iterator[Rule]:
    """A tally for each field, which only `pool` reads."""
    boxes = sorted(sample.boxes, key=lambda box: crc32(box.article.title.encode()))[:_MAX_SAMPLE]
    tallies: _Tallies = defaultdict(_Tally)
    never = set(map(field_key, boxes[0].article.profile.restated.never))
    dated = _by_name(boxes, lambda own: own.years and field_key(own.name) not in never, _MIN_BOXES)
    common = sorted(dated, key=lambda name: -len(dated[name]))[:_MAX_PARTNERS]
    for name, fields in dated.items():
        if _is_covered(fields):
            continue
        if (partners := _partners(fields, common)) or _is_usual(fields, _recurs_at_the_top):
            _learn_date(tallies, fields, partners)
        if len(fields) >= _MIN_PROSE_BOXES:
            _learn_date_in_prose(tallies, fields)
        if not (tally := tallies[field_key(name), Aspect.DATE]).hits:
            tally.but_for.add(sample.template)
    for fields in _by_name(boxes, lambda own: own.digits, _MIN_PROSE_BOXES).values():
        if not _is_covered(fields):
            _learn_figure(tallies, fields, sample.context)
    for (name, aspect), tally in tallies.items():
        yield Rule(kind=KIND, template=sample.template, field=name, terms={"aspect": aspect, "tally": tally})


def pool(rules: Sequence[Rule]) -> Iterator[Rule]:
    """The restatements that the tallies of all templates prove."""
    totals: _Tallies = defaultdict(_Tally)
    for rule in rules:
        totals[rule.field, rule.terms["aspect"]].add(rule.terms["tally"])
    for (name, aspect), total in sorted(totals.items()):
        for cue, hits in sorted(total.hits.items()):
            rule = as_rule(name, aspect, cue, total.words, total.but_for).proven_by(hits, total.trials[cue])
            needed = _MIN_FIELD_SUPPORT if cue.form is Form.FIELD else MIN_SUPPORT
            if hits >= _MIN_SHARE * rule.trials and rule.support >= needed:
                yield rule
