"""A stand-in for Wikibase, which is not packaged: `wbgetentities` on loopback, and builders of its JSON.

It follows Wikibase's docs/topics/json.md, and GetEntities.php and ResultBuilder.php in repo/includes/Api.
"""

import json
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from loopback import QuietHandler, serving

LONG_AGO = "2021-01-01T00:00:00Z"
MAX_VALUES = 50  # of one parameter, for a client that is not a logged-in bot
_INFO = ("pageid", "ns", "title", "lastrevid", "modified")
_DEFAULT_PROPS = "info|sitelinks|aliases|labels|descriptions|claims|datatype"


def snak(value):
    """Of an item's id, a date such as "2019-12", a URL, a number or a (number, unit). None is unknown."""
    if value is None:
        return {"snaktype": "somevalue"}
    if isinstance(value, dict):
        kind, data = "monolingualtext", value
    elif not isinstance(value, str):
        amount, unit = value if isinstance(value, tuple) else (value, "")
        kind = "quantity"
        data = {"amount": f"{amount:+}", "unit": f"http://www.wikidata.org/entity/{unit}" if unit else "1"}
    elif value[0] == "Q":
        kind, data = "wikibase-entityid", {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    elif value[0].isdigit():
        known = value.count("-")
        kind, data = "time", {"time": f"+{value}{'-00' * (2 - known)}T00:00:00Z", "precision": 9 + known}
    else:
        kind, data = "string", value
    return {"snaktype": "value", "datavalue": {"type": kind, "value": data}}


def _snaks(values):
    return {property_: [snak(value) | {"property": property_}] for property_, value in values.items()}


def statement(value, rank="normal", cites=None, **qualifiers):
    found = {"type": "statement", "rank": rank, "mainsnak": snak(value)}
    if qualifiers:
        found["qualifiers"] = _snaks(qualifiers)
    return found | ({"references": [{"snaks": _snaks(cites)}]} if cites else {})


def item(number, label="", modified=LONG_AGO, revision=1, **parts):
    """`parts` are statements by property, and titles by wiki."""
    return {
        "type": "item",
        "id": f"Q{number}",
        "labels": {"en": {"language": "en", "value": label}} if label else {},
        "claims": {key: part for key, part in parts.items() if key[0] == "P"},
        "sitelinks": {
            key: {"site": key, "title": part, "badges": []} for key, part in parts.items() if key[0] != "P"
        },
        **dict(zip(_INFO, (number, 0, f"Q{number}", revision, modified), strict=True)),
    }


def named(dbname):
    """Settings that give a test wiki the name under which sitelinks know it."""
    hook = f"function ( $module, &$info ) {{ $info['wikiid'] = '{dbname}'; }}"
    return f"$wgHooks['APIQuerySiteInfoGeneralInfo'][] = {hook};"


class Wikibase:
    def __init__(self):
        self.api = ""
        self.items, self.redirects = {}, {}
        self.requests = []  # the parameters and headers of each
        self.room = None  # how many whole items fit in a reply, as $wgAPIMaxResultSize decides
        self.fault = None  # a status and a body to answer with

    def put(self, *items):
        """As an edit does, it gives an item that is there a new revision."""
        for one in items:
            revision = self.items[one["id"]]["lastrevid"] + 1 if one["id"] in self.items else 1
            self.items[one["id"]] = {"modified": LONG_AGO} | one | {"lastrevid": revision}

    def _shown(self, entity, lists):
        props = lists.get("props", _DEFAULT_PROPS.split("|"))
        keys = {"type", "id", *props, *(_INFO if "info" in props else ())}
        shown = {key: value for key, value in entity.items() if key in keys}
        for key, chosen in (("sitelinks", lists.get("sitefilter")), ("labels", lists.get("languages"))):
            if chosen and key in shown:
                shown[key] = {name: value for name, value in shown[key].items() if name in chosen}
        return shown

    def answer(self, form):
        def error(code):
            return {"error": {"code": code, "info": code}}

        lists = {
            key: value[1:].split("\x1f") if value[:1] == "\x1f" else value.split("|")
            for key, value in form.items()
        }
        if form.get("action") != "wbgetentities":
            return error("badvalue")
        if any(len(values) > MAX_VALUES for values in lists.values()):
            return error("toomanyvalues")
        if "ids" not in form and not (form.get("sites") and form.get("titles")):
            return error("param-missing")
        ids, entities, site = lists.get("ids", []), {}, form.get("sites")
        linked = {
            one["sitelinks"][site]["title"]: id_
            for id_, one in self.items.items()
            if site in one["sitelinks"]
        }
        for title in lists.get("titles", ()):
            if title in linked:
                ids.append(linked[title])
            else:
                entities[str(-1 - len(entities))] = {"site": site, "title": title, "missing": ""}
        room = self.room if "claims" in form.get("props", _DEFAULT_PROPS) else None
        for id_ in ids[:room]:
            target = self.redirects.get(id_, id_)
            entities[id_] = (
                self._shown(self.items[target], lists) if target in self.items else {"id": id_, "missing": ""}
            )
            if target != id_:
                entities[id_]["redirects"] = {"from": id_, "to": target}
        return {"entities": entities, "success": 1}


@contextmanager
def serve():
    wikibase = Wikibase()

    class Handler(QuietHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            form = dict(parse_qsl(f"{urlsplit(self.path).query}&{body}"))
            wikibase.requests.append((form, dict(self.headers)))
            status, text = wikibase.fault or (200, json.dumps(wikibase.answer(form)))
            self.send_response(status)
            self.send_header("Content-Type", "application/json" if text[:1] == "{" else "text/html")
            self.end_headers()
            self.wfile.write(text.encode())

        do_POST = do_GET

    with serving(Handler) as url:
        wikibase.api = f"{url}/w/api.php"
        yield wikibase
