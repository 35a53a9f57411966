"""Reads editors' dismissals from the ignore page, and finds the answer to each line."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from factwatch_models.records import DAY

from ...batching import batches, groups
from ...render import ignore, typed_lines
from ...render.ignore import Answer, Reply
from ...render.named_fields import Grammar
from ...render.typed_lines import TypedLine
from ...store import meta
from ...store.findings import feedback, publishing
from ...store.findings.feedback import Dismissal
from ...store.ledger import ignore_lines
from ...store.ledger.ignore_lines import Line
from ...wiki import pages, revisions
from ...wiki.client import Wiki, seconds
from ...wiki.pages import Page
from .named_rows import ArticleRows
from .publisher import Publisher
from .states import States

_KEY = "#"  # starts no title, and so no key of an earlier release


def _typed_lines(publisher: Publisher, text: str) -> dict[str, TypedLine]:
    """By keys that ignore signatures. A line that is written again, for a field's next value, is new."""
    grammar, seen, found = Grammar(publisher.say), Counter[str](), {}
    for typed in typed_lines.read(text, publisher.say):
        said = (typed.title, *typed.others, " ".join(typed.words))
        key = "|".join((*typed.codes, f"{grammar.calls_wrong(typed.words):d}") if typed.codes else said)
        seen[key] += 1
        found[f"{_KEY}{key}|{seen[key]}"] = typed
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


def _new_lines(publisher: Publisher, page: Page, keys: Collection[str]) -> dict[str, Line]:
    """Their authors come from the page's history, since anyone can type a signature."""
    wiki, config = publisher.wiki, publisher.config
    unsigned = Line(user="", revision=0, timestamp=wiki.now, established=False, wrong=False)
    lines, missing = dict.fromkeys(keys, unsigned), set(keys)
    for revision in revisions.since(wiki, page.id, int(meta.get(publisher.db, "ignore_read_at", "0"))):
        added = unsigned._replace(user=revision.user, revision=revision.id, timestamp=revision.timestamp)
        for key in missing.intersection(_typed_lines(publisher, revision.text)):
            lines[key] = added
            missing.remove(key)
    authors = (line.user for line in lines.values())
    trusted = _established(wiki, authors, edits=config.established_edits, days=config.established_days)
    return {key: line._replace(established=line.user in trusted) for key, line in lines.items()}


def _released_lines(
    publisher: Publisher, stored: Mapping[str, Line], typed: Mapping[str, TypedLine]
) -> dict[str, Line]:
    """What an earlier release stored, under today's keys. A line keeps its rows, and a vote if it is one."""
    keys = sorted((key for key in stored if not key.startswith(_KEY)), key=lambda key: stored[key].revision)
    alike, grammar, lines = groups(keys, lambda key: key.rsplit("|", 2)[0]), Grammar(publisher.say), {}
    for key, entry in typed.items():
        if old := alike.get(entry.released_key):
            lines[key] = line = stored[old.pop(0)]
            if line.wrong and line.codes and not entry.codes:
                with publisher.recheck.library.faults_of(page_id := ignore.page_of(line.codes[0])):
                    meaning = ArticleRows(publisher, page_id).meaning(grammar, entry.words)
                    lines[key] = line._replace(wrong=meaning.wrong)
    return lines


def _lines(publisher: Publisher, page: Page, typed: Mapping[str, TypedLine]) -> dict[str, Line]:
    """A new line counts at once. A removal counts once it has settled, since a vandal may blank the page."""
    lines = ignore_lines.load(publisher.db, publisher.places.ignore)
    if not lines.keys() <= typed.keys():
        settled = revisions.text_at(publisher.wiki, page, publisher.recheck.settled_before)
        present = {**_typed_lines(publisher, settled), **typed}
        lines = _released_lines(publisher, lines, present) | {
            key: lines[key] for key in lines if key in present
        }
    return lines | _new_lines(publisher, page, new) if (new := typed.keys() - lines.keys()) else lines


def _page_ids(publisher: Publisher, known: Mapping[str, int], titles: Collection[str]) -> dict[str, int]:
    """The articles that typed titles mean: in any letter case, or through a redirect."""
    folded = {title.casefold(): id_ for title, id_ in known.items()}
    found = {title: id_ for title in titles if (id_ := known.get(title) or folded.get(title.casefold()))}
    others = pages.look_up(publisher.wiki, sorted(set(titles) - found.keys()))
    return found | {title: page["pageid"] for title, page in others}


