"""What the benchmarks share: the real histories, and a stopwatch."""

import os
import subprocess
import sys
import tempfile
import time
from hashlib import sha1
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
HISTORIES = DATA / "histories"
WIKIS = ("vep", "en-sport", "sat", "nso", "pap", "ext")
FACTWATCH = (sys.executable, "-m", "factwatch")
# Unpacked dumps and their databases; delete it after a change to ingest.
SCRATCH = Path(os.environ.get("FACTWATCH_SCRATCH", Path(tempfile.gettempdir()) / "factwatch-benchmarks"))


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float  # of the largest process


def measure(*command: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    log = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(log)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def scratch(name: str) -> Path:
    """A path in the scratch folder, with nothing at it."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / name).unlink(missing_ok=True)
    return SCRATCH / name


def archive(name: str) -> Path:
    """A real history, set of articles or language, by its name."""
    found = [*DATA.glob(f"*/{name}.xml.7z"), *DATA.glob(f"languages/{name}.xml")]
    return found[0] if found else sys.exit(f"This benchmark needs the real data; {DATA} has no {name}.")


def plain_xml(name: str) -> Path:
    from factwatch.dumps.decompress import open_dump

    if not (path := SCRATCH / f"{name}.xml").exists():
        with open_dump(archive(name)) as (chunks, _), scratch("unpacking").open("wb") as file:
            file.writelines(chunks)
        (SCRATCH / "unpacking").rename(path)
    return path


def database(name: str) -> Path:
    if not (path := SCRATCH / f"{name}.db").exists():
        measure(*FACTWATCH, "ingest", archive(name), "--db", scratch("ingesting.db"))
        (SCRATCH / "ingesting.db").rename(path)
    return path


def is_held_out(title: str) -> bool:
    """Whether a page is in the half that is read only after the rules are frozen."""
    return sha1(title.encode()).digest()[1] % 2 == 1  # the first byte chose the files' pages
