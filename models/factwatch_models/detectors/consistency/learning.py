"""Learns where fields are mirrored, from the current pages.

Each template gives tallies, and the tallies of fields with one name are added up: a hundred small
templates prove together that `birth_date` is in the category "# births".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from ...document.document import Box
from ...document.text import Sentence
from ...findings.evidence import MIN_PAGES, Context, Sample
from ...findings.support import support
from ...records import Rule
from ...wikitext.values import Comparison, Quantity, Value
from . import date_conflicts, figure_conflicts, glance, statements
from .known import Aspect, known
from .restatements import KIND, Form, Mirror, Place, Statement, field_key, known_mirrors, mirror_rule

MIN_SUPPORT = 0.75
_MIN_FIELD_SUPPORT = 0.93  # two fields are there to say different things, so their likeness needs more proof
_MIN_SHARE = 0.9  # of trials that agree: the rest must be mistakes, and not a second meaning
_MAX_SAMPLE = 400  # boxes of one template
_MIN_BOXES, _MAX_BOXES = 8, 100  # with one field of one template
_MIN_PROSE_BOXES = 30  # the body is costly to read, and fewer prove nothing
_ENOUGH = 40  # pages that give a date or a figure in the same words
_PROBES = 12  # pages on which a field is tried, before the rest are read
_FIGURE = re.compile(r"(?:\{\{[^{}\d]{1,20})?(\d(?:[.,\s]?\d){2,})")
_HAS_DATE = re.compile(r"(?:[^<]|<(?!ref)){0,150}?(?<![\d.,])\d{4}(?![\d.,]?\d)(?![^|\]]*\.\w{3}\b)").match
_DIGIT = re.compile(r"\d")


@dataclass
class _Tally:
    """On how many pages each place bore on one aspect of a field, and on how many it agreed."""

    trials: Counter[Place] = field(default_factory=Counter)
    hits: Counter[Place] = field(default_factory=Counter)
    words: set[str] = field(default_factory=set)
    but_for: set[str] = field(default_factory=set)  # templates in which the field is not mirrored

    @property
    def promising(self) -> set[Form]:
        """The forms with a place that is worth reading more pages for."""
        return {
            place.form for place, hits in self.hits.items() if hits >= max(MIN_PAGES, self.trials[place] - 2)
        }

    def add(self, other: "_Tally") -> None:
        self.trials.update(other.trials)
        self.hits.update(other.hits)
        self.words |= other.words
        self.but_for |= other.but_for

    def count(self, verdicts: Iterable[tuple[Statement, bool]]) -> None:
        """Takes one page's statements, each with whether it agrees."""
        places: dict[Place, bool] = {}
        for statement, agrees in verdicts:
            for cue in statement.cues:
                place = Place(statement.form, cue)
                places[place] = agrees or places.get(place, False)
        self.trials.update(places.keys())
        self.hits.update(place for place, agrees in places.items() if agrees)


_Tallies = dict[tuple[str, Aspect], _Tally]


def _count_dates(tallies: _Tallies, box: Box, name: str, value: Value, stated: Iterable[Statement]) -> None:
    # A field that is far off is never reported, but it counts against the pair.
    bearing = [
        one
        for one in stated
        if one.field != name
        and (
            date_conflicts.can_mirror(value, one.form)
            if one.form is Form.FIELD
            else date_conflicts.bears_on(value, one)
        )
    ]
    for aspect in date_conflicts.aspects(value):
        # A place that gives a span's end says nothing of its start, and the reverse.
        side = Value.of_date(value.dates[-1 if aspect is Aspect.END else 0]) if value.span else value
        verdicts = []
        for one in bearing:
            date = one.value.dates[0]
            if date_conflicts.agrees(side, date):
                verdicts.append((one, True))
            elif not (
                (len(value.dates) > 2 and date_conflicts.agrees(value, date))
                or statements.is_doubted(box.page.reader, one)
            ):
                verdicts.append((one, False))
        tallies[field_key(name), aspect].count(verdicts)


def _years(box: Box, name: str) -> set[int]:
    return set(map(int, statements.YEAR.findall(box.filled[name].raw.partition("<ref")[0])))