class _Reader:
    """Gives each line its rows, and its answer."""

    def __init__(
        self, publisher: Publisher, typed: Mapping[str, TypedLine], lines: Mapping[str, Line]
    ) -> None:
        self._publisher, self._grammar = publisher, Grammar(publisher.say)
        codes = (code for entry in typed.values() for code in entry.codes if ignore.CODE.fullmatch(code))
        self._states, known = States(publisher.recheck, codes), publishing.pages_with_findings(publisher.db)
        open_lines = (entry for key, entry in typed.items() if not lines[key].codes)
        titles = {title for entry in open_lines for title in (entry.title, *entry.others) if title}
        self._page_ids, self._with_findings = _page_ids(publisher, known, titles), set(known.values())

    def page_of(self, typed: TypedLine, line: Line) -> int:
        """The id of the article that a line is about; 0 if there is none."""
        return ignore.page_of(line.codes[0]) if line.codes else self._page_ids.get(typed.title, 0)

    def _links_another(self, titles: Iterable[str], page_id: int) -> bool:
        return not self._with_findings.isdisjoint({self._page_ids.get(title) for title in titles} - {page_id})

    def _by_code(self, typed: TypedLine, line: Line) -> Line | Reply:
        if not ignore.CODE.fullmatch(code := typed.codes[-1]):
            return line if line.codes else Reply.NO_CODE
        page_id, codes = ignore.page_of(code), sorted({*line.codes, self._states.present_code(code)})
        if not line.codes:
            if ArticleRows(self._publisher, page_id).effect(codes)[0] is Reply.NO_CODE:
                return Reply.NO_CODE
            if typed.codes[1:] or self._links_another([typed.title], page_id):
                return Reply.SEVERAL
        return line._replace(codes=codes, wrong=self._grammar.calls_wrong(typed.words))

    def _by_words(self, typed: TypedLine, line: Line) -> Line | Reply:
        if not typed.title:
            return Reply.NO_LINK
        rows = ArticleRows(self._publisher, page_id := self.page_of(typed, line))
        meaning = rows.meaning(self._grammar, typed.words)
        if (typed.others and not meaning.fields) or self._links_another(typed.others, page_id):
            return Reply.SEVERAL
        if not (codes := rows.codes(meaning)) and page_id not in self._with_findings:
            return Reply.NO_ROWS
        return meaning.problem or (
            line._replace(codes=codes, wrong=meaning.wrong) if codes else Reply.NO_ROWS
        )

    def read(self, typed: TypedLine, line: Line) -> tuple[Line, Answer]:
        """The line as it is to be stored, and the answer to it."""
        outcome: Line | Reply = Reply(line.unclear) if line.unclear else line
        if typed.codes and not line.unclear:
            outcome = self._by_code(typed, line)
        elif not line.codes and not line.unclear:
            outcome = self._by_words(typed, line)
        if isinstance(outcome, Line):
            line = outcome
        elif outcome in (Reply.UNCLEAR, Reply.SEVERAL):
            line = line._replace(unclear=outcome)
        rows = ArticleRows(self._publisher, page_id := self.page_of(typed, line))
        reply, named = rows.effect(line.codes) if isinstance(outcome, Line) else (outcome, rows.listed)
        return line, Answer(reply, line.revision, line.timestamp, page_id, named, wrong=line.wrong)


def read(publisher: Publisher, page: Page) -> list[Answer]:
    """Store the page's dismissals. Returns the answer to each line, in the page's order."""
    if not page.id or page.redirect:
        return []
    db, typed = publisher.db, _typed_lines(publisher, page.text)
    lines, answers = _lines(publisher, page, typed), []
    reader = _Reader(publisher, typed, lines)
    for key, entry in typed.items():
        with publisher.recheck.library.faults_of(reader.page_of(entry, lines[key])):
            lines[key], answer = reader.read(entry, lines[key])
            answers.append(answer)
    dismissals = (
        Dismissal(code, line.user, wrong=line.wrong, established=line.established, timestamp=line.timestamp)
        for line in sorted(lines.values(), key=lambda line: line.wrong)
        for code in line.codes
    )
    with db.atomic():
        ignore_lines.replace(db, publisher.places.ignore, lines)
        feedback.dismiss(db, dismissals)
        feedback.lift_unbacked(db)
        meta.put(db, "ignore_read_at", publisher.wiki.now)
    titles = publisher.recheck.ask({answer.page_id for answer in answers}, ()).titles
    return [answer._replace(title=titles.get(answer.page_id, "")) for answer in answers]
