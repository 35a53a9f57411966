"""`download`, against a loopback server with the layout of dumps.wikimedia.org."""

import hashlib
import random
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from dumpkit import factwatch

pytestmark = pytest.mark.slow

SIZE = 300_000


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, Path(self.translate_path(self.path))
        server.agents.add(self.headers["User-Agent"])
        if ".xml." not in path.name or not path.exists():
            return super().do_GET()
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.ranges else 0
        server.starts.append(start)
        body = path.read_bytes()[start:]
        self.send_response(206 if server.ranges else 200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body[: server.cuts.pop(0)] if server.cuts else body)
        return None

    def log_message(self, *args):
        pass


def edition(root, date, compression="7z", finished=True, content="history"):
    folder = root / f"other/mediawiki_content_{content}/vepwiki" / date / "xml" / compression
    folder.mkdir(parents=True)
    suffix = compression.replace("bzip2", "bz2")
    files = {
        f"vepwiki-{date}-{pages}.xml.{suffix}": random.Random(pages).randbytes(SIZE)
        for pages in ("p1p9", "p10r5r2")
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    if finished:
        sums = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
        (folder / "SHA256SUMS").write_text("".join(sums))
    return [folder / name for name in files]


@pytest.fixture
def server(tmp_path):
    root = tmp_path / "server"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        server.root, server.ranges, server.cuts, server.starts, server.agents = root, True, [], [], set()
        edition(root, "2026-10-01")
        server.files = edition(root, "2026-11-01")
        edition(root, "2026-12-01", finished=False)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def download(server, wiki="vep", ok=True):
    where = "--dir", server.root.with_name("dumps"), "--mount", server.root.with_name("mount")
    mirror = f"http://127.0.0.1:{server.server_port}"
    return factwatch("download", wiki, *where, "--mirror", mirror, "--contact", "op@example.org", ok=ok)


def contents(paths):
    return {Path(path).name: Path(path).read_bytes() for path in paths}


def test_the_newest_finished_edition_is_fetched_once(server):
    assert contents(download(server).stdout.split()) == contents(server.files)
    assert contents(download(server, "VEPwiki").stdout.split()) == contents(server.files)
    assert server.starts == [0, 0]
    assert all("(op@example.org)" in agent for agent in server.agents)


def test_a_newer_edition_in_bzip2_beats_an_older_one_in_7z(server):
    newer = edition(server.root, "2026-12-01", "bzip2")
    assert contents(download(server).stdout.split()) == contents(newer)


@pytest.mark.parametrize("ranges", [True, False])
def test_a_broken_transfer_is_resumed(server, ranges):
    server.ranges, server.cuts = ranges, [100_000, 100_000]
    assert contents(download(server).stdout.split()) == contents(server.files)
    assert (server.starts[2] > server.starts[1] > 0) == ranges


def test_a_transfer_that_keeps_breaking_is_resumed_by_the_next_run(server):
    server.cuts = [100_000, 0, 0, 0]
    assert "again to resume" in download(server, ok=False).stderr
    assert not list(server.root.with_name("dumps").glob("vep*"))
    assert contents(download(server).stdout.split()) == contents(server.files)
    assert server.starts[4] > 0


def test_a_file_with_the_wrong_checksum_is_not_kept(server):
    server.files[0].write_bytes(bytes(SIZE))
    assert "checksum" in download(server, ok=False).stderr
    assert not list(server.root.with_name("dumps").iterdir())


def test_free_space_is_checked_before_any_transfer(server, monkeypatch):
    usage = shutil.disk_usage(server.root)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=SIZE + 1))
    assert "free" in download(server, ok=False).stderr
    assert server.starts == []


def test_a_whole_mounted_copy_is_used_and_a_broken_one_is_not(server):
    mounted = edition(server.root.with_name("mount"), "2026-11-01")
    assert download(server).stdout.split() == list(map(str, mounted))
    assert not server.agents
    mounted[1].unlink()
    assert contents(download(server).stdout.split()) == contents(server.files)


def test_a_name_in_the_checksums_cannot_leave_the_folder(server):
    server.files[0].with_name("SHA256SUMS").write_text("0" * 64 + "  ../../x.xml.7z\n")
    assert "plain file names" in download(server, ok=False).stderr


def test_an_unknown_wiki_is_named(server):
    assert "no complete history dump of xxwiki" in download(server, "xx", ok=False).stderr


def test_current_revisions_come_from_their_own_folder_with_the_configs_contact(server, tmp_path, monkeypatch):
    files = edition(server.root, "2026-12-01", "bzip2", content="current")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "factwatch.yaml").write_text("wiki: vep\ncontact: User:Ann\n")
    places = "--mirror", f"http://127.0.0.1:{server.server_port}", "--mount", "none"
    printed = factwatch("download", "vep", "--current", *places).stdout.split()
    assert [Path(one).read_bytes() for one in printed] == [file.read_bytes() for file in files]
    assert [Path(one).name for one in printed] == [file.name for file in files]
    assert all("([[User:Ann]])" in agent for agent in server.agents)
