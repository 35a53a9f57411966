import pytest

from akbkit import history, mined, needs_language
from dumpkit import dump, page, revision
from factwatch.errors import FactwatchError
from factwatch.wiki import search

pytestmark = [pytest.mark.wiki, needs_language]

WRONG, RIGHT = (f"[[Elmby Bridge]] was opened in {year}." for year in (1931, 1934))
PAGES = {
    "Elmby Bridge": RIGHT,
    "Elmby": f"It rains a lot. {RIGHT}",
    "Bridges": "In 1934, Elmby Bridge was inaugurated.",
    "Roads": WRONG,
    "Fires": "Elmby Bridge is long. A mill burned in 1934.",
}


@pytest.fixture
def api(wiki, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    wiki.server.load(
        dump(*(page(at, title, [revision(at, text)]) for at, (title, text) in enumerate(PAGES.items(), 1)))
    )
    wiki.server.maintenance("rebuildtextindex")
    return f"http://127.0.0.1:{wiki.server.port}/api.php"


def test_hits_from_a_real_search(api, tmp_path):
    options = "--search", api, "--contact", "User:Åsa"
    [row] = mined(tmp_path / "w.db", history(1, "Elmby Bridge", WRONG, RIGHT), options=options)
    assert (row["old_hits"], row["new_hits"]) == (1, 2)


def test_nothing_found_and_a_wrong_address(api):
    assert search.searcher(api, "User:Ann")('"Nowhere" "1066"') == []
    with pytest.raises(FactwatchError, match="not a reply of the API"):
        search.searcher(api.replace("api.php", "w/api.php"), "User:Ann")('"Elmby"')


def test_a_refused_search_is_an_error_and_not_no_hits(api, wiki):
    wiki.server.configure("$wgGroupPermissions['*']['read'] = false;")
    with pytest.raises(FactwatchError, match="only with an account"):
        search.searcher(api, "User:Ann")('"Elmby"')
