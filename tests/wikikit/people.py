"""People who edit the test wiki through its API."""

from functools import cache

import requests

from .server import BOT, PASSWORD


class Person:
    """Without a name, a reader who is not logged in."""

    def __init__(self, url, name=""):
        self.api, self.session, self.token = f"{url}/api.php", requests.Session(), "+\\"
        self.session.trust_env = False
        if name:
            token = self.query(meta="tokens", type="login")["tokens"]["logintoken"]
            form = {"username": name, "password": PASSWORD, "logintoken": token, "loginreturnurl": url}
            assert self.call("clientlogin", **form)["clientlogin"]["status"] == "PASS"
            self.token = self.query(meta="tokens")["tokens"]["csrftoken"]

    def call(self, action, **parameters):
        form = {"action": action, "format": "json", "formatversion": 2, **parameters}
        reply = self.session.post(self.api, data=form).json()
        assert "error" not in reply, reply
        return reply

    def query(self, **parameters):
        return self.call("query", **parameters)["query"]

    def do(self, action, **parameters):
        return self.call(action, token=self.token, **parameters)[action]

    def edit(self, title, text=None, **parameters):
        return self.do("edit", title=title, text=text, **parameters)["newrevid"]

    def append(self, title, text):
        return self.edit(title, appendtext=text)

    def move(self, old, new, **parameters):
        self.do("move", **{"from": old, "to": new}, **parameters)

    def hide(self, *revisions, what="content", **parameters):
        self.do("revisiondelete", type="revision", ids="|".join(map(str, revisions)), hide=what, **parameters)


class TestWiki:
    __test__ = False

    def __init__(self, server):
        self.server, self.url = server, f"http://127.0.0.1:{server.port}"
        self.person = cache(lambda name="": Person(self.url, name))
        self.ahead = 0  # seconds

    ann = property(lambda self: self.person("Ann"))
    admin = property(lambda self: self.person("Admin"))

    def wait(self, hours):
        """Put the wiki's clock forward, which is the one that the bot goes by."""
        self.ahead += round(hours * 3600)
        clock = r"\Wikimedia\Timestamp\ConvertibleTimestamp"
        self.server.clock = f"{clock}::setFakeTime( fn () => time() + {self.ahead} );"
        self.server.configure(self.server.settings)

    def history(self, title, limit="max"):
        """Newest first."""
        parts = {"rvprop": "ids|timestamp|user|comment|flags|content", "rvslots": "main", "rvlimit": limit}
        [page] = self.person().query(titles=title, prop="revisions", **parts)["pages"]
        return page.get("revisions", [])

    def text(self, title):
        return next((one["slots"]["main"]["content"] for one in self.history(title, 1)), None)

    def replace(self, title, old, new, by="Ann"):
        text = self.text(title)
        assert old in text
        return self.person(by).edit(title, text.replace(old, new))

    def parse(self, title):
        return self.person().call("parse", page=title)["parse"]

    def bot_edits(self):
        """The titles, oldest first."""
        edits = self.person().query(list="usercontribs", ucuser=BOT, ucdir="newer", uclimit="max")
        return [edit["title"] for edit in edits["usercontribs"]]
