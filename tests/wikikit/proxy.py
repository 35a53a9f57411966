"""Stands between the bot and the wiki, to count its requests and to make the network misbehave."""

import json
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

_OWN_HEADERS = ("content-length", "transfer-encoding", "connection")


class Reply(NamedTuple):
    status: int
    headers: list
    body: bytes
    missing: int = 0  # bytes that are promised and never sent


class Seen(NamedTuple):
    time: float
    parameters: dict
    headers: dict
    method: str


def json_reply(content, status=200):
    return Reply(status, [("Content-Type", "application/json")], json.dumps(content).encode())


class Proxy(ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.seen, self.hooks = port, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def on(self, hook, times=1, **matching):
        """`hook(forward)` answers the next such requests; it may return None to drop the connection."""
        self.hooks += [(matching, hook)] * times

    def sent(self, **matching):
        return [one for one in self.seen if matching.items() <= one.parameters.items()]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        parameters = dict(parse_qsl(urlsplit(self.path).query + "&" + body.decode(errors="replace"), True))
        self.server.seen.append(Seen(time.monotonic(), parameters, dict(self.headers), self.command))

        def forward():
            with closing(HTTPConnection("127.0.0.1", self.server.target)) as connection:
                connection.request(self.command, self.path, body, dict(self.headers))
                response = connection.getresponse()
                return Reply(response.status, response.getheaders(), response.read())

        hook = next((one for one in self.server.hooks if one[0].items() <= parameters.items()), None)
        if hook:
            self.server.hooks.remove(hook)
        if reply := hook[1](forward) if hook else forward():
            with suppress(ConnectionError):
                self.send_response_only(reply.status)
                for name, value in reply.headers:
                    if name.lower() not in _OWN_HEADERS:
                        self.send_header(name, value)
                self.send_header("Content-Length", len(reply.body) + reply.missing)
                self.end_headers()
                self.wfile.write(reply.body)

    do_POST = do_GET


@contextmanager
def proxy(port):
    with Proxy(port) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
