"""Official sources read live from stand-ins, through to lists and notices."""

import time

import pytest
import yaml

import officialkit
from dumpkit import box, needs_shared, rows
from factwatch.config import Config
from factwatch.render import notice
from factwatch_models.records import day, year_of
from officialkit import ACCOUNTS, CITES_SEC, FILING, REAL, company, estimates, fact, firm, tickers
from outsidekit import articles
from wikikit.bot import IGNORE, LIST
from wikikit.browser import install, logged_in, visit
from wikikit.towns import MARKS

pytestmark = pytest.mark.wiki
IN_SCOPE, FACTS, TALK = "\n[[Category:Towns]]", "/CIK0000000077.json", "Talk:Alder Mills"
WEEK, THIS_YEAR = 7 * 24, year_of(int(time.time()))
PLACE = box("Infobox settlement", population_total="19,249", population_as_of=2010, blank_info="09-01150")


@pytest.fixture
def services(bot, monkeypatch):
    monkeypatch.delenv("CENSUS_API_KEY", raising=False)
    with officialkit.serve() as running:
        profile = officialkit.profile_for(running.url)
        (bot.folder / "profile.yaml").write_text(yaml.safe_dump(profile))
        bot.configure(profile="profile.yaml", compare={"official": list(profile["official"])})
        running.files |= {"/tickers.json": tickers(ALD=77, NEW=78), FACTS: company()}
        yield running


def run(bot, wiki, hours=25):
    """New findings wait for a day."""
    wiki.wait(hours)
    return bot.run().output


def test_a_fix_goes_on_the_list_the_talk_page_and_the_marks_and_is_resolved_when_saved(bot, wiki, services):
    bot.allow_notices()
    bot.configure(marks=True, mark_pages=1)
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    run(bot, wiki)
    assert all(
        "5.108 billion" in wiki.text(title) and FILING in wiki.text(title) for title in (LIST, TALK, MARKS)
    )
    assert "wiki is not a source" not in wiki.text(LIST) and '"fix": {' in wiki.text(MARKS)
    assert all("operator@example.org" in headers["User-Agent"] for _, headers in services.requests)
    before = wiki.text(TALK)
    run(bot, wiki, WEEK)
    assert wiki.text(TALK) == before
    wiki.ann.edit("Alder Mills", bot("fix", "Alder Mills").stdout)
    run(bot, wiki)
    assert notice.verdict_on(wiki.text(TALK)) == "resolved" and "access-date" in wiki.text("Alder Mills")


def test_a_company_is_fetched_only_if_it_can_be_behind_and_again_only_after_a_new_report(bot, wiki, services):
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    wiki.ann.edit("New Mills", firm(traded_as="{{NYSE|NEW}}").replace("2019", str(THIS_YEAR + 1)) + IN_SCOPE)
    run(bot, wiki)
    assert services.asked() == ["/tickers.json", FACTS]
    run(bot, wiki)
    assert services.asked() == ["/index/index.json"]
    name = f"master.{day(int(time.time()) + wiki.ahead).replace('-', '')}.idx"
    services.files |= {
        "/index/index.json": f'{{"name": "{name}"}}',
        f"/index/{name}": "CIK|Company Name|Form Type|Date Filed|File Name\n77|ALDER|10-K|20240301|a.txt\n",
        FACTS: company({tag: years | {2023: 6_001} for tag, years in ACCOUNTS.items()}),
    }
    run(bot, wiki)
    assert services.asked() == ["/index/index.json", f"/index/{name}", FACTS] and "6.001" in wiki.text(LIST)
    run(bot, wiki)
    assert services.asked() == ["/index/index.json"]


def test_what_is_past_the_budget_waits_for_the_next_run(bot, wiki, services):
    bot.configure(compare={"official": ["sec"], "official_requests": 1})
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    assert "left for the next run: 1" in run(bot, wiki) and services.asked() == ["/tickers.json"]


def test_a_source_that_needs_an_email_address_is_skipped_without_one(bot, wiki, services):
    bot.configure(contact="User:Operator")
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    assert "sec is skipped: it asks for an email address" in run(bot, wiki) and not services.asked()


@pytest.mark.parametrize("reply", [503, 403, "<html>Moved</html>", "a,b\n1,2\n", ""])
def test_a_source_that_fails_closes_nothing_and_is_asked_again(bot, wiki, services, reply):
    table = "iso3,country,hdi_2018,hdi_2022\nPER,Peru,0.771,0.762\n"
    wiki.ann.edit("Peru", box("Infobox country", HDI="0.771", HDI_year=2018) + IN_SCOPE)
    services.files["/hdi.csv"] = table
    run(bot, wiki)
    services.files["/hdi.csv"] = reply
    assert "undp cannot be read" in run(bot, wiki, 5 * WEEK) and "0.762" in wiki.text(LIST)
    services.files["/hdi.csv"] = table
    services.asked()
    assert "Warning" not in run(bot, wiki) and "If-None-Match" in services.requests[0][1]


def test_a_vintage_is_fetched_once_and_a_key_stays_secret(bot, wiki, services, monkeypatch):
    wiki.ann.edit("Alder, Connecticut", PLACE + IN_SCOPE)
    newest, older = (f"/sub-est{THIS_YEAR - back}.csv" for back in (1, 2))
    services.files |= {older: estimates(("01150", "Alder city", 19_249, 19_275, 18_654)), "/count": "<html>"}
    assert "needs a key in the variable CENSUS_API_KEY" in run(bot, wiki, 0.1)
    assert services.asked() == [newest, older]
    monkeypatch.setenv("CENSUS_API_KEY", "hushhush")
    output = run(bot, wiki)
    assert [path for path, _ in services.requests] == ["/count?key=hushhush"] and "web page" in output
    assert "hushhush" not in output and b"hushhush" not in bot.db.read_bytes() and "18,654" in wiki.text(LIST)


