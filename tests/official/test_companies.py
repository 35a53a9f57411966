"""Companies and their filings, from a dump to a row."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import dump, factwatch, ingest, page, revision, rows, tables
from factwatch_models.fixes.new_figure import as_rounded_as
from factwatch_models.wikitext.values import Quantity
from officialkit import ACCOUNTS, CITES_SEC, FILING, company, fact, firm, tickers, values
from wikikit.wikibase import item, snak

LISTED = tickers(ALD=77)
NEWEST = {
    "revenue": "{{decrease}} {{US$|5.108 billion}} (2022)",
    "net_income": "{{increase}} US$517 million (2022)",
    "assets": "US$11.234 billion (2022)",
    "equity": "US$2.345 billion (2022)",
}


def test_one_row_updates_the_group_with_arrows_from_the_year_before_and_one_citation(files):
    row = files.row(firm(), company())
    assert (row["field"], row["tier"], row["expected"]) == ("revenue", "stale", "5.108 billion USD")
    assert values(row) == NEWEST and row["citation"] == row["source"] == FILING
    title = "Alder Mills Inc Annual Report (Form 10-K) for the fiscal year ended December 31, 2022"
    assert row["diff"].count(title) == 1 and row["diff"].count('<ref name="sec" />') == 3
    assert len(rows("stale", "--db", files.db)) == 1, "the other figures are not due beside it"


def test_the_saved_fix_closes_the_finding_and_opens_none(files):
    files.row(firm(), company())
    fixed = factwatch("fix", "Alder Mills", "--db", files.db).stdout
    later = (
        page(1, "Alder Mills", [revision(500, fixed, day=1200)]),
        page(9, "Day", [revision(501, "A", day=1210)]),
    )
    ingest(files.db, dump(*later))
    assert not rows("stale", "--db", files.db)
    assert sum("fixed" in row for row in tables(files.db, ["findings"])["findings"]) >= 1


MEASURES = {
    "with minorities": ({"equity": "US$2.444 billion (2019)"}, {"equity": "US$2.789 billion (2022)"}),
    "cut, not rounded": ({"assets": "US$9.87 billion (2019)"}, {"assets": "US$11.23 billion (2022)"}),
    "few digits": ({"assets": "US$10 billion (2019)"}, {"assets": "US$11.2 billion (2022)"}),
    "another year": ({"assets": "US$9.95 billion (2020)"}, {"assets": "US$11.23 billion (2022)"}),
    "no year": ({"assets": "US$9.876 billion"}, {"assets": "US$11.234 billion (2022)"}),
    "a loss": ({"net_income": "−US$77 million (2020)"}, {"net_income": "US$517 million (2022)"}),
    "a day": (
        {"assets": "$9.876 billion (December 31, 2019)"},
        {"assets": "$11.234 billion (December 31, 2022)"},
    ),
    "no measure gives it": ({"equity": "US$3.333 billion (2019)"}, {"equity": None}),
    "a quarter": ({"assets": "US$9.9 billion (June 2019)"}, {"assets": None}),
    "euros": ({"equity": "€2.001 billion (2019)"}, {"equity": None}),
    "already new": ({"equity": "US$2.345 billion (2022)"}, {"equity": None}),
}


@pytest.mark.parametrize(("fields", "changed"), MEASURES.values(), ids=MEASURES)
def test_each_field_keeps_its_measure_and_its_style(files, fields, changed):
    assert values(files.row(firm(**fields), company())) == {
        name: text for name, text in (NEWEST | changed).items() if text
    }


def test_a_restated_figure_is_reproduced_and_the_last_statement_is_proposed(files):
    restated = [
        ("Assets", fact("Assets", 2019, 9_000, filed=2021)),
        ("Assets", fact("Assets", 2022, 11_000, filed=2024)),
    ]
    row = files.row(firm(assets=f"US$9.876 billion (2019){CITES_SEC}"), company(more=restated))
    assert values(row)["assets"] == "US$11.000 billion (2022)" and "typing" not in row["reason"]
    assert "-24-" in row["citation"]


def test_quarters_and_other_forms_and_days_are_no_years(files):
    more = [
        ("Revenues", fact("Revenues", 2022, 1_300, start="2022-10-01", filed=2024)),
        ("Revenues", fact("Revenues", 2023, 6_000, form="DEF 14A")),
        ("Assets", fact("Assets", 2023, 12_000, close="03-31", form="10-Q")),
        ("Assets", fact("Assets", 2023, 12_345, close="01-01")),
    ]
    assert values(files.row(firm(), company(more=more))) == NEWEST


@pytest.mark.parametrize(("overlap", "is_followed"), [(4_651, True), (3_900, False)])
def test_a_renamed_measure_is_followed_only_if_it_gave_the_same_figure(files, overlap, is_followed):
    renamed = {
        "Revenues": {2019: 4_312, 2020: 4_651},
        "SalesRevenueNet": {2020: overlap, 2021: 5_230, 2022: 5_108},
    }
    assert ("revenue" in files.row(firm(), company(ACCOUNTS | renamed))["patch"]) == is_followed


@pytest.mark.parametrize(("label", "expected"), [(2018, "(2021)"), (2019, "(2022)")])
def test_a_retailers_year_keeps_the_pages_name_for_it(files, label, expected):
    row = files.row(firm().replace("2019", str(label)), company(close="02-01"))
    assert all(text.endswith(expected) for text in values(row).values())


NOTE = f"Financials {{{{as of|2019|12|31|lc=y|df=US}}}}.{CITES_SEC}"


@pytest.mark.parametrize("year", [" (2019)", ""])
def test_a_page_that_cites_once_goes_on_so_and_the_old_report_moves_to_what_stays(files, year):
    patch = files.row(firm(footnotes=NOTE, num_employees="900 (2019)").replace(" (2019)", year), company())[
        "patch"
    ]
    assert patch["footnotes"].startswith("Financials {{as of|2022|12|31|lc=y|df=US}}.<ref>[" + FILING)
    assert patch["num_employees"] == f"900{year}{CITES_SEC}" and patch["assets"] == NEWEST["assets"]
    assert CITES_SEC not in patch["footnotes"]


def test_a_footnote_with_several_sources_keeps_them(files):
    patch = files.row(firm(footnotes=f"{NOTE}<ref>A proxy</ref>"), company())["patch"]
    assert patch["footnotes"] == NOTE.replace("2019", "2022") + '<ref>A proxy</ref><ref name="sec" />'


def test_an_arrow_compares_exact_amounts_and_a_half_is_rounded_up(files):
    close = {
        "Revenues": ACCOUNTS["Revenues"] | {2021: 5_233, 2022: 5_234},
        "Assets": ACCOUNTS["Assets"] | {2022: 11_225},
    }
    new = values(
        files.row(
            firm(revenue="{{decrease}} $4.31 billion (2019)", assets="$9.88 billion (2019)"),
            company(ACCOUNTS | close),
        )
    )
    assert (new["revenue"], new["assets"]) == ("{{increase}} $5.23 billion (2022)", "$11.23 billion (2022)")


def test_a_lead_about_another_year_stops_no_fix(files):
    assert (
        values(files.row(firm("It is a firm. In 2017 it had over $4.2 billion in revenue."), company()))
        == NEWEST
    )


def test_a_lead_that_repeats_a_figure_in_its_own_way_costs_only_that_figures_fix(files):
    files.ingest({"Alder Mills": firm("It is a firm. Its revenue of US$4.312 billion beat all rivals.")})
    files.read(company())
    by_field = {row["field"]: row for row in files.listed()}
    assert (by_field["revenue"]["no_fix"], by_field["revenue"]["diff"]) == ("lead", "")
    assert by_field["net_income"]["patch"].keys() == {"net_income", "assets", "equity"}


OTHERS = {
    "revenue": "US$4.4 billion (2019)",
    "net_income": "US$99 million (2019)",
    "assets": "US$7 billion (2019)",
}
STRANGERS = {
    "a ticker that moved": firm(**OTHERS, equity=""),
    "the same, with a filing cited": firm(
        revenue=f"US$4.35 billion (2019){CITES_SEC}", net_income="", assets="", equity=""
    ),
    "two figures": firm(assets="US$8.765 billion (2019)", equity="US$1.5 billion (2019)"),
    "a subsidiary with its parent's figures": firm(parent="[[Alder Mills]]"),
    "a time before the filings": firm().replace("2019", "2005"),
}


@pytest.mark.parametrize("text", STRANGERS.values(), ids=STRANGERS)
def test_a_ticker_only_finds_a_candidate(files, text):
    assert not files.row(text, company(), LISTED, title="Birch Looms")


def test_three_figures_prove_a_company_under_another_name(files):
    assert not files.row(firm(), company(), title="Birch Looms")
    files.read(LISTED)
    assert values(files.listed()[0]) == NEWEST


def test_two_candidates_that_are_proven_alike_give_nothing(files):
    assert not files.row(firm(), company(name="A"), company(name="B", cik=78), LISTED, tickers(ALD=78))


def test_wikidata_finds_a_candidate(files):
    files.row(firm(traded_as=""), company(), title="Birch Looms")
    cik = {"mainsnak": snak("x") | {"datavalue": {"type": "string", "value": "0000000077"}}}
    files.compare([item(1, enwiki="Birch Looms", P5531=[cik])])
    assert values(files.listed()[0]) == NEWEST


@pytest.mark.parametrize(("amount", "is_listed"), [("3.1 billion", True), ("31 million", False)])
def test_a_page_that_cites_the_publisher_needs_only_a_plausible_figure(files, amount, is_listed):
    text = firm(revenue=f"US${amount} (2005){CITES_SEC}", net_income="", assets="", equity="")
    assert bool(files.row(text, company())) == is_listed


def test_a_change_of_source_is_never_silent(files):
    row = files.row(firm(assets="US$9.876 billion (2019)<ref>[https://news.example News]</ref>"), company())
    assert "cites another source" in row["reason"] and "news.example" not in str(row["patch"])


def test_a_company_that_has_ended_gets_no_later_figure(files):
    assert not files.row(firm(defunct="2020"), company())


SLIPS = {
    "US$351.022 million": "US$351.002 million",
    "US$315.002 million": "US$351.002 million",
    "US$351.002 billion": "US$351 million",
    "−US$351.002 million": "US$351.002 million",
    "US$351.003 million": None,
    "US$352.122 million": None,
}


@pytest.mark.parametrize(("typed", "right"), SLIPS.items())
@pytest.mark.parametrize("cited", [CITES_SEC, ""])
def test_a_slip_is_mended_where_the_page_cites_the_source(files, typed, right, cited):
    only_2019 = {tag: {2019: years[2019]} for tag, years in ACCOUNTS.items()}
    row = files.row(firm(net_income=f"{{{{decrease}}}} {typed} (2019){cited}"), company(only_2019))
    expected = {"net_income": f"{{{{decrease}}}} {right} (2019){cited}"} if right and cited else None
    assert (row and row["patch"]) == expected
    assert not row or "typing error" in row["reason"]


def test_a_slip_beside_a_later_figure_is_told_and_replaced(files):
    row = files.row(
        firm(net_income=f"{{{{decrease}}}} US$315 million (2019){CITES_SEC}".replace("315", "351.022")),
        company(),
    )
    assert "typing error" in row["reason"] and "517" in row["patch"]["net_income"]


def test_an_older_file_undoes_nothing(files):
    files.row(firm(), company(), company({tag: {2019: years[2019]} for tag, years in ACCOUNTS.items()}))
    assert values(files.listed()[0]) == NEWEST


def test_a_name_in_a_file_stays_text(files):
    row = files.row(firm(), company(name="A}}[[B]]</ref>|url=x"), LISTED)
    assert "[[B]]" not in row["diff"] and row["diff"].count("</ref>") == 1


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(-(10**13), 10**13).filter(bool), st.integers(1, 99_999), st.integers(0, 9))
def test_a_rounded_figure_is_true_to_three_digits(amount, digits, zeros):
    new = as_rounded_as(Quantity(digits * 10.0**zeros, "USD", 10.0**zeros), Quantity(amount, "USD"))
    assert abs(new.amount - amount) <= min(new.precision / 2, abs(amount) / 199)


def test_a_due_row_links_the_page_that_its_figure_cites(files):
    cited = '<ref name="a">{{cite web|url=https://mills.example/report|title=Report}}</ref>'
    files.ingest({"Alder Mills": firm(f"It is a firm.{cited}", revenue='US$4 billion (2010)<ref name="a"/>')})
    assert rows("stale", "--db", files.db)[0]["citation"] == "https://mills.example/report"


@pytest.mark.parametrize("figures", ["2019", "2021"])
def test_old_figures_under_a_new_year_are_still_old(files, figures):
    of_2021 = {
        "revenue": "{{increase}} {{US$|5.230 billion}} (2019)",
        "net_income": "{{increase}} US$402 million (2019)",
        "assets": "US$10.100 billion (2019)",
        "equity": "US$2.200 billion (2019)",
    }
    row = files.row(firm(**of_2021 if figures == "2021" else {}).replace("2019", "2022"), company())
    assert row["patch"]["assets"].startswith(NEWEST["assets"]) and f"is for {figures};" in row["reason"]
