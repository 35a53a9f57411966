"""Installed outside the checkout, the demo runs. The dependencies are those of the test environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PIP = sys.executable, "-m", "pip", "--quiet"


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(tmp_path, source):
    copy, site = tmp_path / "copy", tmp_path / "site"
    for folder in "bot", "models":
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in "README.md", "LICENSE", "setup.cfg", "pyproject.toml":
        shutil.copy(ROOT / file, copy)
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
    assert "wikitable" in run(sys.executable, site / "bin" / "factwatch", "demo", **there)