@needs_shared
def test_the_publishers_real_files_are_read_live(bot, wiki, services):
    for path, name in ("/hdi.csv", "HDR*"), ("/gini", "API_SI*"):
        services.files[path] = next(REAL.glob(f"countries/{name}")).read_bytes()
    fields = {
        "HDI": "0.763",
        "HDI_year": 2018,
        "HDI_ref": "<ref>UNDP</ref>",
        "Gini": "43.3",
        "Gini_year": 2017,
    }
    wiki.ann.edit("Peru", box("Infobox country", **fields) + IN_SCOPE)
    run(bot, wiki)
    assert {row["expected"] for row in rows("stale")} == {"0.762", "43.8"}


def test_a_due_row_links_its_source_once_that_has_settled(bot, wiki):
    bot.configure(settle_hours=24)
    wiki.ann.edit(
        "Alder Mills", firm(revenue="US$4 billion (2010)<ref>[https://mills.example/a A]</ref>") + IN_SCOPE
    )
    run(bot, wiki)
    assert "[https://mills.example/a its source at mills.example]" in wiki.text(LIST)
    wiki.replace("Alder Mills", "mills.example", "crook.example")
    run(bot, wiki, 1)
    assert "crook" not in wiki.text(LIST) and "Alder Mills" in bot.listed()


@pytest.mark.parametrize(("wiki_name", "is_on"), [("en", True), ("de", False), ("wikivoyage:en", False)])
def test_they_are_read_by_default_on_english_wikipedia_alone(wiki_name, is_on):
    assert Config(wiki=wiki_name, contact="User:A").official_sources is is_on


@pytest.mark.parametrize(
    "typed", ["5.108 billion}} (2022)", "5.108 million}} (2022)", "4.312 billion}} (2022)"]
)
def test_a_notice_stays_open_until_the_whole_group_is_right(bot, wiki, services, typed):
    bot.allow_notices()
    wiki.ann.edit("Alder Mills", firm(footnotes=CITES_SEC) + IN_SCOPE)
    run(bot, wiki)
    wiki.replace("Alder Mills", "4.312 billion}} (2019)", typed)
    for _ in range(2):
        run(bot, wiki)
    assert notice.verdict_on(wiki.text(TALK)) is None and FILING in wiki.text(TALK)
    assert "11.234 billion" in wiki.text(LIST) and "Fixed since" not in wiki.text(LIST)


def test_any_field_of_a_group_names_its_row_and_a_reply_names_none(bot, wiki, services):
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    run(bot, wiki)
    wiki.ann.append(IGNORE, "\n*: [[Alder Mills]] revenue is still needed though")
    run(bot, wiki)
    assert FILING in wiki.text(LIST)
    wiki.ann.append(IGNORE, "\n* [[Alder Mills]] equity wrong")
    run(bot, wiki)
    assert FILING not in wiki.text(LIST)


def test_a_report_whose_figures_come_late_is_asked_for_until_they_do(bot, wiki, services):
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    run(bot, wiki)
    today = day(int(time.time()) + wiki.ahead)
    name, header = f"master.{today.replace('-', '')}.idx", "CIK|Company Name|Form Type|Date Filed|File Name"
    services.files |= {"/index/index.json": name, f"/index/{name}": f"{header}\n77|A|10-K|20240301|a.txt\n"}
    run(bot, wiki)
    late = [(tag, fact(tag, 2023, 6_001) | {"filed": today}) for tag in ACCOUNTS]
    services.files[FACTS] = company(more=late)
    services.asked()
    run(bot, wiki)
    assert FACTS not in services.asked()
    run(bot, wiki)
    assert FACTS in services.asked() and "6.001" in wiki.text(LIST)
    assert "no list of filings since" in run(bot, wiki, 3 * WEEK) and FACTS not in services.asked()


def test_a_company_that_fails_blocks_no_other(bot, wiki, services):
    services.files["/CIK0000000078.json"] = 500
    wiki.ann.edit("New Mills", firm(traded_as="{{NYSE|NEW}}") + IN_SCOPE)
    wiki.ann.edit("Alder Mills", firm() + IN_SCOPE)
    assert "CIK0000000078.json answered HTTP 500" in run(bot, wiki) and FILING in wiki.text(LIST)


def test_a_link_that_the_wiki_refuses_goes_and_its_row_stays(bot, wiki):
    cited = "US$4 billion (2010)<ref>[https://spam.example/a A]</ref>"
    wiki.server.load(articles({"Alder Mills": firm(revenue=cited) + IN_SCOPE}))
    run(bot, wiki)
    assert bot.listed() == ["Alder Mills"] and "spam.example" not in wiki.text(LIST)
    assert "Edits: 0" in run(bot, wiki)


@pytest.mark.browser
def test_one_click_makes_the_whole_groups_edit(bot, wiki, services, chromium):
    bot.configure(marks=True, mark_pages=1)
    wiki.ann.edit("Alder Mills", firm(footnotes=CITES_SEC, num_employees="900 (2019)") + IN_SCOPE)
    install(wiki)
    run(bot, wiki)
    with logged_in(chromium, wiki.ann) as tab:
        visit(tab, wiki, LIST)
        with tab.expect_navigation():
            tab.get_by_role("button", name="fix").click()
        assert tab.input_value("#wpTextbox1").strip() == bot("fix", "Alder Mills").stdout.strip()
