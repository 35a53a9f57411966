"""Times `factwatch report`, and its list in Chromium, on a made-up database of any size.

python benchmarks/report.py [FINDINGS]
"""

import random
import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from commands import apart
from common import FACTWATCH, SCRATCH, database, measure, scratch
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.facts import members
from factwatch.store.findings import findings
from factwatch.tasks.detect import state
from factwatch_models.records import (
    DAY,
    YEAR,
    Case,
    Excerpt,
    Finding,
    Place,
    PlaceKind,
    Quote,
    Reason,
    Source,
    Tier,
)

END = 1_750_000_000
UPDATES = 6  # of the trigger; the field missed the last
RUNS = 3
# From the event to the frame that shows its result.
ACT = """([selector, value]) => new Promise((done) => {
    const start = performance.now(), control = document.querySelector(selector);
    if (value === null) control.click();
    else Object.assign(control, {value}).dispatchEvent(new Event("input", {bubbles: true}));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""
ACTIONS = {
    "search": ("#q", "population 12"),
    "clear the search": ("#q", ""),
    "sort by article": ("[data-sort=page]", None),
    "next page": ('[data-turn="1"]', None),
    "choose a project": ("#project", "Project 7"),
}


def finding(source: Source, old: str, new: str, confidence: float) -> Finding:
    reason = Reason(
        kind="as-of",
        tier=Tier.STALE,
        rule="",
        message="made-up",
        wording="“population” went from {old} to {new} on 2024-07-01, but this date stayed.",
        facts={},
        quotes={"old": Quote(old, old, source), "new": Quote(new, new, source)},
        confidence=confidence,
        since=source.timestamp,
        sources=(source,),
        premises=(Excerpt(Place(PlaceKind.FIELD, 0, "population"), new),),
    )
    return Finding(
        code=f"fw{source.page_id}-00000000",
        page_id=source.page_id,
        page=source.title,
        place=Place(PlaceKind.FIELD, 0, "year"),
        template="Infobox town",
        value="2023",
        quote=Quote("2023", "2023", source),
        reasons=(reason,),
    )


def made_up(count: int) -> Path:
    """Each town has its own page and finding, in one of 20 projects."""
    rng, path, found = random.Random(1), scratch("report.db"), []
    with open_database(path, create=True) as db, db.atomic():
        meta.claim_wiki(db, "https://made-up.example/wiki/Main_Page", "en")
        for id_ in range(1, count + 1):
            title = f"{''.join(rng.choices('aeioubdklmnrst', k=8)).title()} (town {id_})"
            db.execute("INSERT INTO pages VALUES (?, ?, 1, ?, 0)", [id_, title, END])
            people = [f"{size:,}" for size in sorted(rng.sample(range(1000, 900_000), UPDATES))]
            for turn, size in enumerate(people):
                when, revision = END - (UPDATES - turn) * YEAR + rng.randrange(300 * DAY), 10 * id_ + turn
                fields = {"population": size} | ({"year": str(2019 + turn)} if turn < UPDATES - 1 else {})
                db.conn.executemany(
                    "INSERT INTO changes VALUES (?, ?, ?, 0, 'Infobox town', ?, '', ?, NULL)",
                    [(id_, revision, when, *field) for field in fields.items()],
                )
            found.append(finding(Source(id_, title, revision, when), *people[-2:], rng.uniform(0.85, 1)))
        for project in range(20):
            members.replace(
                db, f"category:Project {project}", [(one.page_id, "", "") for one in found[project::20]]
            )
        for one in found:
            findings.save(db, Case(one), END)
        # Or else the report would judge the pages anew, and withdraw these findings.
        meta.put(db, "rules_applied", END)
        meta.put(db, "release", state.release())
    return path


def time_command(name: str, db: Path) -> Path:
    folder = SCRATCH / f"report-{name}"
    cost = measure(*FACTWATCH, "report", folder, "--db", db)
    rows = len((folder / "findings.csv").read_bytes().splitlines()) - 1
    size = sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
    print(f"{name}: {cost.seconds:.1f} s, {cost.cpu:.1f} s CPU, {cost.megabytes:.0f} MB", end="; ")
    print(f"{rows:,} rows, files {size:.1f} MB")
    return folder / "index.html"


def time_page(tab: Page, index: Path) -> dict[str, tuple[float, float]]:
    """Each step's milliseconds on the clock, and of the page's main thread on the CPU."""
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    tab.goto(index.as_uri())
    times = {"load all rows": (tab.evaluate("performance.getEntriesByType('navigation')[0].duration"), cpu())}
    tab.wait_for_timeout(3000)  # a reader's first look
    for name, action in ACTIONS.items():
        before = cpu()
        times[name] = tab.evaluate(ACT, list(action)), cpu() - before
    return times


def main(count: int) -> None:
    large = time_command(f"{count}-findings", apart(made_up, count))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = []
        for _ in range(RUNS):
            with browser.new_page() as tab:
                runs.append(time_page(tab, large))
    for name in runs[0]:
        clock, cpu = map(statistics.median, zip(*(run[name] for run in runs), strict=True))
        print(f"  {name}: {clock:.0f} ms, {cpu:.0f} ms CPU")
    measure(*FACTWATCH, "stale", "--db", database("vep"))  # finding them is not the report's work
    time_command("vep", database("vep"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)
