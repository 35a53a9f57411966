"""What official sources say, and what was asked of them. Write inside `db.atomic()`."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from factwatch_models.findings.official_facts import Record

from .. import codec
from ..database import IN_LIST, Database

MAX_NAMESAKES = 20  # a code that leads to more subjects tells nothing
_KEYS = f"""SELECT DISTINCT key FROM official_codes WHERE source = ?1 AND code IN (
    SELECT value FROM json_each(?2) WHERE NOT EXISTS (
        SELECT 1 FROM official_codes WHERE source = ?1 AND code = value LIMIT 1 OFFSET {MAX_NAMESAKES}))"""


class Request(NamedTuple):
    """The last request for an address."""

    asked_at: int = 0  # 0 if there was none
    was_found: bool = False
    etag: str = ""
    modified: str = ""


def sources(db: Database) -> set[str]:
    """The sources that have a record."""
    return {name for [name] in db.execute("SELECT DISTINCT source FROM official_records")}


def keys(db: Database, source: str, codes: Collection[str]) -> list[str]:
    """Of the subjects that these codes lead to, whether or not their records were read."""
    return [key for [key] in db.execute(_KEYS, [source, json.dumps(list(codes))])]


def records(db: Database, source: str, codes: Collection[str]) -> list[Record]:
    """Of the subjects that these codes lead to, the newest release first."""
    query = (
        f"SELECT record FROM official_records WHERE source = ?1 AND key IN ({_KEYS}) ORDER BY release DESC"
    )
    return [codec.loads(Record, text) for [text] in db.execute(query, [source, json.dumps(list(codes))])]


def put_codes(db: Database, source: str, codes: Iterable[tuple[str, str]]) -> int:
    """Add codes, each with its subject's key, and return how many were new."""
    rows = ((source, code, key) for code, key in codes)
    return int(db.conn.executemany("INSERT OR IGNORE INTO official_codes VALUES (?, ?, ?)", rows).rowcount)


def put(db: Database, source: str, release: str, found: Iterable[Record], *, adds: bool = True) -> int:
    """Store a release's records, and return how many changed.

    If it `adds`, another extract of that release keeps its measures.
    """
    changed = 0
    for record in found:
        place = [source, record.key, release]
        query = "SELECT record FROM official_records WHERE source = ? AND key = ? AND release = ?"
        if row := db.execute(query, place).fetchone():
            old = codec.loads(Record, row[0])
            record = record._replace(series={**old.series, **record.series}) if adds else record
            # The day on which it was read is no change.
            if codec.dumps(record._replace(about=old.about)) == row[0]:
                continue
        db.execute(
            "INSERT OR REPLACE INTO official_records VALUES (?, ?, ?, ?)", [*place, codec.dumps(record)]
        )
        put_codes(db, source, ((code, record.key) for code in record.codes))
        changed += 1
    return changed


def last_release(db: Database, source: str, key: str) -> str:
    """The name of the newest release that has a subject; "" if none has."""
    query = "SELECT max(release) FROM official_records WHERE source = ? AND key = ?"
    return str(db.execute(query, [source, key]).fetchone()[0] or "")


def keep_last_release(db: Database, source: str, key: str) -> None:
    """For a source whose every release repeats all earlier ones."""
    own = "FROM official_records WHERE source = ?1 AND key = ?2"
    db.execute(f"DELETE {own} AND release < (SELECT max(release) {own})", [source, key])


def keep_only(db: Database, source: str, release: str, kept: Collection[str]) -> list[str]:
    """Drop a release's records but for those with these keys, and return the keys that went."""
    query = (
        f"DELETE FROM official_records WHERE source = ? AND release = ? AND key NOT {IN_LIST} RETURNING key"
    )
    return [key for [key] in db.execute(query, [source, release, json.dumps(list(kept))]).fetchall()]


def request(db: Database, address: str) -> Request:
    """What is known of the last request for an address."""
    query = "SELECT asked_at, was_found, etag, modified FROM official_requests WHERE address = ?"
    return Request(*(db.execute(query, [address]).fetchone() or ()))


def put_request(db: Database, address: str, asked: Request) -> None:
    """Note a request that was answered."""
    db.execute("INSERT OR REPLACE INTO official_requests VALUES (?, ?, ?, ?, ?)", [address, *asked])


def forget_requests(db: Database, addresses: Iterable[str]) -> None:
    """Have these addresses fetched again when they are next needed."""
    db.execute(f"DELETE FROM official_requests WHERE address {IN_LIST}", [json.dumps(list(addresses))])
