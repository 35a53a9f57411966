import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

BENCHMARKS = Path(__file__).resolve().parents[1] / "benchmarks"


def test_every_benchmark_still_imports():
    names = ", ".join(path.stem for path in BENCHMARKS.glob("*.py"))
    result = subprocess.run([sys.executable, "-c", f"import {names}"], cwd=BENCHMARKS, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
