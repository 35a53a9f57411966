"""One worker, many workers, shards and a cluster give the same rows."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from distributed import Client

from dumpkit import box, dump, factwatch, page, revision, tables
from factwatch.store.database import open_database
from factwatch.store.ledger.ledger import Ledger
from factwatch.tasks.ingest import ingest as task

pytestmark = pytest.mark.slow


def edits(page_id, numbers):
    return [
        revision(100 * page_id + n, box(size=n) + f"The town was counted in {1900 + n} by the clerk.", n)
        for n in numbers
    ]


def towns(ids):
    return dump(*(page(page_id, f"Town {page_id}", edits(page_id, range(20))) for page_id in ids))


@pytest.fixture
def files(tmp_path):
    """Page 200 is split over two files, the later one first."""
    xmls = {
        "p1p99": towns(range(1, 100)),
        "p200r20019r20010": dump(page(200, "Big", edits(200, range(10, 20)))),
        "p100p199": towns(range(100, 200)),
        "p200r20000r20009": dump(page(200, "Big", edits(200, range(10)))),
    }
    for pages, xml in xmls.items():
        (tmp_path / f"wiki-2026-11-01-{pages}.xml").write_text(xml)
    return [tmp_path / f"wiki-2026-11-01-{pages}.xml" for pages in xmls]


@pytest.fixture
def expected(files, tmp_path):
    factwatch("ingest", *files, "--db", tmp_path / "one.db", "--workers", 1)
    return tables(tmp_path / "one.db")


def make_shards(files, count):
    paths = [files[0].with_name(f"shard-{number}-of-{count}.db") for number in range(1, count + 1)]
    for number, path in enumerate(paths, 1):
        factwatch("ingest", *files, "--db", path, "--shard", f"{number}/{count}", "--workers", 1)
    return paths


@pytest.mark.parametrize("count", [3, 4], ids=["by files", "by pages"])
def test_shards_merge_to_the_same_rows(files, expected, tmp_path, count):
    shards = make_shards(files, count)
    assert sum(len(tables(shard)["revisions"]) for shard in shards) == len(expected["revisions"])
    for _ in range(2):
        factwatch("merge", *reversed(shards), "--db", tmp_path / "merged.db")
        assert tables(tmp_path / "merged.db") == expected


def test_merging_into_a_live_database_keeps_its_ledger(files, expected, tmp_path):
    factwatch("ingest", files[3], "--db", live := tmp_path / "live.db")
    with open_database(live, write=True) as db:
        Ledger(db).begin(place="list", title="User:Bot/list", page_id=7, base=8, trial="")
    ledger = tables(live, ["posts"])
    factwatch("merge", *make_shards(files, 2), "--db", live)
    assert tables(live) == expected
    assert tables(live, ["posts"]) == ledger


def test_merge_refuses_what_would_leave_a_gap(files, tmp_path):
    def refusal(*shards):
        return factwatch("merge", *shards, "--db", tmp_path / "merged.db", ok=False).stderr

    first, second = make_shards(files, 2)
    assert "missing shards: 2/2" in refusal(first, first)
    assert "holds shard 1/2" in factwatch("ingest", *files, "--db", first, "--shard", "2/2", ok=False).stderr
    factwatch("ingest", files[0], "--db", second, "--shard", "2/2")
    assert "different jobs" in refusal(first, second)
    files[0].write_text(files[0].read_text()[:-999])
    factwatch("ingest", files[0], "--db", second, "--shard", "2/2", ok=False)
    assert "unfinished" in refusal(second, first)
    assert not (tmp_path / "merged.db").exists()


@pytest.fixture
def cluster(tmp_path):
    """A client of a real scheduler, and the processes of its two workers."""

    def start(*args):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        shared = "--scheduler-file", tmp_path / "scheduler.json"
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *args, *local, *shared], stderr=subprocess.DEVNULL
        )

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        with Client(scheduler_file=tmp_path / "scheduler.json", timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(
    files, expected, tmp_path, cluster, monkeypatch
):
    client, workers = cluster
    add_built = task.pages.add_built

    def add_and_kill(db, page):
        if page.id == 30:
            workers[0].kill()
            time.sleep(0.2)
        add_built(db, page)

    monkeypatch.setattr(task, "SEGMENT_BYTES", 40_000)
    monkeypatch.setattr(task.pages, "add_built", add_and_kill)
    factwatch("ingest", *files, "--db", tmp_path / "dask.db", "--scheduler", client.scheduler.address)
    assert len(client.nthreads()) == 1
    assert tables(tmp_path / "dask.db") == expected


def test_the_toolforge_shard_jobs_make_the_same_rows(files, expected, tmp_path):
    (tmp_path / "dump-files.txt").write_text("".join(f"{file}\n" for file in files))
    _, *jobs = yaml.safe_load((Path(__file__).parents[2] / "deploy/shard-jobs.yaml").read_text())
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for job in jobs:
        subprocess.run(shlex.split(job["command"]), env={"PATH": path, "TOOL_DATA_DIR": tmp_path}, check=True)
    assert tables(tmp_path / "factwatch.db") == expected
