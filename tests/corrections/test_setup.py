import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from dumpkit import factwatch
from factwatch.tasks.corrections import language, setup


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Archives laid out as their makers' are, on a loopback server."""
    monkeypatch.setenv("FACTWATCH_DATA", str(tmp_path / "data"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    archives = {}
    for part, inner, form in (
        (language.PARSER, "en_core_web_sm/en_core_web_sm-3.8.0", "zip"),
        (language.WORDNET, "WordNet-3.0/dict", "gztar"),
    ):
        (folder := tmp_path / part / inner).mkdir(parents=True)
        for name in language.NEEDED[part]:
            (folder / name).write_text(name)
        archives[part] = archive = Path(shutil.make_archive(tmp_path / part, form, tmp_path / part))
        url = f"http://127.0.0.1:{server.server_port}/{archive.name}"
        monkeypatch.setitem(
            setup.SOURCES, part, setup.Download(url, hashlib.sha256(archive.read_bytes()).hexdigest())
        )
    yield archives
    server.shutdown()
    server.server_close()


def test_fetches_once(served, tmp_path):
    assert factwatch("setup").stderr.count("Fetching") == 2
    assert (tmp_path / "data/wordnet/data.noun").read_text() == "data.noun"
    assert language.lacking() == ""
    assert "Fetching" not in factwatch("setup").stderr
    assert factwatch("setup", "--force").stderr.count("Fetching") == 2


def test_takes_local_copies(served, tmp_path):
    result = factwatch("setup", "--parser", served[language.PARSER], "--wordnet", tmp_path / "wordnet")
    assert ("Fetching" in result.stderr, language.lacking()) == (False, "")


@pytest.mark.parametrize(
    ("damage", "message"), [(Path.unlink, "HTTP 404"), (lambda file: file.write_bytes(b"<html>"), "checksum")]
)
def test_a_failed_download_leaves_nothing_half_done(served, tmp_path, damage, message):
    damage(served[language.WORDNET])
    assert message in factwatch("setup", ok=False).stderr.splitlines()[-1]
    assert [path.name for path in (tmp_path / "data").iterdir()] == [language.PARSER]


def test_refuses_a_download_that_is_too_large(served, monkeypatch):
    monkeypatch.setattr(setup, "MAX_DOWNLOAD", 10)
    assert "larger than" in factwatch("setup", ok=False).stderr


def test_names_a_local_copy_that_is_something_else(served):
    assert "does not hold" in factwatch("setup", "--parser", served[language.WORDNET], ok=False).stderr
