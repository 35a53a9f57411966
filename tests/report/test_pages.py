"""The pages in Chromium."""

import threading
from datetime import date, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from akbkit import edited, needs_language
from dumpkit import dump, factwatch, ingest, page, revision
from factwatch.render.report import plots
from factwatch.render.report.trust import OUTCOMES
from factwatch_models.detectors import detectors
from factwatch_models.records import DAY, Citation, Tier
from report.kit import ORIGIN, finding, reason, record, report, said, set_base, sql, towns

pytestmark = pytest.mark.browser
PAGES = "index.html", "corrections.html", "trust.html", "mistakes.html"
HOSTILE = """</script><img src=x onerror=alert(1)>'"\\ $\\frac{ ${alert(1)} {{7*7}} <!-- &amp; ?#%😀"""


@pytest.fixture
def tab(chromium, tmp_path_factory):
    """It fails the test on an error, a dialog, or a request that leaves the report."""
    faults, home = [], (tmp_path_factory.getbasetemp().as_uri(), "http://127.0.0.1:")
    with chromium.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        yield tab
    assert faults == []


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """600 towns, the later the surer. Every third has another kind, and the even ones are in a project."""
    numbers = range(1, 601)
    due = {"kind": "overdue", "tier": Tier.DUE}
    found = [finding(id_, reason(id_, confidence=id_ / 600, **{} if id_ % 3 else due)) for id_ in numbers]
    db = towns(tmp_path_factory.mktemp("many") / "wiki.db", [f"Töwn {id_}" for id_ in numbers], found)
    sql(db, "INSERT INTO members VALUES ('category:Even', ?, '', '')", *([id_] for id_ in numbers[1::2]))
    return report(db)


def visit(tab, folder, name="index.html", view=""):
    tab.goto((folder / name).as_uri() + view)


def titles(tab):
    return tab.locator("#list tbody th > :first-child").all_text_contents()


def cells(tab, label):
    rows = tab.locator(f'[role=region][aria-label="{label}"] tbody tr')
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def test_sorting_filtering_and_paging_survive_a_reload(tab, many):
    visit(tab, many)
    expect(tab.get_by_role("status")).to_have_text("1–50 of 600")
    tab.get_by_role("button", name="Confidence").click()
    assert titles(tab)[:2] == ["Töwn 600", "Töwn 599"]
    tab.get_by_role("button", name="Article").click()
    assert titles(tab) == [f"Töwn {number}" for number in range(1, 51)]
    tab.get_by_role("button", name="Even 300").click()
    tab.get_by_label("Evidence").select_option("overdue")
    tab.get_by_role("button", name="Next").last.click()
    tab.reload()
    expect(tab.get_by_role("status")).to_have_text("51–100 of 100 that match, of 600")
    assert titles(tab) == [f"Töwn {number}" for number in range(306, 601, 6)]
    tab.get_by_label("Search").fill("59 TOWN")
    assert titles(tab) == ["Töwn 594"]
    tab.get_by_label("Search").fill("nowhere")
    tab.get_by_role("button", name="Clear the filters").click()
    expect(tab.get_by_role("status")).to_have_text("1–50 of 600")
    visit(tab, many, "index.html", "#page=999&sort=nonsense")
    expect(tab.get_by_role("status")).to_have_text("551–600 of 600")


def test_the_address_names_a_project_in_any_case_and_says_what_is_unknown(tab, many):
    visit(tab, many, "index.html", "#project=eVEN&tier=DUE")
    expect(tab.get_by_role("status")).to_have_text("1–50 of 100 that match, of 600")
    visit(tab, many, "index.html", "#project=Odd")
    expect(tab.get_by_role("alert")).to_have_text("This report has no project named “Odd”.")
    assert titles(tab) == []
    tab.get_by_role("button", name="Clear the filters").click()
    expect(tab.get_by_role("status")).to_have_text("1–50 of 600")
    expect(tab.locator("#lacking")).to_be_empty()


def test_the_address_keeps_an_open_timeline_wherever_its_row_goes(tab, many):
    visit(tab, many)
    tab.locator(".open").nth(40).click()
    title = titles(tab)[40]
    tab.reload()
    expect(tab.locator("tr:has(+ .details) th a")).to_have_text(title)
    expect(tab.locator(".values")).to_be_in_viewport()
    tab.locator(".open").nth(40).click()
    assert "open=" not in tab.url
    visit(tab, many, "index.html", "#open=fw3")
    expect(tab.locator("tr:has(+ .details) th a")).to_have_text("Töwn 3")
    visit(tab, many, "index.html", "#open=fw0")
    expect(tab.get_by_role("alert")).to_contain_text("it may have been fixed")