def _is_echoed(name: str, boxes: Sequence[Box]) -> bool:
    """A quick look, without reading any value: whether the field's years recur in categories or the lead."""
    echoes = 0
    for box in (probes := boxes[:_PROBES]):
        article = box.page.article
        text = " ".join((*article.categories, article.lead_wikitext[: glance.OPENING]))
        echoes += not _years(box, name).isdisjoint(map(int, statements.YEAR.findall(text)))
    return echoes >= len(probes) / 3


def _partners(name: str, boxes: Sequence[Box], candidates: Iterable[str]) -> list[str]:
    """As quick a look for the other fields in which they recur."""
    probes = [(box, _years(box, name)) for box in boxes[:_PROBES]] if len(boxes) >= _MIN_PROSE_BOXES else []
    echoes = Counter(
        other
        for other in candidates
        for box, years in probes
        if other != name and other in box.filled and years & _years(box, other)
    )
    return [other for other, count in echoes.items() if count >= _PROBES / 3]


def _learn_date(tallies: _Tallies, name: str, boxes: Sequence[Box], partners: Sequence[str]) -> None:
    tally = tallies[field_key(name), Aspect.DATE]
    for number, box in enumerate(boxes[: _MAX_BOXES if partners else _ENOUGH]):
        if number == _PROBES and not tally.promising:
            return
        value = statements.dated_fields(box, [name]).get(name)
        if value and not statements.is_doubtful(value):
            others = statements.dated_fields(box, filter(box.filled.get, partners))
            stated = [
                *statements.in_categories(box.page),
                *statements.in_first_sentence(box.page),
                *statements.in_fields(box, others),
            ]
            _count_dates(tallies, box, name, value, stated)


def _learn_date_in_prose(tallies: _Tallies, name: str, boxes: Sequence[Box]) -> None:
    tally = tallies[field_key(name), Aspect.DATE]
    for number, box in enumerate(boxes[:_MAX_BOXES]):
        if number == _PROBES and Form.SENTENCE not in tally.promising:
            return
        value = box.filled[name].value
        if value.date and value.date.day and not statements.is_doubtful(value):
            year = value.date.year
            _count_dates(
                tallies, box, name, value, statements.dates_in_prose(box.page, re.compile(str(year)), [year])
            )


def _figures(box: Box, sentences: Iterable[Sentence]) -> list[Statement]:
    return [one for sentence in sentences for one in statements.figures_in(box.page, sentence)]


def _agreeing(box: Box, name: str, own: Quantity) -> list[Statement]:
    """The statements of a field's own figure, found by its digits however they are grouped."""
    written = _FIGURE.match(box.filled[name].raw)
    digits = r"(?:[.,\s]|&nbsp;)?".join(_DIGIT.findall(written[1])) if written else "(?!)"
    stated = _figures(box, statements.sentences(box.page, re.compile(digits)))
    return [
        one
        for one in stated
        if figure_conflicts.compare(own, figure_conflicts.figure_of(one)) is Comparison.SAME
    ]


def _learn_figure(tallies: _Tallies, name: str, boxes: Sequence[Box], context: Context) -> None:
    """First the wording around the figure where the text has it, then how often that wording has another."""
    owns: list[tuple[Box, Quantity]] = []
    cues, words = Counter[str](), Counter[str]()
    for number, box in enumerate(boxes):
        # A text often keeps an older figure than the infobox, so one that is dated takes more pages to find.
        patience = _MAX_SAMPLE // 4 if any(own.as_of for _, own in owns[:_PROBES]) else _PROBES
        seen = max(cues.values(), default=0)
        if seen >= _ENOUGH or (number >= patience and seen < MIN_PAGES):
            break
        # A number in the title is a name, as of a road.
        if not _DIGIT.search(box.page.title) and (own := figure_conflicts.own_figure(box, name, context)):
            owns.append((box, own))
            stated = _agreeing(box, name, own)
            cues.update({cue for one in stated for cue in one.cues})
            words.update({word for one in stated for word in one.words})
    usual = {word for word, pages in words.items() if pages > 1}
    best = sorted((cue for cue in cues if cues[cue] >= MIN_PAGES), key=lambda cue: (-cues[cue], cue))[:3]
    for box, own in owns if best else ():
        tally = tallies[field_key(name), figure_conflicts.aspect_of(own)]
        tally.words = usual
        if max(tally.trials.values(), default=0) < _ENOUGH:
            stated = _figures(box, statements.sentences_for(box.page, best))
            tally.count(_figure_verdicts(own, (one for one in stated if one.words <= usual)))


