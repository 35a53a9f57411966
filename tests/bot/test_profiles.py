"""The profile that ships, and operators' files."""

import json
import tomllib
from pathlib import Path

import pytest
import yaml

import factwatch_models
from factwatch import profiles
from factwatch.errors import FactwatchError
from factwatch.profiles import FOLDER
from factwatch_models.profile import Profile

OWN = """\
Templates:
  Template:Infobox City:
    Aliases: Infobox hamlet
    Fields:
      Population total: {Keeps: 2.5, Dated by: Counted-On}
  Infobox lighthouse:
    like: Infobox town
    ends: [deactivated]
    fields:
      keeper#: {holder: yes, property: p1037, dated_by: "since#"}
"""

LANGUAGES = Path(factwatch_models.__file__).with_name("languages")


def read(tmp_path, text):
    (path := tmp_path / "profile.yaml").write_bytes(text.encode())
    return profiles.read(path)


def test_the_shipped_files_read_as_an_operators_would(tmp_path):
    languages = [tomllib.loads(file.read_text("utf-8")) for file in LANGUAGES.glob("*.toml")]
    sections = [{name: words[name] for name in words.keys() & {"endings", "mirrors"}} for words in languages]
    assert sum(map(bool, sections)) >= 10
    for data in (yaml.safe_load((FOLDER / "en.yaml").read_bytes()), *filter(None, sections)):
        assert read(tmp_path, yaml.safe_dump(data)) == data


def test_no_alias_belongs_to_two_templates():
    templates = profiles.load("en").data["templates"]
    names = [*templates, *(alias for one in templates.values() for alias in one.get("aliases", ()))]
    assert len(names) == len(set(names))


def test_an_empty_profile_knows_nothing():
    assert Profile().family("Infobox Sea-Port") == "infobox sea-port"
    assert Profile().field("infobox company", "revenue") is None


@pytest.mark.parametrize("text", [OWN, "\ufeff" + OWN.replace("\n", "\r\n")])
def test_an_override_changes_only_what_it_names(tmp_path, text):
    profile = profiles.load("en", [json.loads(json.dumps(read(tmp_path, text)))])
    assert profile.family("Infobox_Hamlet") == profile.family("Infobox town") == "infobox settlement"
    field = profile.field("infobox settlement", "population_total")
    assert (field.keeps, field.dated_by[:2], field.property) == (
        2.5,
        ("counted_on", "population_as_of"),
        "P1082",
    )
    assert profile.field("infobox lighthouse", "population_total") == field
    keeper = profile.field("infobox lighthouse", "keeper2")
    assert (keeper.holder, keeper.property, keeper.dated_by) == (True, "P1037", ("since2",))
    assert {"deactivated", "defunct"} <= set(profile.template("infobox lighthouse").ends)
    assert profiles.load("en").field("infobox settlement", "population_total").keeps == 10


def test_an_empty_list_clears_one(tmp_path):
    profile = profiles.load("en", [read(tmp_path, "templates: {infobox company: {ends: []}}")])
    assert profile.template("infobox company").ends == ()
    assert profile.template("infobox school").ends


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("common:\n  fields:\n    revenue: {keep: 2}", "line 3: unknown key keep; did you mean keeps"),
        ("common:\n  fields:\n    revenue: {keeps: two years}", "line 3: keeps must be a number"),
        (
            "common:\n  fields:\n    revenue: {property: revenue}",
            "line 3: property must be a code such as P1082",
        ),
        ("countries:\n  India: {censuses: [2011]}", "two-letter code"),
        ("templates: [a, b]", "line 1: templates must be lines"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(FactwatchError, match=message):
        read(tmp_path, text)


def test_a_number_that_a_comma_cuts_short_is_refused(tmp_path):
    with pytest.raises(FactwatchError, match="write the number without commas"):
        read(tmp_path, "words: {scales: {myriad: 10,000}}")
