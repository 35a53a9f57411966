import re
from dataclasses import fields
from urllib.parse import urlsplit

import pytest

from dumpkit import factwatch
from factwatch import yaml_file
from factwatch.config import Akb, Compare, Config, Project, address
from factwatch.errors import FactwatchError

MINIMAL = "wiki: en\ncontact: a@example.org\nprojects:\n  - category: Towns\n"


def read(folder, text, encoding="utf-8"):
    (path := folder / "factwatch.yaml").write_bytes(text.encode(encoding))
    return yaml_file.read(path, Config)


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        *((typed, "en.wikipedia") for typed in ("en", "EN", "enwiki", "wikipedia:en", "en.wikipedia.org")),
        ("https://de.m.wikipedia.org/wiki/Berlin", "de.wikipedia"),
        ("zh_min_nanwiki", "zh-min-nan.wikipedia"),
        ("simplewiki", "simple.wikipedia"),
        ("wikivoyage:de", "de.wikivoyage"),
        ("dewikivoyage", "de.wikivoyage"),
    ],
)
def test_wikimedia_codes(typed, host):
    assert address(typed).api == f"https://{host}.org/w/api.php"


def test_a_file_as_people_type_it_gives_the_clean_result(tmp_path):
    clean = read(tmp_path, MINIMAL.replace("en", "'no'") + "max_new_pages: 6000\nmarks: true\n")
    typed = "\ufeffWiki: no\nContact: a@example.org \n\nProjects:\n  Category: Towns\nMax-new pages: 6,000\n"
    assert read(tmp_path, f"{typed}marks: Yes\napproval:\n".replace("\n", "\r\n")) == clean
    assert clean.wiki == "no" and clean.max_new_pages == 6000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MINIMAL + "max_edit: 5", "line 5: unknown key max_edit; did you mean max_edits?"),
        (MINIMAL.replace("category", "categry"), "line 4: unknown key categry; did you mean category?"),
        (MINIMAL + "akb:\n  living: true", "did you mean living_people?"),
        (MINIMAL.replace(" Towns", ""), "an empty scope"),
        (MINIMAL.replace("category: Towns", "titles: []"), "an empty scope"),
        (MINIMAL + "    banner: Towns", "has banner and category"),
        (MINIMAL + "  - wikiproject: towns", "two projects are called towns"),
        (MINIMAL + "compare:\n  sisters: [de, German]", "a sister must be a code"),
        (MINIMAL + "wiki: de", "wiki is given twice"),
        (MINIMAL + "max_edits: -1", "must be a whole number"),
        (MINIMAL + "talk_confidence: 0,95", "must be a number"),
        (MINIMAL + "talk_confidence: 95", "must be from 0.5 to 1"),
        (MINIMAL + "marks: maybe", "must be true or false"),
        (MINIMAL + "approval: [[Project:Bot]]", "put it in quotes"),
        (MINIMAL.replace("  -", "\t-"), "indent with spaces"),
        (MINIMAL.replace("a@example.org", "me"), "contact must be"),
        (MINIMAL.replace("en", "https://wiki.example/wiki/Main", 1), "ends in /api.php"),
        (MINIMAL.replace("en", "https://me:secret@wiki.example/api.php", 1), "must not hold a password"),
        ("", "is empty"),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(FactwatchError, match=re.escape(cause)):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("wiki", "compare", "wikidata", "sisters"),
    [
        ("en", "", "www.wikidata.org", "de.wikipedia.org fr.wikipedia.org es.wikipedia.org"),
        ("en", "{wikidata: no, sisters: []}", None, ""),
        (
            "wikivoyage:de",
            "{sisters: [no, de, enwiki]}",
            "www.wikidata.org",
            "no.wikivoyage.org en.wikipedia.org",
        ),
        ("https://a.example/api.php", "", None, ""),
        ("https://a.example/api.php", "{wikidata: yes, sisters: de}", "www.wikidata.org", "de.wikipedia.org"),
        (
            "en",
            "{wikidata: 'https://b.example/api.php', sisters: 'http://c.example/api.php'}",
            "b.example",
            "c.example",
        ),
    ],
)
def test_what_is_compared(tmp_path, wiki, compare, wikidata, sisters):
    config = read(tmp_path, f"wiki: {wiki}\ncontact: User:Ann\ncompare: {compare}\n")
    assert urlsplit(config.wikidata_api).hostname == wikidata
    assert [urlsplit(one.api).hostname for one in config.sisters] == sisters.split()


def test_a_run_needs_projects(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    read(tmp_path, "wiki: https://a.example/api.php\ncontact: User:Ann\n")
    assert all("--category" in factwatch(one, ok=False).stderr for one in ("run", "scope"))


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(FactwatchError, match="save it as UTF-8"):
        read(tmp_path, MINIMAL, "utf-16")


def test_without_a_file_the_missing_options_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "give --wiki and --contact" in factwatch("run", "--category", "Towns", ok=False).stderr
    assert "no factwatch.yaml" in factwatch("publish", "--write", ok=False).stderr
    assert not list(tmp_path.iterdir())


def test_the_sample_is_valid_with_and_without_its_comments(tmp_path, request):
    sample = (request.config.rootpath / "factwatch.yaml.sample").read_text()
    assert not read(tmp_path, sample).approval
    full = read(tmp_path, re.sub(r"(?m)^( *)# ( *(?:- )?\w+:)", r"\1\2", sample))
    assert len(full.projects) == 6 and full.akb.corpus == (tmp_path / "corpus",)


def test_every_key_is_documented(request):
    manual = (request.config.rootpath / "docs/config.md").read_text()
    assert [
        one.name
        for kind in (Config, Project, Akb, Compare)
        for one in fields(kind)
        if f"`{one.name}`" not in manual
    ] == []
