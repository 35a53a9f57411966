"""An article's rows, as a line of the ignore page can name them."""

from collections.abc import Collection, Sequence

from factwatch_models.findings import policy
from factwatch_models.records import Finding, Hold, Outcome, PlaceKind, Tier

from ...render.ignore import Reply
from ...render.named_fields import Grammar, Meaning
from ...render.typed_lines import Words
from ...store.facts import display
from ...store.findings import findings, publishing
from .publisher import Publisher


def _key(row: Finding) -> str:
    """A field's name. Any other place goes by its code, since an article can have several of a kind."""
    return row.field if row.place.kind is PlaceKind.FIELD else row.code


def _disputed(row: Finding) -> set[str]:
    """The fields that a row about another place is in, or sets against that place."""
    places = [row.place, *(place for reason in row.reasons for place, _ in reason.premises)]
    return {place.field for place in places if place.kind is PlaceKind.FIELD or place == row.place} - {""}


class ArticleRows:
    """The findings of one article. The `listed` are on a list, or would be if nobody had dismissed them."""

    def __init__(self, publisher: Publisher, page_id: int) -> None:
        self._db, self._say, self._page_id = publisher.db, publisher.say, page_id
        self._cases = findings.cases(self._db, page_id)
        self._open = [case.finding for case in self._cases if case.outcome is Outcome.OPEN]
        # A row that waits for an edit to settle was on the list that the editor read.
        waiting, shown = (Hold.UNSETTLED, Hold.LAPSING), publishing.codes_ever_fit(self._db, page_id)
        self.listed = [
            row
            for row in self._open
            if row.reasons and (not row.best.hold or (row.best.hold in waiting and row.code in shown))
        ]

    def meaning(self, grammar: Grammar, words: Words) -> Meaning:
        """What the words after the article's link say."""
        listed, held = set(map(_key, self.listed)), set(map(_key, self._open))
        by_template = display.labels(self._db)
        labels = [by_template.get(name, {}) for name in {case.finding.template for case in self._cases}]
        fields = {written.field for written in publishing.values_written(self._db, self._page_id)}
        fields |= {row.field for row in self._open}
        names = {field: [field, *(own.get(field, "") for own in labels)] for field in fields - {""}}
        # Without such a row, these words must not pass for a remark on another.
        names |= {f"|{place}": [self._say(place)] for place in ("category", "prose")}
        for row in self._open:
            if row.place.kind is PlaceKind.FIELD:  # an old figure is also known by its date and its group
                whole = [why for why in row.reasons if why.tier is Tier.DUE or why.is_official]
                related = {
                    name for why in whole if row in self.listed for name in row.fields_beside(why)
                } & fields
            else:
                names[row.code] = [say.field(row) for say in (self._say, self._say.labelled(by_template))]
                related = _disputed(row)
            for field in related - listed:
                names[_key(row)] += names.get(field, [field])
        return grammar.meaning(words, names, listed or held, held)

    def codes(self, meaning: Meaning) -> list[str]:
        """The findings that a line dismisses. Nobody can call wrong what no list has shown them."""
        if meaning.fields:
            return [row.code for row in self._open if _key(row) in meaning.fields]
        return [row.code for row in (self.listed if meaning.wrong else self._open)]

    def effect(self, codes: Collection[str]) -> tuple[Reply, Sequence[Finding]]:
        """What dismissing these codes does at present, and the rows to name in saying so."""
        if hidden := [row for row in self.listed if policy.with_feedback(row, codes, {}) is not row]:
            return Reply.HIDES, hidden
        if any(row.code in codes for row in self._open):
            return Reply.NO_OWN_ROW, self.listed
        return Reply.GONE if any(
            case.finding.code in codes for case in self._cases
        ) else Reply.NO_CODE, self.listed
