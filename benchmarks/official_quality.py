"""What the official sources' real files give on real pages: python benchmarks/official_quality.py [--show]

Which figures the SEC's files reproduce is told here without factwatch's readers and its proof. The audit is
of every row on held-out pages, by the rubric of benchmarks/README.md; --show prints those with no label yet.
"""

import json
import re
import shutil
import sys
import tarfile
from collections import Counter
from datetime import date
from functools import cache

import factwatch
from audit import read_labels
from common import DATA, database, is_held_out, scratch
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.facts import official
from factwatch.tasks.detect.library import StoredLibrary
from factwatch_models.detectors.official.old_figures import old_figures
from factwatch_models.detectors.official.proof import proven
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.official_profile import sources

OFFICIAL = DATA / "official"
SETS = "company-en", "en-countries", "en-mixed"
TAGS = {
    "revenue": "Revenues|RevenueFromContractWithCustomer..cludingAssessedTax|SalesRevenueNet",
    "operating_income": "OperatingIncomeLoss|IncomeLossFromContinuingOperationsBeforeIncomeTaxes[EM].*",
    "net_income": "NetIncomeLoss|ProfitLoss|NetIncomeLossAvailableToCommonStockholdersBasic",
    "total_assets": "Assets",
    "total_equity": "StockholdersEquity(IncludingPortionAttributableToNoncontrollingInterest)?",
}
_AMOUNT = re.compile(r"(\d[\d,]*)(?:\.(\d+))?\s*(million|billion|trillion)", re.I)
_SCALES = {"million": 1e6, "billion": 1e9, "trillion": 1e12}


@cache
def compared(name):
    path = shutil.copy(database(name), scratch(f"{name}-official.db"))
    with factwatch.Database(path) as db:
        db.compare(official=OFFICIAL)
    return path


@cache
def rows(name):
    with factwatch.Database(compared(name)) as db:
        return [row for row in db.stale() if row.kind == "official"]


def articles(name):
    with open_database(compared(name)) as db:
        library = StoredLibrary(db, meta.end_of_data(db))
        for [page_id] in db.execute("SELECT id FROM pages").fetchall():
            if (article := library.take(page_id)) and article.main_boxes:
                yield library, article, next(iter(article.main_boxes.values()))


@cache
def sec_files():
    """Each company's facts by its CIK, and the CIKs by ticker."""
    with tarfile.open(OFFICIAL / "sec.tar.xz") as archive:
        files = [json.load(archive.extractfile(member)) for member in archive if member.isfile()]
    companies = {int(file["cik"]): file["facts"]["us-gaap"] for file in files if "facts" in file}
    listed = (row for file in files if "facts" not in file for row in file.values())
    return companies, {row["ticker"]: row["cik_str"] for row in listed if row["cik_str"] in companies}


def annual(facts, field):
    for tag in (tag for tag in facts if re.fullmatch(TAGS[field], tag)):
        for fact in facts[tag]["units"].get("USD", ()):
            days = (date.fromisoformat(fact["end"]) - date.fromisoformat(fact.get("start", fact["end"]))).days
            if fact["form"].startswith("10-K") and (not days or 340 <= days <= 380):
                yield fact["end"], fact["val"]


def shows(text, amount):
    """Whether the first figure of a text is this amount, rounded or cut."""
    if not (match := _AMOUNT.search(text)):
        return False
    step = _SCALES[match[3].lower()] / 10 ** len(match[2] or "")
    return -0.501 <= abs(amount) / step - int(match[1].replace(",", "") + (match[2] or "")) < 1


def own_cik(box):
    tickers = re.findall(r"(?:NYSE|Nasdaq|NASDAQ): ?([A-Z.]+)", box.wikitexts.get("traded_as", ""))
    return next(filter(None, (sec_files()[1].get(ticker.replace(".", "-")) for ticker in tickers)), None)


def companies():
    patches, counts = {row.page: row.patch for row in rows("company-en") if row.patch}, Counter()
    for _, article, box in articles("company-en"):
        half = "held out" if is_held_out(article.title) else "development"
        for field in TAGS if (cik := own_cik(box)) else ():
            facts, old = list(annual(sec_files()[0][cik], field)), box.wikitexts.get(field, "")
            years = {int(year) + later for year in re.findall(r"\b20[012]\d\b", old) for later in (0, 1)}
            if any(shows(old, amount) and (int(end[:4]) in years or not years) for end, amount in facts):
                last, new = max(facts)[0], patches.get(article.title, {}).get(field, "")
                is_latest = any(end == last and shows(new, amount) for end, amount in facts)
                counts[half, "reproduced"] += 1
                counts[half, "latest"] += is_latest
                if not is_latest:
                    print(f"    missed: {article.title}, {field} = {old}")
    for half in "development", "held out":
        print(f"company-en, {half}: {counts[half, 'latest']} of {counts[half, 'reproduced']} get the latest")


def wrong_pairs():
    """Each page is offered every other company's record, as if its ticker had been reassigned."""
    tried = matched = 0
    for library, article, box in articles("company-en"):
        source, context = sources(article.profile)["sec"], Context(clock=Clock(library.as_of, library.as_of))
        olds, own = old_figures(box, source, context), str(own_cik(box))
        for record in official.records(library.db, "sec", list(map(str, sec_files()[0]))):
            if record.key != own:
                tried += 1
                if proven(box, olds, [[record]], source):
                    matched += 1
                    print(f"    matched without a ticker: {article.title}, {record.name}")
    print(f"pairs that no ticker joins: {matched} of {tried:,} are matched")


def countries():
    with_hdi = [article.title for _, article, box in articles("en-countries") if "HDI" in box.filled]
    latest = {row.page for row in rows("en-countries") if row.patch.get("HDI_year") == "2022"}
    print(f"en-countries: {len(latest)} of {len(with_hdi)} with an HDI get the latest;", end=" ")
    print("not", ", ".join(sorted(set(with_hdi) - latest)))


def by_source():
    for name in SETS:
        for source in sorted({row.rule.rpartition("|")[2] for row in rows(name)}):
            own = [row for row in rows(name) if row.rule.endswith(f"|{source}")]
            refused = Counter(row.no_fix for row in own if not row.diff)
            print(
                f"{name:13} {source:17} {len(own):4} rows, {len(own) - refused.total():4} with a fix",
                dict(refused),
            )


def audit():
    labels = {(row["data"], row["page"], row["field"]): row["label"] for row in read_labels("audit-official")}
    verdicts = Counter()
    for name in SETS:
        for row in (row for row in rows(name) if is_held_out(row.page)):
            verdicts[verdict := labels.get((name, row.page, row.field), "unlabelled")] += 1
            if verdict == "unlabelled" and "--show" in sys.argv:
                patch = {field: re.sub("<ref.*", "", text) for field, text in row.patch.items()}
                print(f"{name},{row.page},{row.field} = {row.value!r} -> {row.expected}; {row.citation}")
                print(f"    {row.reason[:110]}\n    {patch}")
    print("audit:", dict(verdicts))


if __name__ == "__main__":
    for step in companies, wrong_pairs, countries, by_source, audit:
        step()
