"""Findings get a lasting code and name their sources, and rules keep their data apart from their names."""

import json
from typing import Any

from sqlite_utils import Database

_SCHEMA = """
-- Rules are learned anew: those of format 4 had their data in `trigger` and `form`.
DELETE FROM rules;
DELETE FROM meta WHERE key IN ('trained_as_of', 'rules_applied');
DROP INDEX rules_by_form;
ALTER TABLE rules ADD terms TEXT NOT NULL DEFAULT '{}';  -- JSON

ALTER TABLE findings DROP source;
ALTER TABLE findings ADD code TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD tier TEXT NOT NULL DEFAULT 'stale';  -- of the best reason
ALTER TABLE findings ADD quote TEXT NOT NULL DEFAULT 'null';  -- JSON: the value as readers see it
ALTER TABLE findings ADD was_fit INTEGER NOT NULL DEFAULT 0;  -- whether it was ever fit to publish
ALTER TABLE findings ADD lapsed_at INTEGER;
ALTER TABLE findings ADD review_at INTEGER;
ALTER TABLE findings ADD seen_in INTEGER;  -- the revision in which it was last found
UPDATE findings SET code = finding_code(page_id, field, value), was_fit = held = '',
    tier = iif(kind IN ('laggard', 'overdue'), 'due', 'stale');
CREATE INDEX findings_by_code ON findings (code);
CREATE INDEX findings_to_review ON findings (review_at) WHERE review_at IS NOT NULL;

-- The revisions of this wiki that a finding quotes or tells of.
CREATE TABLE finding_sources (
    page_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    finding INTEGER NOT NULL,
    holds_value INTEGER NOT NULL,  -- whether the finding's own value is quoted from it
    PRIMARY KEY (page_id, revision, finding)
) WITHOUT ROWID;
CREATE INDEX sources_by_finding ON finding_sources (finding);

-- The titles that a page's detectors looked up, so that it is judged again when one of them changes.
CREATE TABLE lookups (
    title TEXT NOT NULL,
    page_id INTEGER NOT NULL,
    PRIMARY KEY (title, page_id)
) WITHOUT ROWID;
CREATE INDEX lookups_by_page ON lookups (page_id);

-- Of a page's fields that vary in time, how many were judged and how many could not be read.
CREATE TABLE coverage (
    page_id INTEGER PRIMARY KEY,
    judged INTEGER NOT NULL,
    unread INTEGER NOT NULL
);

-- What the wiki hides leaves the findings at once. Their codes and outcomes stay.
CREATE TRIGGER forget_hidden_quotes AFTER INSERT ON revisions WHEN new.hidden BEGIN
    INSERT OR IGNORE INTO pending SELECT 'stale', f.page_id
        FROM finding_sources s JOIN findings f ON f.id = finding
        WHERE (s.page_id, s.revision) = (new.page_id, new.id);
    UPDATE findings SET reasons = '[]', quote = 'null', value = iif(holds_value, '', value)
        FROM finding_sources s WHERE (s.page_id, s.revision, s.finding) = (new.page_id, new.id, id);
END;
CREATE TRIGGER forget_gone_quotes AFTER UPDATE OF gone ON pages WHEN new.gone BEGIN
    INSERT OR IGNORE INTO pending SELECT 'stale', f.page_id
        FROM finding_sources s JOIN findings f ON f.id = finding WHERE s.page_id = new.id;
    UPDATE findings SET reasons = '[]', quote = 'null', value = iif(page_id = new.id, '', value)
        WHERE page_id = new.id OR id IN (SELECT finding FROM finding_sources WHERE page_id = new.id);
END;
"""

_OWN_WORDS = {"field", "trigger", "group", "date", "written", "last", "days", "year", "hits", "trials"}


def _source(db: Database, page_id: int, revision: int) -> dict[str, Any]:
    query = "SELECT title, r.timestamp FROM revisions r, pages p WHERE (page_id, p.id, r.id) = (?1, ?1, ?2)"
    title, timestamp = db.execute(query, [page_id, revision]).fetchone() or ("", 0)
    return {"page_id": page_id, "title": title, "revision": revision, "timestamp": timestamp, "wiki": ""}


def _quote(text: str, source: dict[str, Any]) -> dict[str, Any]:
    return {"text": text, "own_words": "", "source": source, "until": None}


def _reason(db: Database, old: dict[str, Any], value_source: dict[str, Any]) -> dict[str, Any]:
    """Format 4 did not tell who wrote which words, so the reason is held until its page is judged again."""
    known_mistake = old["kind"] == "known-mistake"
    page_id = int(old["rule"].split("|")[1]) if known_mistake else value_source["page_id"]
    facts = {**old["facts"], "expected": old["expected"]}
    return {
        **{
            key: old[key] for key in ("kind", "rule", "message", "wording", "confidence", "since", "premises")
        },
        "tier": "due" if old["kind"] in ("laggard", "overdue") else "stale",
        "facts": {name: fact for name, fact in facts.items() if name in _OWN_WORDS},
        "quotes": {
            name: _quote(fact, value_source) for name, fact in facts.items() if name not in _OWN_WORDS
        },
        "sources": [_source(db, page_id, revision) for revision in old["revisions"]],
        "hold": "doubted",
        "held": old["held"] or "it has not been judged since the upgrade",
    }


def migrate(db: Database) -> None:
    db.executescript(_SCHEMA)
    for row in list(db.query("SELECT f.*, revision FROM findings f JOIN pages p ON p.id = page_id")):
        [written] = db.execute(
            "SELECT max(revision) FROM changes WHERE (page_id, field, new) = (:page_id, :field, :value)", row
        ).fetchone()
        source = _source(db, row["page_id"], written or row["revision"])
        reasons = [_reason(db, one, source) for one in json.loads(row["reasons"])]
        new = {"reasons": reasons, "quote": _quote(row["value"], source)}
        db.table("findings").update(row["id"], new)
        told = {(one["page_id"], one["revision"]) for reason in reasons for one in reason["sources"]}
        db.execute(
            "INSERT INTO finding_sources VALUES (?, ?, ?, 1)", [row["page_id"], source["revision"], row["id"]]
        )
        # An edit's old value is its parent's text.
        db.conn.executemany(
            "INSERT OR IGNORE INTO finding_sources SELECT page_id, j.value, ?, 0 "
            "FROM revisions r, json_each(json_array(r.id, coalesce(r.parent, r.id))) j "
            "WHERE (page_id, r.id) = (?, ?)",
            [(row["id"], *revision) for revision in told],
        )
    db.execute("UPDATE pages SET gone = 1 WHERE gone")  # so that the trigger forgets what they said