def test_next_is_one_key_away_after_each_page(tab, many):
    visit(tab, many)
    expect(tab.get_by_role("status")).to_have_text("1–50 of 600")
    tab.get_by_role("button", name="Next").last.press("Enter")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_have_text("101–150 of 600")
    expect(tab.locator(":focus")).to_be_in_viewport()


def test_search_finds_what_a_row_shows_however_it_is_typed(tab, tmp_path):
    outside = {
        "url": "https://data.example/wiki/Q1",
        "citation": Citation("https://census.example", "Census"),
    }
    found = [
        finding(1, reason(1, "wikidata", expected="606,340", **outside)),
        finding(2, reason(2, "aged", tier=Tier.DUE), value="1234567"),
        finding(3),
    ]
    visit(
        tab,
        report(towns(tmp_path / "wiki.db", ["St Mary’s Bay", "Bay of St Mary's", "Z"], found), "--private"),
    )
    first, second, third = "St Mary’s Bay", "Bay of St Mary's", "Z"
    for query, right in {
        "606340": [first],
        "606.340": [first],
        "606,3": [first],
        "1,234,567": [second],
        "mary's": [first, second],
        "MARY’S": [first, second],
        '"mary\'s bay"': [first],
        "“bay of”": [second],
        "2020-07-19": [first, third, second],
        '"19 July 2020"': [first, third, second],
        "2020-07-20": [],
        "due": [second],
        "wikidata": [first],
    }.items():
        tab.get_by_label("Search").fill(query)
        assert titles(tab) == right, query
    expect(tab.locator(".proposed")).to_have_text("→ 606,340")
    expect(tab.get_by_role("link", name="data.example")).to_have_attribute("href", outside["url"])
    tab.locator(".open").click()
    expect(tab.locator(".panel")).to_contain_text("census.example")


def test_the_keyboard_alone_reaches_a_timeline(tab, many):
    def tab_to(selector):
        for _ in range(25):
            tab.keyboard.press("Tab")
            if tab.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    visit(tab, many)
    tab_to(".skip")
    tab.keyboard.press("Enter")
    tab_to("#q")
    tab_to("[data-sort=page]")
    tab.keyboard.press("Enter")
    expect(tab.locator("[aria-sort=ascending]")).to_have_text("Article")
    tab_to(".open")
    tab.keyboard.press("Space")
    expect(tab.locator(".values h2")).to_have_text(["year", "population"])
    year, population = (tab.locator(".values ol").nth(index).locator("bdi") for index in (0, 1))
    expect(year).to_have_text(["2011", "[…]"])
    expect(population).to_have_text(["12,000", "[…]", "[…]"])
    marks = tab.locator(".panel .dot").evaluate_all("marks => marks.map(mark => mark.style.left)")
    assert marks == ["0%", "25%", "0%", "25%", "50%"]
    tab_to('[href="https://en.wiki.example/wiki/Special:Diff/13"]')
    tab.locator(".open").first.press("Enter")
    expect(tab.locator(".panel")).to_have_count(0)


def test_it_works_from_a_folder_of_a_web_server(tab, many):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=many.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            tab.goto(f"http://127.0.0.1:{server.server_port}/report/")
            tab.locator(".open").first.click()
            expect(tab.locator(".values")).to_contain_text("12,000")
            with tab.expect_download() as download:
                tab.get_by_role("link", name="Download CSV").click()
            assert Path(download.value.path()).read_bytes() == (many / "findings.csv").read_bytes()
            tab.get_by_role("link", name="Track record", exact=True).click()
            tab.wait_for_function(
                "document.images.length && [...document.images].every(one => one.naturalWidth)"
            )
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def record_of_four(tmp_path_factory):
    """One finding was fixed, one called wrong, one hidden, and one is open. A backtest ran past the data."""
    db = towns(tmp_path_factory.mktemp("record") / "wiki.db", "ABCD", [])
    record(db, list(map(finding, range(1, 5))), day=390)
    sql(db, "UPDATE findings SET (outcome, closed_at) = ('fixed', ?) WHERE page_id = 1", [ORIGIN + 395 * DAY])
    sql(
        db,
        "INSERT INTO dismissals VALUES (?, 'Ann', ?, 1, ?)",
        *([f"fw{2 + at}", at, ORIGIN + 398 * DAY] for at in (0, 1)),
    )
    weeks = (18_262, 10, 9, 20), (18_269, 0, 0, 0), (18_276, 10, 5, 20)
    sql(db, "INSERT INTO backtest VALUES ('or', 7, ?, ?, ?, ?)", *weeks)
    sql(db, "INSERT INTO backtest VALUES ('association', ?, 18300, 1234567, 1234567, 1234567)", [30], [365])
    sql(db, "DELETE FROM rules")
    sql(db, "INSERT INTO rules VALUES (?, 'infobox town', '', '', '', 1, 1, 1, '{}')", ["as-of"], ["prose"])
    return report(db)


