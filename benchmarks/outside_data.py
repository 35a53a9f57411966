"""Databases with real outside facts, and which of the companies' fields a sister really knows better."""

import csv
import json
import re
import shutil
import unicodedata
from functools import cache
from pathlib import Path

import factwatch
from common import DATA, archive, database, scratch
from factwatch.dumps.current import open_current
from factwatch_models.wikitext.infoboxes import infoboxes

LANGUAGES, WIKIDATA = DATA / "languages", DATA / "wikidata"
with (Path(__file__).parent / "labels/company-fields.csv").open(encoding="utf-8") as file:
    FIELDS = {row.pop("measure"): row for row in csv.DictReader(file)}
CODES = list(FIELDS["revenue"])
WITH_ITEMS = ("vep", "pap", "nso", "en-mixed")
WITH_SISTERS = {subject: [f"{subject}-{code}" for code in CODES] for subject in ("company", "university")}

# The truth is told without factwatch's reader of values and without its matching of fields.
_YEAR = re.compile(r"(?<![\d$])(?<!\d[.,])(?:199|20[012])\d(?![.,]?\d)")
_DOLLARS = re.compile(r"\$|USD|d[oó]l+ar|долл|美元|美金|달러|دولار|डॉलर", re.I)
_FOOTNOTE = {"sv": "fotnoter"}


@cache
def compared(name: str) -> Path:
    """A new database of a real file, with all the outside facts that there are for it."""
    path = Path(shutil.copy(database(name), scratch(f"{name}-compared.db")))
    items, sisters = [WIKIDATA / "first-1000-2015.json.gz"], []
    if name == "vep":
        items.append(WIKIDATA / "vep-items.jsonl.gz")
    elif (subject := name.partition("-")[0]) in WITH_SISTERS:
        items = [LANGUAGES / f"{subject}-items.jsonl"]
        sisters = [archive(other) for other in WITH_SISTERS[subject] if other != name]
    elif name not in WITH_ITEMS:
        return path
    with factwatch.Database(path) as db:
        db.compare(wikidata=items, sister=sisters)
    return path


@cache
def linked_titles(subject: str) -> list[dict[str, str]]:
    """Each company's or university's titles, by language."""
    items = map(json.loads, (LANGUAGES / f"{subject}-items.jsonl").read_text("utf-8").splitlines())
    return [{wiki[:2]: link["title"] for wiki, link in item["sitelinks"].items()} for item in items]


@cache
def _boxes(code: str) -> dict[str, dict[str, str]]:
    with open_current(archive(f"company-{code}")) as dump:
        return {
            page.title: box.fields for page, newest in dump.articles for box in infoboxes(newest.text)[:1]
        }


def _dated(code: str, title: str, measure_: str) -> tuple[int, str]:
    """The latest year for which a page gives a count or an amount in dollars, or 0; and its first digits."""
    fields = _boxes(code).get(title, {})
    text = "".join(str(unicodedata.decimal(char, char)) for char in fields.get(FIELDS[measure_][code], ""))
    digits = re.sub(r"\D", "", _YEAR.sub("", text)).strip("0")
    if not digits or (measure_ != "employees" and not _DOLLARS.search(text)):
        return 0, ""
    years = _YEAR.findall(text) or _YEAR.findall(fields.get(_FOOTNOTE.get(code, ""), ""))
    return max(map(int, years), default=0), digits[:3]


def outdated(code: str) -> set[tuple[str, str]]:
    """The titles and fields for which a sister has a later year, and not just beside the same figure."""
    found = set()
    for titles in linked_titles("company"):
        for measure_, names in FIELDS.items() if code in titles else ():
            year, digits = _dated(code, titles[code], measure_)
            others = (_dated(other, title, measure_) for other, title in titles.items())
            if year and any(later > year and theirs != digits for later, theirs in others):
                found.add((titles[code], names[code]))
    return found
