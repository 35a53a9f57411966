"""Infobox templates whose HTML is laid out like English Wikipedia's, and an article for each."""

from dumpkit import box

# What Wikipedia's site styles give an infobox.
STYLE = """
.infobox { float: right; clear: right; width: 22em; margin: .5em 0 .5em 1em; padding: .2em; font-size: 88%;
    border: 1px solid #a2a9b1; background: var( --background-color-neutral-subtle ); line-height: 1.5em; }
.infobox-label, .infobox-data { text-align: left; vertical-align: top; }
.infobox-above { font-size: 125%; }
.infobox-above, .infobox-title, .infobox-header, .infobox-below, .infobox-full-data { text-align: center; }
.infobox-title { font-size: 125%; font-weight: bold; }
.ib-settlement { border-collapse: collapse; }
.ib-settlement th, .ib-settlement td { padding: .15em .6em; }
.ib-settlement .mergedtoprow > * { border-top: 1px solid #a2a9b1; }
.ib-settlement .infobox-header { text-align: left; }
.ib-settlement .mergedrow .infobox-label, .ib-settlement-fn { font-weight: normal; }
.ib-settlement-fn { display: inline; }
.nowrap { white-space: nowrap; }
@media ( max-width: 640px ) { .infobox { float: none; width: 100%; margin-left: 0; } }
"""


def _field(name):
    return "{{{" + name + "|}}}"


def _number(name):
    return "{{formatnum:" + _field(name) + "}}"


def _if(name, wikitext):
    return "{{#if:" + _field(name) + "|" + wikitext + "}}"


def _dated(name):
    return _if(name, f" ({_field(name)})")


def _row(label, name, data="", kind=""):
    cells = f'<th scope="row" class="infobox-label">{label}</th>'
    return _if(name, f'<tr class="{kind}">{cells}<td class="infobox-data">{data or _field(name)}</td></tr>')


def _header(name, text, columns=2, kind=""):
    return _if(name, f'<tr class="{kind}"><th colspan="{columns}" class="infobox-header">{text}</th></tr>')


def _table(kind, *rows):
    return f'<table class="infobox {kind} vcard">{"".join(rows)}</table>'


def _group(name, title, remark=""):
    return _header(name, f'{title}<div class="ib-settlement-fn">{remark}</div>', kind="mergedtoprow")


def _item(label, name, data=""):
    return _row(f"&nbsp;•&nbsp;{label}", name, data, "mergedrow")


def _spell(number):
    years, club, caps, goals = (f"{name}{number}" for name in ("years", "clubs", "caps", "goals"))
    cells = zip("abc", (_field(club), _field(caps), f"({_field(goals)})"), strict=True)
    return _if(years, _columns(_field(years), cells))


def _columns(label, cells):
    data = "".join(f'<td class="infobox-data infobox-data-{letter}">\n{text}</td>' for letter, text in cells)
    return f'<tr><th scope="row" class="infobox-label"><span>{label}</span></th>{data}</tr>'