def test_the_track_record_leads_with_how_often_each_kind_was_right(tab, record_of_four):
    visit(tab, record_of_four, "trust.html")
    assert tab.locator("h2").first.inner_text() == "How often each kind was right"
    right = dict(zip(detectors(), cells(tab, "Right"), strict=True))
    assert right["as-of"][2:] == ["1", "1", "50.0%"] and right["prose"][2:] == ["0", "0", "–"]
    measured = {kind: detector.measured for kind, detector in detectors().items()}
    assert right["aged"][1] == f"{measured['aged'].true} of {measured['aged'].judged}"
    assert right["prose"][1].endswith(", in a replay")
    assert right["overdue"][1] == "no audit" and "Not listed" in right["overdue"][0]
    assert cells(tab, "Outcomes") == [["as-of", "1", "2", "0", "1"]]
    assert ["".join(row[1:]) for row in cells(tab, "as-of")] == ["0004"] * 5 + ["1003"] * 3 + ["1201"] * 3
    assert cells(tab, "Rules per template") == [["infobox town", "2"]]
    assert cells(tab, "Templates by their number of rules")[:2] == [["1", "0"], ["2–3", "1"]]


def test_the_backtest_has_only_finished_windows_and_fits_a_phone(tab, record_of_four):
    visit(tab, record_of_four, "trust.html")
    assert cells(tab, "7-day windows") == [["or", "70.0%", "35.0%", "20"]]
    assert cells(tab, "30-day windows") and not cells(tab, "365-day windows")
    precision = [["2020-01-01", "90.0%"], ["2020-01-08", "–"], ["2020-01-15", "50.0%"]]
    assert cells(tab, "Precision by week") == precision
    assert [row[1] for row in cells(tab, "Recall by week")] == ["45.0%", "–", "25.0%"]
    assert_plain_and_narrow(tab, record_of_four)


@pytest.mark.parametrize("weeks", [1, 2, 7, 52, 520])
def test_a_plots_labels_are_whole_and_apart(tab, weeks):
    days = [date(2020, 12, 30) + timedelta(7 * week) for week in range(weeks + 1)]
    lines = dict.fromkeys(["correlation", "association = and = or", "learned"], [0.5] * weeks)
    stacks = dict.fromkeys(OUTCOMES, [123_456] * len(days))
    for svg in plots.weekly(days[1:], lines, "Precision", 0.85), plots.outcomes(days, stacks):
        tab.set_content(svg.decode())
        frame, *labels = tab.locator("svg, text").evaluate_all(
            "all => all.map(one => one.getBoundingClientRect())"
        )
        for one in labels:
            assert frame["left"] <= one["left"] and one["right"] <= frame["right"]
            assert frame["top"] <= one["top"] and one["bottom"] <= frame["bottom"]
        for a, b in combinations(labels, 2):
            assert any(
                min(a[to], b[to]) <= max(a[at], b[at]) for at, to in (("left", "right"), ("top", "bottom"))
            )


def assert_plain_and_narrow(tab, folder):
    tab.set_viewport_size({"width": 320, "height": 640})
    for name in PAGES:
        visit(tab, folder, name)
        for opener in tab.locator(".open, summary").all():
            opener.click()
        expect(tab.get_by_text("Loading…")).to_have_count(0)
        assert tab.locator("img[src=x]").count() == 0
        assert tab.evaluate("[...document.images].every(one => one.naturalWidth)")
        assert tab.evaluate("document.documentElement.scrollWidth") == 320, name
        assert tab.locator(".whole").evaluate_all(
            "all => all.every(one => one.scrollWidth <= one.clientWidth)"
        )


