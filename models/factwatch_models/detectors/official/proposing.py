"""From a source's figures to what the infobox should say, with the citation of their release."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...document import Article
from ...findings.official_facts import OfficialFigure, Record
from ...fix_profile import fix_words
from ...fixes import Proposal
from ...fixes.dependents import filled
from ...languages import cldr
from ...official_profile import OfficialSource, filled_in
from ...profile import key
from ...records import Citation, Source
from ...wikitext.values import Date, Quantity, Value
from .codes import code, name_code, without_state
from .updates import Update

_INITIALS = 3  # a shorter word in capitals may be spelt so


def _spelt(name: str, article: Article, source: OfficialSource) -> str:
    """A register's name as the infobox writes it; or else its capitals as the title or a sentence would."""
    for box in article.main_boxes.values():
        for own in (
            box.fields[field].value.text for field in box.named(article.profile.template(box.family).named_by)
        ):
            if (
                name_code(own, source) == name_code(name, source)
                and own.isascii()
                and len(own) < 2 * len(name)
            ):
                return own
    fillers = {*map(code, source.fillers), "the", "of"}

    def spelt(match: re.Match[str]) -> str:
        word = match[0]
        if own := re.search(rf"(?=[A-Z])(?i:{word})(?![a-z])", article.title):
            return own[0]
        return word.capitalize() if len(word) > _INITIALS or code(word) in fillers else word

    return re.sub(r"\b[A-Z]{2,}(?:['’]S)?\b", spelt, without_state(name))


def citation(figure: OfficialFigure, record: Record, source: OfficialSource, article: Article) -> Citation:
    """Of the release or the filing that gives a figure."""
    name = _spelt(record.name, article, source) if source.filings else record.name
    year, month, day = figure.end
    about = {**record.about, **figure.about, "name": name, "year": str(year)}
    about |= {"end_month": cldr.month_name(month), "end_day": str(day)} if month else {}
    table = source.tables.get(about.get("table", ""))
    url, title = (
        filled_in(getattr(table, part, "") or getattr(source, part), about) for part in ("url", "title")
    )
    issued, accessed = about.get("published", ""), about.get("accessed", "")
    return Citation(url=url, title=title, publisher=source.publisher, published=issued, accessed=accessed)


def published(cited: Citation) -> Source:
    """What a citation points to, as the source of evidence."""
    timestamp = Date.from_iso(cited.published).start if len(cited.published) == len("2020-01-01") else 0
    return Source(page_id=0, title="", revision=0, timestamp=timestamp, wiki=cited.url, is_official=True)


def _in_field(update: Update) -> Value:
    new = update.in_field
    return Value.of_quantity(new._replace(as_of=None) if update.match.old.is_yearly else new)


def _following(update: Update) -> Iterator[tuple[str, Value]]:
    """The rank, and the word for the change."""
    how, box = update.match.old.how, update.match.old.field.box
    ranks = (rank for rank in update.record.series.get(key(how.rank), ()) if rank.end == update.figure.end)
    for name, rank in zip(filled(box, (how.rank_in,)), ranks, strict=False):
        yield name, Value.of_quantity(Quantity(rank.amount))
    if update.previous is not None:
        word = fix_words(box.article.profile).changes[0 if update.move > 0 else 1 if update.move < 0 else 2]
        yield from ((name, box.article.reader.read_text(word)) for name in filled(box, (how.change_in,)))


def _of_one_release(updates: Sequence[Update], source: OfficialSource) -> Proposal:
    first, last = updates[0], max(updates, key=lambda new: (new.as_of, new.figure.about.get("published", "")))
    article = first.match.old.field.box.article
    cited = citation(last.figure, last.record, source, article)
    old = first.match.old
    has_lines = old.is_yearly and old.how.has_lines
    return Proposal(
        value=_in_field(first),
        source=published(cited),
        into=first.name,
        others={update.name: _in_field(update) for update in updates[1:]},
        moves={update.name: update.move for update in updates if update.previous is not None},
        lines=[(Value.of_quantity(update.quantity), update.move) for update in updates if has_lines],
        following=dict(pair for update in updates for pair in _following(update)),
        period_end=last.figure.end,
        is_census=old.how.is_census,
        is_estimate=old.how.is_estimate,
        url=cited.url,
        citation=cited,
    )


def proposal(updates: Sequence[Update], source: OfficialSource) -> Proposal:
    """One for all of them. Each release is cited once."""
    releases = defaultdict(list)
    for update in updates:
        releases[id(update.record)].append(update)
    first, *further = (_of_one_release(own, source) for own in releases.values())
    return replace(first, further=further)