_SPACE = '<span class="nowrap">&nbsp;</span>'
_CAPTION = '<caption class="infobox-title fn">{{PAGENAME}}</caption>'
TEMPLATES = {
    "Infobox settlement": _table(
        "ib-settlement",
        '<tr><th colspan="2" class="infobox-above"><div class="fn org">{{PAGENAME}}</div></th></tr>',
        _row(_field("subdivision_type"), "subdivision_name", kind="mergedtoprow"),
        _row(_field("established_title"), "established_date", kind="mergedtoprow"),
        _group("leader_name", "Government"),
        _item(_field("leader_title"), "leader_name"),
        _group("area_total_km2", "Area"),
        _item("Total", "area_total_km2", _number("area_total_km2") + "&nbsp;km<sup>2</sup>"),
        _row("Elevation", "elevation_m", _number("elevation_m") + "&nbsp;m", "mergedtoprow"),
        _group(
            "population_total",
            "Population",
            _if("population_as_of", f"{_SPACE}({_field('population_as_of')})")
            + _field("population_footnotes"),
        ),
        _item("{{{total_type|Total}}}", "population_total", _number("population_total")),
        _item(
            f'Estimate&nbsp;<div class="ib-settlement-fn">({_field("pop_est_as_of")})</div>',
            "population_est",
            _number("population_est"),
        ),
        _item("Urban", "population_urban", _number("population_urban")),
        _row(
            "Postal code",
            "postal_code",
            f'<div class="postal-code">{_field("postal_code")}</div>',
            "mergedtoprow",
        ),
        # As if it came from Wikidata: no field holds it.
        _row("Area code", "wikidata", "2023", "mergedrow"),
    ),
    "Infobox company": _table(
        "ib-company",
        _CAPTION,
        _row("Industry", "industry"),
        _row("Founded", "founded"),
        _row('<div style="display: inline-block">Key people</div>', "key_people"),
        _row("Revenue", "revenue", _field("revenue") + _dated("revenue_year")),
        _row("Operating income", "operating_income", _field("operating_income") + _dated("income_year")),
        _row("Net income", "net_income", _field("net_income") + _dated("net_income_year")),
        _row(
            '<div style="display: inline-block">Number of employees</div>',
            "num_employees",
            _field("num_employees") + _dated("num_employees_year"),
        ),
    ),
    "Infobox football biography": _table(
        "infobox-table",
        _CAPTION,
        _header("birth_date", "Personal information", 4),
        _row("Date of birth", "birth_date"),
        _header("currentclub", "Team information", 4),
        _row('<div style="display: inline-block">Current team</div>', "currentclub"),
        _row("Number", "clubnumber"),
        _header("years1", "Senior career*", 4),
        _columns("Years", zip("abc", ("<b>Team</b>", "<b>Apps</b>", "<b>(Gls)</b>"), strict=True)),
        *map(_spell, (1, 2)),
        _if(
            "club-update",
            f'<tr><td colspan="4" class="infobox-below">* Games as of {_field("club-update")}</td></tr>',
        ),
    ),
    "Infobox town": _table("", _CAPTION, _row("Population", "population"), _row("Year", "year")),
    "R": "{{#tag:ref||name={{{1}}}}}",
    "Efn": "{{#tag:ref|{{{1|}}}|name={{{name|}}}}}",
    "Increase": '<span title="Increase" style="color:#0a0">▲</span>',
    "US$": '<span style="white-space: nowrap">US${{{1}}}</span>',
    "Ubl": '<div class="plainlist"><ul><li>{{{1}}}</li><li>{{{2}}}</li></ul></div>',
    "Birth date and age": '<span style="display:none">({{{1}}})</span>{{{3}}} May {{{1}}} (age&nbsp;25)',
}
_TAIL = "'''It''' is made up.\n<references />\n[[Category:Towns]]"


def settlement(**fields):
    usual = {
        "subdivision_type": "Country",
        "subdivision_name": "[[Norland]]",
        "established_title": "Founded",
        "established_date": 1811,
        "leader_title": "Mayor",
        "leader_name": "[[Ida Holm]]",
        "area_total_km2": 48.5,
        "population_as_of": 2023,
        "population_footnotes": "<ref>Census of 2023</ref>",
        "population_total": 48761,
        "postal_code": 2023,
    }
    return box("Infobox settlement", **usual | fields) + _TAIL


def company(**fields):
    usual = {
        "industry": "Shipping",
        "founded": 2019,
        "key_people": "{{ubl|[[Ida Holm]] (chair)|Per Dahl ([[Chief executive|CEO]])}}",
        "revenue": "{{increase}} {{US$|5.2 billion}}<ref>Annual report</ref>",
        "revenue_year": 2019,
        "operating_income": "{{increase}} $410 million",
        "income_year": 2019,
        "net_income": "{{increase}} $300 million",
        "net_income_year": 2019,
        "num_employees": "12,400 (2019)",
    }
    return box("Infobox company", **usual | fields) + _TAIL


def footballer(**fields):
    usual = {
        "birth_date": "{{birth date and age|1999|5|4}}",
        "currentclub": "[[Harwick F.C.|Harwick]]",
        "clubnumber": 9,
        "years1": "2015–2019",
        "clubs1": "[[Alby F.C.|Alby]]",
        "caps1": 104,
        "goals1": 31,
        "years2": "2019–",
        "clubs2": "[[Harwick F.C.|Harwick]]",
        "caps2": 57,
        "goals2": 9,
        "club-update": "19:12, 22 December 2020 (UTC)",
    }
    return box("Infobox football biography", **usual | fields) + _TAIL