def _figure_verdicts(own: Quantity, stated: Iterable[Statement]) -> Iterator[tuple[Statement, bool]]:
    """A figure of another time, or of none, shows that the wording counts the same thing if it is close."""
    for one in stated:
        other = figure_conflicts.figure_of(one)
        if figure_conflicts.is_same_time(own, other):
            yield one, figure_conflicts.compare(own, other) is Comparison.SAME
        elif own.as_of:
            yield one, figure_conflicts.is_close(own, other)


def _has_date(wikitext: str) -> object:
    return statements.YEAR.search(wikitext) and _HAS_DATE(wikitext)  # the first test is far quicker


def _by_field(boxes: Sequence[Box], holds: Callable[[str], object]) -> dict[str, list[Box]]:
    """The fields whose wikitext passes a test, each with the boxes in which it does."""
    found = defaultdict(list)
    for box in boxes:
        for name, one in box.filled.items():
            if holds(one.raw):
                found[name].append(box)
    return {name: own for name, own in found.items() if len(own) >= _MIN_BOXES}


def _has_place(box: Box, given: Sequence[Mirror]) -> bool:
    if given[0].aspect in figure_conflicts.ASPECTS:
        return bool(statements.sentences_for(box.page, (mirror.place.cue for mirror in given)))
    return any(mirror.shows(one) for one in statements.in_categories(box.page) for mirror in given)


def _is_covered(name: str, boxes: Sequence[Box]) -> bool:
    """Whether the profile's own mirrors serve here. In another language than theirs, they never do."""
    page, probes = boxes[0].page, boxes[:_PROBES]
    given = known_mirrors(page.profile).get(field_key(name))
    if not given or page.reader.language != "en":
        return False
    return sum(_has_place(box, given) for box in probes) >= len(probes) / 3


def learn(sample: Sample) -> Iterator[Rule]:
    """A tally for each field, which only `pool` reads."""
    if len(sample.boxes) < _MIN_BOXES:
        return
    boxes = sorted(sample.boxes, key=lambda box: crc32(box.page.title.encode()))[:_MAX_SAMPLE]
    tallies: _Tallies = defaultdict(_Tally)
    never = {field_key(name) for name in known(boxes[0].page.profile).never}
    dated = {name: own for name, own in _by_field(boxes, _has_date).items() if field_key(name) not in never}
    for name, found in dated.items():
        if _is_covered(name, found):
            continue
        if (partners := _partners(name, found, dated)) or _is_echoed(name, found):
            _learn_date(tallies, name, found, partners)
        if len(found) >= _MIN_PROSE_BOXES:
            _learn_date_in_prose(tallies, name, found)
        if not (tally := tallies[field_key(name), Aspect.DATE]).hits:
            tally.but_for.add(sample.template)
    for name, found in _by_field(boxes if len(boxes) >= _MIN_PROSE_BOXES else (), _FIGURE.match).items():
        if len(found) >= _MIN_PROSE_BOXES and not _is_covered(name, found):
            _learn_figure(tallies, name, found, sample.context)
    for (name, aspect), tally in tallies.items():
        yield Rule(kind=KIND, template=sample.template, field=name, terms={"aspect": aspect, "tally": tally})


def pool(rules: Sequence[Rule]) -> Iterator[Rule]:
    """The mirrors that the tallies of all templates prove."""
    totals: _Tallies = defaultdict(_Tally)
    for rule in rules:
        totals[rule.field, rule.terms["aspect"]].add(rule.terms["tally"])
    for (name, aspect), total in sorted(totals.items()):
        for place, hits in sorted(total.hits.items()):
            trials = total.trials[place]
            needed = _MIN_FIELD_SUPPORT if place.form is Form.FIELD else MIN_SUPPORT
            if hits >= _MIN_SHARE * trials and (proven := support(hits, trials)) >= needed:
                yield mirror_rule(
                    name,
                    aspect,
                    place,
                    support=proven,
                    hits=hits,
                    trials=trials,
                    words=total.words,
                    but_for=total.but_for,
                )
