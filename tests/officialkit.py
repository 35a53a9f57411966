"""Made-up official files in the publishers' layouts, and a stand-in for their services on loopback."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from dumpkit import SHARED, box, factwatch, rows
from loopback import QuietHandler, serving
from outsidekit import Files

REAL = SHARED / "data/official"
MINORITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
ACCOUNTS = {  # in millions
    "Revenues": {2019: 4_312, 2020: 4_651, 2021: 5_230, 2022: 5_108},
    "NetIncomeLoss": {2019: 351.002, 2020: -77, 2021: 402, 2022: 517},
    "Assets": {2019: 9_876, 2020: 9_950, 2021: 10_100, 2022: 11_234},
    "StockholdersEquity": {2019: 2_001, 2020: 2_100, 2021: 2_200, 2022: 2_345},
    MINORITY: {2019: 2_444, 2020: 2_500, 2021: 2_600, 2022: 2_789},
}
FILING = "https://www.sec.gov/Archives/edgar/data/77/000000007723000001/0000000077-23-000001-index.htm"
CITES_SEC = "<ref>[https://www.sec.gov/report.htm Annual report]</ref>"


def fact(tag, year, millions, close="12-31", filed=None, **more):
    filed = filed or year + 1
    start = {} if tag == "Assets" or "Equity" in tag else {"start": f"{year - 1}-{close}"}
    report = {"accn": f"0000000077-{filed % 100}-000001", "form": "10-K", "filed": f"{filed}-03-01"}
    return {**start, "end": f"{year}-{close}", "val": round(millions * 1e6), **report, **more}


def company(accounts=ACCOUNTS, name="ALDER MILLS INC /DE/", cik=77, close="12-31", more=()):
    """`more` are further facts, each with its tag."""
    facts = {tag: [fact(tag, *pair, close) for pair in years.items()] for tag, years in accounts.items()}
    for tag, own in more:
        facts.setdefault(tag, []).append(own)
    concepts = {tag: {"label": tag, "units": {"USD": own}} for tag, own in facts.items()}
    return json.dumps({"cik": cik, "entityName": name, "facts": {"us-gaap": concepts}})


def tickers(**ciks):
    listed = ({"cik_str": cik, "ticker": ticker, "title": f"{ticker} Corp"} for ticker, cik in ciks.items())
    return json.dumps(dict(enumerate(listed)))


def firm(lead="It is a company.", **fields):
    figures = {
        "traded_as": "{{NYSE|ALD}}",
        "revenue": "{{increase}} {{US$|4.312 billion}} (2019)",
        "net_income": "{{decrease}} US$351 million (2019)",
        "assets": "US$9.876 billion (2019)",
        "equity": "US$2.001 billion (2019)",
    }
    return box("Infobox company", **{name: text for name, text in (figures | fields).items() if text}) + lead


def estimates(*places, first=2010):
    """Each place is a code, a name, its count and its yearly estimates."""
    years = "".join(f",POPESTIMATE{first + n}" for n in range(len(places[0]) - 3))
    count = "CENSUS2010POP" if first == 2010 else f"ESTIMATESBASE{first}"
    lines = (
        f"162,09,000,{code},00000,{name},Connecticut," + ",".join(map(str, rest))
        for code, name, *rest in places
    )
    return "\n".join([f"SUMLEV,STATE,COUNTY,PLACE,COUSUB,NAME,STNAME,{count}{years}", *lines]) + "\n"


class Official(Files):
    def read(self, *contents, ok=True):
        """Gives files to `compare`. Each content has a file of its own."""
        count = len(list(self.folder.glob("*.data")))
        paths = [self.write(f"{count + n}.data", content) for n, content in enumerate(contents)]
        return factwatch("compare", "--db", self.db, "--official", *paths, ok=ok)

    def listed(self, *options):
        return [row for row in rows("stale", "--db", self.db, *options) if row["kind"] == "official"]

    def row(self, text, *contents, title="Alder Mills"):
        """The page's only row, or None."""
        self.ingest({title: text})
        self.read(*contents)
        found = self.listed()
        assert len(found) <= 1
        return found[0] if found else None


def values(row):
    """A row's patch without its references."""
    return {name: text.partition("<ref")[0] for name, text in row["patch"].items()}


class Services:
    def __init__(self):
        self.url = ""
        self.files = {}  # by path: the content, or a status
        self.requests = []  # the path with its query, and the headers

    def asked(self):
        """The paths that were asked for since the last call."""
        paths = [urlsplit(path).path for path, _ in self.requests]
        self.requests.clear()
        return paths


@contextmanager
def serve():
    services = Services()

    class Handler(QuietHandler):
        def do_GET(self):
            services.requests.append((self.path, dict(self.headers)))
            found = services.files.get(urlsplit(self.path).path, 404)
            body = b"" if isinstance(found, int) else found if isinstance(found, bytes) else found.encode()
            tag = f'"{hash(body)}"'
            is_same = self.headers.get("If-None-Match") == tag
            self.send_response(found if isinstance(found, int) else 304 if is_same else 200)
            self.send_header("ETag", tag)
            self.end_headers()
            self.wfile.write(b"" if is_same else body)

    with serving(Handler) as services.url:
        yield services


def profile_for(url):
    """Has the sources that the tests read live ask the stand-in."""
    register = {
        "address": f"{url}/CIK{{key:10}}.json",
        "tickers": f"{url}/tickers.json",
        "daily_index": f"{url}/index/",
    }
    places = {"estimates": {"address": f"{url}/sub-est{{year}}.csv"}, "count": {"address": f"{url}/count"}}
    sources = {
        "sec": {"filings": register},
        "census_places": {"tables": places},
        "undp": {"tables": {"indices": {"address": f"{url}/hdi.csv"}}},
        "world_bank_gini": {"tables": {"gini": {"address": f"{url}/gini"}}},
    }
    return {"official": {name: source | {"per_second": 1000} for name, source in sources.items()}}
