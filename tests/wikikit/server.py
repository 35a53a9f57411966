"""Installs and serves the MediaWiki that `make test` unpacks."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
CODE = ROOT / ".mediawiki/1.43/usr/share/mediawiki"
PASSWORD = "a-long-test-password"
BOT, BOT_PASSWORD = "TestBot", "0123456789abcdefghijklmnopqrstuv"
GRANTS = "basic,highvolume,editpage,createeditmovepage,editmyoptions"
PEOPLE = ("Ann", "Ben", "Cat", "Newbie")

_SETTINGS = """
$wgCacheDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf['store'] = 'array';
$wgLocalisationCacheConf['storeDirectory'] = $wgCacheDirectory;
$wgUploadDirectory = __DIR__ . '/images';
$wgMainCacheType = $wgMessageCacheType = $wgParserCacheType = CACHE_NONE;
$wgSessionCacheType = CACHE_DB;
$wgDebugLogFile = $wgDBerrorLog = '';
$wgDebugLogGroups = [];
$wgEnableEmail = $wgPingback = $wgPasswordAttemptThrottle = $wgUseInstantCommons = false;
$wgRateLimits = [];
$wgPasswordConfig['pbkdf2']['cost'] = '1';
$wgAllowUserJs = true;
$wgJobRunRate = 0;
$wgDefaultSkin = 'vector-2022';
$wgGroupPermissions['sysop']['deleterevision'] = true;
$wgGroupPermissions['sysop']['suppressrevision'] = true;
$wgExtensionDirectory = "$IP/extensions-core";
wfLoadExtensions( [ 'Cite', 'ParserFunctions', 'SpamBlacklist', 'TemplateData' ] );
$wgBlacklistSettings = [ 'spam' => [ 'files' => [ __DIR__ . '/spam.txt' ] ] ];
// Readers of English Wikipedia get Parsoid's HTML.
$wgHooks['ArticleParserOptions'][] = static fn ( $article, $options ) => $options->setUseParsoid();
eval( file_get_contents( __DIR__ . '/extra.txt' ) );
"""


def lacking():
    return "" if CODE.is_dir() and shutil.which("php") else "MediaWiki is missing; run `make mediawiki`"


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as probe:
        return probe.getsockname()[1]


class Server:
    clock = settings = ""  # PHP

    def __init__(self, folder, language):
        self.folder, self.language, self.port = folder, language, free_port()
        self.api = f"http://127.0.0.1:{self.port}/api.php"
        self.env = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintenance(self, script, *args):
        """Runs one of MediaWiki's scripts, and returns what it printed."""
        command = ["php", CODE / "maintenance/run.php", script, *map(str, args)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install(self):
        options = {
            "dbtype": "sqlite",
            "dbpath": self.folder / "data",
            "confpath": self.folder,
            "server": f"http://127.0.0.1:{self.port}",
            "lang": self.language,
            "skins": "Vector,MinervaNeue",
            "pass": PASSWORD,
        }
        given = (f"--{name}={value}" for name, value in options.items())
        self.maintenance("install", *given, "--scriptpath", "", "Test Wiki", "Admin")
        with (self.folder / "LocalSettings.php").open("a") as file:
            file.write(_SETTINGS)
        (self.folder / "spam.txt").write_text("spam\\.example\n")
        self.configure("")
        self.sql("DELETE FROM interwiki")
        for name in PEOPLE:
            self.maintenance("createAndPromote", name, PASSWORD)
        self.maintenance("createAndPromote", "--bot", BOT, PASSWORD)
        self.maintenance("createBotPassword", "--appid", "factwatch", "--grants", GRANTS, BOT, BOT_PASSWORD)
        self.sql(
            "UPDATE user SET user_editcount = 900, user_registration = ? WHERE user_name != 'Newbie'",
            "20200101000000",
        )
        self.keep("empty")

    def configure(self, php):
        """Further settings, in force from the next request. They replace earlier ones, but for the clock."""
        self.settings = php
        (self.folder / "extra.txt").write_text(self.clock + php)

    def sql(self, query, *parameters, database="my_wiki"):
        with closing(sqlite3.connect(self.folder / f"data/{database}.sqlite", timeout=30)) as db, db:
            return db.execute(query, parameters).fetchall()

    def _copy(self, source, target):
        """Through SQLite, since PHP may still be finishing a request."""
        target.mkdir(exist_ok=True)
        for path in source.glob("*.sqlite"):
            with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(target / path.name)) as new:
                old.backup(new)

    def keep(self, name):
        self._copy(self.folder / "data", self.folder / name)

    def restore(self, name):
        self.clock = ""
        self.configure("")
        self._copy(self.folder / name, self.folder / "data")

    def load(self, xml):
        """Backdated history, which the API cannot make."""
        (path := self.folder / "import.xml").write_text(xml, encoding="utf-8")
        self.maintenance("importDump", "--quiet", "--username-prefix", "", path)


@contextmanager
def serve(language="en"):
    """A new wiki on a port of its own. Several can run at once."""
    with ExitStack() as stack:
        memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
        folder = stack.enter_context(TemporaryDirectory(prefix="mediawiki-", dir=memory))
        server = Server(Path(folder), language)
        server.install()
        command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{server.port}", "-t", CODE]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = stack.enter_context(subprocess.Popen(command, env=server.env, **quiet))
        stack.callback(process.send_signal, signal.SIGTERM)
        for _ in range(200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", server.port)):
                break
            time.sleep(0.05)
        yield server
