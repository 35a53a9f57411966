"""What helps to show findings: how often each page is read, and the labels of fields."""

import json
from collections.abc import Mapping

from ..database import Database


def views(db: Database) -> Mapping[int, int]:
    """Views in 30 days, by page id. A page that is absent is unknown, not unread."""
    return dict(db.execute("SELECT page_id, count FROM views"))


def viewed_since(db: Database, since: int) -> set[int]:
    """The pages whose views were read since then."""
    return {row["page_id"] for row in db.table("views").rows_where("read_at >= ?", [since])}


def put_views(db: Database, counts: Mapping[int, int], now: int) -> None:
    """Store views in 30 days, by page id, as read at `now`."""
    rows = ({"page_id": page_id, "count": count, "read_at": now} for page_id, count in counts.items())
    db.table("views").insert_all(rows, replace=True)


def labels(db: Database) -> Mapping[str, Mapping[str, str]]:
    """For each template, the label of each field and of its aliases. Labels are plain text from the wiki."""
    return {row["template"]: json.loads(row["labels"]) for row in db.table("labels").rows}


def label_times(db: Database) -> Mapping[str, int]:
    """When each template had last changed, as of its labels."""
    return dict(db.execute("SELECT template, touched FROM labels"))


def put_labels(db: Database, template: str, touched: int, by_field: Mapping[str, str]) -> None:
    """Store the labels of a template's fields, and when the template had last changed."""
    row = {"template": template, "touched": touched, "labels": json.dumps(by_field, ensure_ascii=False)}
    db.table("labels").insert(row, replace=True)
