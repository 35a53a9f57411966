"""Reads editors' dismissals from the ignore page, and tells them which lines it did not understand."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from factwatch_models.records import Finding, Outcome, Tier

from ...render import ignore
from ...render.ignore import Answer, Puzzle, TypedLine
from ...store import meta
from ...store.facts import display
from ...store.findings import feedback, findings, publishing
from ...store.findings.feedback import Dismissal
from ...store.ledger import ignore_lines
from ...store.ledger.ignore_lines import Line
from ...wiki import pages, revisions, settling, users
from ...wiki.pages import Page
from .publisher import Publisher
from .states import States

_LABEL_WORDS = 2  # more words than this, with no field among them, are a remark
_SHORTEST_WORD = 4  # letters, for one word of a field's name to stand for it


def _typed_lines(publisher: Publisher, text: str) -> dict[str, TypedLine]:
    """A line that is written again, for a field's next value, is a new line."""
    seen: Counter[str] = Counter()
    found = {}
    for typed in ignore.typed_lines(text, publisher.say):
        seen[typed.key] += 1
        found[f"{typed.key}|{seen[typed.key]}"] = typed
    return found


def _new_lines(publisher: Publisher, page: Page, typed: Mapping[str, TypedLine]) -> dict[str, Line]:
    """Their authors come from the page's history, since anyone can type a signature."""
    wiki, config = publisher.wiki, publisher.config
    lines = {
        key: Line(user="", revision=0, timestamp=wiki.now, established=False, wrong=one.wrong)
        for key, one in typed.items()
    }
    missing = set(typed)
    for revision in revisions.since(wiki, page.id, int(meta.get(publisher.db, "ignore_read_at", "0"))):
        for key in missing.intersection(_typed_lines(publisher, revision.text)):
            lines[key] = lines[key]._replace(
                user=revision.user, revision=revision.id, timestamp=revision.timestamp
            )
            missing.remove(key)
    authors = (line.user for line in lines.values())
    trusted = users.established(wiki, authors, edits=config.established_edits, days=config.established_days)
    return {key: line._replace(established=line.user in trusted) for key, line in lines.items()}


def _page_ids(publisher: Publisher, titles: Collection[str]) -> dict[str, int]:
    """The articles that typed titles mean: in any letter case, or through a redirect."""
    known = publishing.pages_with_findings(publisher.db)
    folded = {title.casefold(): id_ for title, id_ in known.items()}
    found = {title: id_ for title in titles if (id_ := known.get(title) or folded.get(title.casefold()))}
    others = pages.look_up(publisher.wiki, sorted(set(titles) - found.keys()))
    return found | {title: item["pageid"] for title, item in others}


def fields_meant(words: str, listed: Collection[str], names: Mapping[str, Collection[str]]) -> set[str]:
    """Which listed fields the words after a link mean. `names` has those of all the article's fields."""
    said = {(field, ignore.words(name)) for field in names for name in names[field] if name.strip()}
    said = {(field, name) for field, name in said if name in words}
    # "population total" does not also name "population".
    named = {field for field, name in said if not any(name in other != name for _, other in said)}
    if named.intersection(listed):
        return named.intersection(listed)
    is_remark = len(words.split()) > _LABEL_WORDS
    if any(words.startswith(name) for _, name in said):  # a remark may mention other fields in passing
        return set()
    # An infobox shows "Density" for population_density_km2.
    typed = {word for word in words.split() if len(word) >= _SHORTEST_WORD}
    shared = {
        field: len(typed.intersection(ignore.words(" ".join(names[field])).split())) for field in listed
    }
    if any(shared.values()):
        return {field for field in listed if shared[field] == max(shared.values())}
    return set(listed) if is_remark or not words.strip() or len(listed) == 1 else set()


def _meant(publisher: Publisher, typed: TypedLine, page_id: int) -> Sequence[str] | Puzzle:
    """The codes of the findings that a line without a code names."""
    if not typed.title:
        return Puzzle.NO_LINK
    db = publisher.db
    cases = findings.cases(db, [page_id]).get(page_id, ())
    rows: list[Finding] = [case.finding for case in cases if case.outcome is Outcome.OPEN]
    if not rows:
        return Puzzle.NO_ROWS
    labels = display.labels(db)
    fields = {one.field for one in rows} | {one.field for one in publishing.values_written(db, page_id)}
    names = {
        field: [
            field or publisher.say("prose"),
            *(labels.get(one.template, {}).get(field, "") for one in rows),
        ]
        for field in fields
    }
    for one in rows:  # an old figure is also known by the field that dates it
        dating = {name for why in one.reasons if why.tier is Tier.DUE for name in one.fields_beside(why)}
        for field in dating.intersection(names).difference(other.field for other in rows):
            names[one.field] = [*names[one.field], *names[field]]
    meant = fields_meant(typed.words, {one.field for one in rows}, names)
    return [one.code for one in rows if one.field in meant] or Puzzle.WHICH_FIELD


def read(publisher: Publisher, page: Page) -> list[Answer]:
    """Store the page's dismissals. Returns the answers to the lines that dismiss nothing.

    A new line counts at once. A removal counts once it has settled, since a vandal may blank the page.
    """
    if not page.id or page.redirect:
        return []
    db, place, settled_before = publisher.db, publisher.places.ignore, publisher.recheck.settled_before
    typed, lines = _typed_lines(publisher, page.text), ignore_lines.load(db, place)
    if not lines.keys() <= typed.keys():
        settled = _typed_lines(publisher, settling.text_at(publisher.wiki, page, settled_before))
        lines = {key: line for key, line in lines.items() if key in typed or key in settled}
    if new := {key: one for key, one in typed.items() if key not in lines}:
        lines |= _new_lines(publisher, page, new)
    states = States(db, (one.code for one in typed.values() if one.code), settled_before)
    page_ids = _page_ids(
        publisher, {one.title for key, one in typed.items() if one.title and not lines[key].codes}
    )
    answers = []
    for key, one in typed.items():
        line = lines[key]
        if one.code:
            lines[key] = line._replace(codes=sorted({*line.codes, states.present_code(one.code)}))
        elif not line.codes:
            meant = _meant(publisher, one, page_ids.get(one.title, 0))
            if isinstance(meant, Puzzle):
                answers.append(Answer(puzzle=meant, revision=line.revision, timestamp=line.timestamp))
            else:
                lines[key] = line._replace(codes=meant)
    dismissals = (
        Dismissal(
            code=code,
            user=line.user,
            wrong=line.wrong,
            established=line.established,
            timestamp=line.timestamp,
        )
        for line in sorted(lines.values(), key=lambda line: line.wrong)
        for code in line.codes
    )
    with db.atomic():
        ignore_lines.replace(db, place, lines)
        feedback.dismiss(db, dismissals)
        feedback.lift_unbacked(db)
        meta.put(db, "ignore_read_at", publisher.wiki.now)
    return answers
