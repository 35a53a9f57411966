"""Reads editors' dismissals from the ignore page, and tells them which lines it did not understand."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from factwatch_models.records import DAY, Outcome, Tier

from ...batching import batches
from ...render import ignore
from ...render.ignore import Answer, Problem, TypedLine
from ...store import meta
from ...store.facts import display
from ...store.findings import feedback, findings, publishing
from ...store.findings.feedback import Dismissal
from ...store.ledger import ignore_lines
from ...store.ledger.ignore_lines import Line
from ...wiki import pages, revisions
from ...wiki.client import Wiki, seconds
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


def _established(wiki: Wiki, names: Iterable[str], *, edits: int, days: int) -> set[str]:
    """Those of the users with that many edits and days; never an IP, temporary or blocked account."""
    return {
        user["name"]
        for batch in batches(sorted({name for name in names if name and name[0] != "~"}), wiki.batch)
        for user in wiki.items("users", ususers=batch, usprop="editcount|registration|blockinfo")
        if user.get("editcount", -1) >= edits
        and "blockid" not in user
        # The oldest accounts have no date.
        and (not user.get("registration") or seconds(user["registration"]) <= wiki.now - days * DAY)
    }


def _new_lines(publisher: Publisher, page: Page, typed: Mapping[str, TypedLine]) -> dict[str, Line]:
    """Their authors come from the page's history, since anyone can type a signature."""
    wiki, config = publisher.wiki, publisher.config
    unsigned = Line(user="", revision=0, timestamp=wiki.now, established=False, wrong=False)
    lines, missing = {key: unsigned._replace(wrong=line.wrong) for key, line in typed.items()}, set(typed)
    for revision in revisions.since(wiki, page.id, int(meta.get(publisher.db, "ignore_read_at", "0"))):
        added = unsigned._replace(user=revision.user, revision=revision.id, timestamp=revision.timestamp)
        for key in missing.intersection(_typed_lines(publisher, revision.text)):
            lines[key] = added._replace(wrong=typed[key].wrong)
            missing.remove(key)
    authors = (line.user for line in lines.values())
    trusted = _established(wiki, authors, edits=config.established_edits, days=config.established_days)
    return {key: line._replace(established=line.user in trusted) for key, line in lines.items()}


def _page_ids(publisher: Publisher, titles: Collection[str]) -> dict[str, int]:
    """The articles that typed titles mean: in any letter case, or through a redirect."""
    known = publishing.pages_with_findings(publisher.db)
    folded = {title.casefold(): id_ for title, id_ in known.items()}
    found = {title: id_ for title in titles if (id_ := known.get(title) or folded.get(title.casefold()))}
    others = pages.look_up(publisher.wiki, sorted(set(titles) - found.keys()))
    return found | {title: page["pageid"] for title, page in others}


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
    own_words = {field: ignore.words(" ".join(names[field])).split() for field in listed}
    shared = {field: len(typed.intersection(own_words[field])) for field in listed}
    if any(shared.values()):
        return {field for field in listed if shared[field] == max(shared.values())}
    return set(listed) if is_remark or not words.strip() or len(listed) == 1 else set()


def _meant(publisher: Publisher, typed: TypedLine, page_id: int) -> Sequence[str] | Problem:
    """The codes of the findings that a line without a code names."""
    if not typed.title:
        return Problem.NO_LINK
    db = publisher.db
    cases = findings.cases(db, page_id)
    if not (rows := [case.finding for case in cases if case.outcome is Outcome.OPEN]):
        return Problem.NO_ROWS
    by_template, listed = display.labels(db), {row.field for row in rows}
    labels = [by_template.get(row.template, {}) for row in rows]
    fields = listed | {written.field for written in publishing.values_written(db, page_id)}
    prose = publisher.say("prose")
    names = {field: [field or prose, *(own.get(field, "") for own in labels)] for field in fields}
    for row in rows:  # an old figure is also known by the field that dates it
        dating = {name for why in row.reasons if why.tier is Tier.DUE for name in row.fields_beside(why)}
        for field in dating & (fields - listed):
            names[row.field] += names[field]
    meant = fields_meant(typed.words, listed, names)
    return [row.code for row in rows if row.field in meant] or Problem.WHICH_FIELD


def read(publisher: Publisher, page: Page) -> list[Answer]:
    """Store the page's dismissals. Returns the answers to the lines that dismiss nothing.

    A new line counts at once. A removal counts once it has settled, since a vandal may blank the page.
    """
    if not page.id or page.redirect:
        return []
    db, place, settled_before = publisher.db, publisher.places.ignore, publisher.recheck.settled_before
    typed, lines = _typed_lines(publisher, page.text), ignore_lines.load(db, place)
    if not lines.keys() <= typed.keys():
        settled = _typed_lines(publisher, revisions.text_at(publisher.wiki, page, settled_before))
        lines = {key: line for key, line in lines.items() if key in typed or key in settled}
    if new := {key: entry for key, entry in typed.items() if key not in lines}:
        lines |= _new_lines(publisher, page, new)
    states = States(publisher.recheck, (entry.code for entry in typed.values() if entry.code))
    titles = {entry.title for key, entry in typed.items() if entry.title and not lines[key].codes}
    page_ids, answers = _page_ids(publisher, titles), []
    for key, entry in typed.items():
        line, page_id = lines[key], page_ids.get(entry.title, 0)
        if entry.code:
            lines[key] = line._replace(codes=sorted({*line.codes, states.present_code(entry.code)}))
        elif not line.codes:
            with publisher.recheck.library.faults_of(page_id):
                if isinstance(meant := _meant(publisher, entry, page_id), Problem):
                    answers.append(Answer(problem=meant, revision=line.revision, timestamp=line.timestamp))
                else:
                    lines[key] = line._replace(codes=meant)
    dismissals = (
        Dismissal(code, line.user, wrong=line.wrong, established=line.established, timestamp=line.timestamp)
        for line in sorted(lines.values(), key=lambda line: line.wrong)
        for code in line.codes
    )
    with db.atomic():
        ignore_lines.replace(db, place, lines)
        feedback.dismiss(db, dismissals)
        feedback.lift_unbacked(db)
        meta.put(db, "ignore_read_at", publisher.wiki.now)
    return answers