def test_hostile_text_stays_text_and_fits_a_phone(tab, tmp_path):
    long = HOSTILE + "W" * 150
    hostile = reason(
        1, HOSTILE, quotes=dict.fromkeys(["new", "expected"], said(1, long)), url=f"javascript:{long}"
    )
    found = [finding(1, hostile, field=long, value=long, template=long), finding(2)]
    db = towns(tmp_path / "wiki.db", ["A", "B"], found)
    escaped = "".join(f"&#{ord(letter)};" for letter in long)  # so that it is not read as markup
    sql(db, "UPDATE changes SET (field, new) = (?, ?) WHERE page_id = 1 AND field = 'year'", [long, escaped])
    sql(db, "UPDATE pages SET title = ? WHERE id = 1", [long])
    sql(db, "UPDATE meta SET value = ? WHERE key = 'host'", [long])
    sql(db, "INSERT INTO rules VALUES ('as-of', ?, '', '', '', 1, 1, 1, '{}')", [long])
    assert_plain_and_narrow(tab, folder := report(db, "--private"))
    visit(tab, folder)
    tab.get_by_label("Infobox", exact=True).select_option(long)
    assert titles(tab) == tab.locator("#list strong").all_text_contents() == [long]
    url = tab.locator("#list th a").get_attribute("href")
    assert unquote(url) == "https://en.wiki.example/wiki/" + long.replace(" ", "_") and "#" not in url
    tab.locator(".open").click()
    expect(tab.locator(".values")).to_contain_text(HOSTILE + "WWW")
    set_base(db, "javascript:alert(1)//wiki/")
    visit(tab, report(db))
    assert len(titles(tab)) == 2 and tab.locator("#list a").count() == 0


@needs_language
def test_corrections_are_highlighted_searched_and_linked(tab, tmp_path):
    text = "The Harwick Mill, one of 1811 in the land, was built in {} by Danish settlers."
    edited(db := tmp_path / "wiki.db", text.format(1811), text.format(1847), "Fixed an error: wrong year")
    sql(
        db,
        "UPDATE verdicts SET (old_sentence, new_sentence) = (old_sentence || ?1, new_sentence || ?1)",
        [HOSTILE],
    )
    sql(db, "UPDATE entries SET (corpus_old, corpus_new) = (1, 3)")
    assert_plain_and_narrow(tab, folder := report(db, "--private"))
    assert ["31–100", "1", "25.0%"] in cells(tab, "Chance of the mistake by numeric distance")
    assert cells(tab, "Predicates") == [["built", "1", "1", "(1.0×)"]]
    visit(tab, folder, "corrections.html")
    expect(tab.locator("#list td > bdi")).to_have_text(text.format("1811 1847") + HOSTILE)
    expect(tab.locator("#list del, #list ins")).to_have_text(["1811", "1847"])
    link = tab.get_by_role("link", name="diff")
    expect(link).to_have_attribute("href", "https://en.wiki.example/wiki/Special:Diff/102")
    tab.get_by_label("Search").fill('number "in 1847 by"')
    assert titles(tab) == ["Topic"]
    tab.get_by_label("Search").fill("swedish")
    expect(tab.get_by_text("No corrections match")).to_be_visible()
    sql(db, "UPDATE verdicts SET new_sentence = replace(new_sentence, 'Danish', 'Swedish')")
    visit(tab, report(db, "--private"), "corrections.html")
    sentences = text.format(1811), text.format(1847).replace("Danish", "Swedish")
    expect(tab.locator("#list td > bdi")).to_have_text([one + HOSTILE for one in sentences])


def test_a_sentence_links_to_its_place_and_its_section(tab, tmp_path):
    text = "Elmby is a town.\n== Plans ==\nThe new mill will open in May 2013."
    ingest(db := tmp_path / "w.db", dump(page(1, "Elmby", [revision(1, text)])))
    factwatch("report", tmp_path / "out", "--private", "--db", db)
    visit(tab, tmp_path / "out")
    assert "/wiki/Elmby#:~:text=The%20new" in tab.get_by_role("link", name="Article text").get_attribute(
        "href"
    )
    tab.click("button.open")
    edit = tab.get_by_role("link", name="Edit the section").get_attribute("href")
    assert edit.endswith("/wiki/Elmby?action=edit&section=1")
