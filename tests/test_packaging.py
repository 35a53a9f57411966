"""Installed outside the checkout, the demo runs. The dependencies are those of the test environment."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = "factwatch.yaml.sample", "user-config.py.sample"
PIP = sys.executable, "-m", "pip", "--quiet"


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def copy(tmp_path):
    for folder in "bot", "models", "deploy", "docs":
        shutil.copytree(
            ROOT / folder, tmp_path / "copy" / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in "README.md", "LICENSE", "setup.cfg", "pyproject.toml", "MANIFEST.in", *SAMPLES:
        shutil.copy(ROOT / file, tmp_path / "copy")
    return tmp_path / "copy"


def test_the_sdist_holds_the_samples_and_the_jobs(copy):
    run(sys.executable, "-m", "build", "--sdist", copy)
    [sdist] = copy.glob("dist/*.tar.gz")
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names >= {*SAMPLES, "deploy/jobs.yaml", "bot/factwatch/store/migrations/001_history.sql"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(tmp_path, copy, source):
    site = tmp_path / "site"
    if source == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, copy)
        [package] = tmp_path.glob("*.whl")
    else:
        for step in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-m", "T"],
        ):
            run("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*PIP, "install", "--no-deps", "--target", site, package)
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {
        "bin",
        "factwatch",
        "factwatch_models",
    }
    there = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site) in run(sys.executable, "-c", "import factwatch; print(factwatch.__file__)", **there)
    assert "contradiction" in run(sys.executable, site / "bin" / "factwatch", "demo", **there)
    assert list(tmp_path.glob("factwatch-demo/**/index.html"))
