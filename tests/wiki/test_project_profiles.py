"""Each project's profile holds for its own articles, also in later commands without a config."""

import pytest

from dumpkit import box, dump, page, revision, rows

pytestmark = pytest.mark.wiki


def test_a_project_changes_how_long_a_field_keeps(bot, wiki):
    text = box("Infobox company", revenue="$5 million (2019)") + "It is a company."
    wiki.server.load(
        dump(page(1, "Hasty Ltd", [revision(1, text)]), page(2, "Patient Ltd", [revision(2, text)]))
    )
    (bot.folder / "slow.yaml").write_text("templates: {Infobox company: {fields: {revenue: {keeps: 90}}}}")
    hasty, patient = (
        {"name": "Hasty", "titles": ["Hasty Ltd"]},
        {"name": "Patient", "titles": ["Patient Ltd"]},
    )
    bot.configure(projects=[hasty, patient | {"profile": "slow.yaml"}])
    bot("run")
    assert [row["page"] for row in rows("stale")] == ["Hasty Ltd"]
    bot.configure(projects=[hasty, patient])
    bot("run")
    assert [row["page"] for row in rows("stale")] == ["Hasty Ltd", "Patient Ltd"]
