"""Reads editors' dismissals from the ignore page."""

from collections import Counter
from collections.abc import Collection, Mapping

from ...render import ignore
from ...render.ignore import TypedLine
from ...store import meta
from ...store.findings import feedback, publishing
from ...store.findings.feedback import Dismissal
from ...store.ledger import ignore_lines
from ...store.ledger.ignore_lines import Line
from ...wiki import revisions, users
from ...wiki.pages import Page
from .desk import Desk


def _entries(desk: Desk, text: str) -> dict[str, TypedLine]:
    """A line that is written again, for a field's next value, is a new line."""
    seen: Counter[str] = Counter()
    found = {}
    for entry in ignore.entries(text, desk.say):
        seen[entry.key] += 1
        found[f"{entry.key}|{seen[entry.key]}"] = entry
    return found


def _authors(desk: Desk, page: Page, keys: Collection[str]) -> dict[str, Line]:
    """From the page's history, since anyone can type a signature."""
    first = dict.fromkeys(keys, ("", desk.wiki.now))
    missing = set(keys)
    for revision in revisions.since(desk.wiki, page.id, int(meta.get(desk.db, "ignore_read_at", "0"))):
        for key in missing.intersection(_entries(desk, revision.text)):
            first[key] = revision.user, revision.timestamp
            missing.remove(key)
    bar = {"edits": desk.config.established_edits, "days": desk.config.established_days}
    trusted = users.established(desk.wiki, (user for user, _ in first.values()), **bar)
    return {key: Line(user, timestamp, user in trusted, []) for key, (user, timestamp) in first.items()}


def _meant(desk: Desk, entry: TypedLine, page_ids: Mapping[str, int]) -> list[str]:
    """The codes of the findings that a line names. A bare link names all of its article's."""
    if entry.code:
        return list(desk.outcomes([entry.code]))
    page_id = page_ids.get(entry.title.casefold(), 0)
    found = [one for one, outcome in publishing.outcomes(desk.db, [page_id]) if outcome == "open"]
    if entry.words.strip():
        names = {one: ignore.words(one.field or desk.say("prose")) for one in found}
        named = [name for name in names.values() if name in entry.words]
        # "population total" does not also name "population".
        found = [
            one for one, name in names.items() if name in named and not any(name in x != name for x in named)
        ]
    return list(map(ignore.code, found))


def read(desk: Desk, page: Page) -> None:
    if not page.id or page.redirect:
        return
    db, entries, stored = desk.db, _entries(desk, page.text), ignore_lines.load(desk.db)
    lines = stored | (_authors(desk, page, new) if (new := entries.keys() - stored.keys()) else {})
    page_ids = {title.casefold(): id_ for title, id_ in publishing.pages_with_findings(db).items()}
    with db.atomic():
        for key, line in lines.items():
            if key not in entries and line.codes:
                # Tidying away the lines of closed findings leaves what they said about their rules.
                still_open = [one for one, outcome in desk.outcomes(line.codes).values() if outcome == "open"]
                ignore_lines.undismiss(db, still_open, line.user)
                lines[key] = line._replace(codes=[])
            elif key in entries and not line.codes:
                lines[key] = line._replace(codes=_meant(desk, entries[key], page_ids))
            if lines[key] != stored.get(key):
                ignore_lines.put(db, key, lines[key])
        found = desk.outcomes(code for key in entries for code in lines[key].codes)
        dismissals = [
            Dismissal(
                one.page_id, one.field, one.value, line.user, entry.wrong, line.established, line.timestamp
            )
            for key, entry in sorted(entries.items(), key=lambda item: item[1].wrong)
            for line in [lines[key]]
            for one in [found[code][0] for code in line.codes if code in found]
        ]
        feedback.dismiss(db, dismissals)
        meta.put(db, "ignore_read_at", desk.wiki.now)
