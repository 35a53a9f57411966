"""An unexpected exception in one article costs `publish` and `report --recheck` that article alone."""

import json

import pytest

from factwatch.render import evidence, notice
from factwatch_models.document import article
from factwatch_models.findings import quoting
from report.kit import all_text, break_for, sql, table
from wikikit.bot import LIST, town
from wikikit.towns import MARKS

pytestmark = pytest.mark.wiki
STEPS = pytest.mark.parametrize(
    ("module", "name"),
    [(quoting, "local_sources"), (quoting, "public"), (evidence, "advice")],
    ids=["sources", "quoting", "rendering"],
)


@pytest.fixture
def towns(bot, wiki):
    bot.allow_notices()
    bot.configure(marks=True, mark_pages=1)
    wiki.ann.edit("Aton", town())
    quoted = wiki.ann.edit("Bton", town(population="A secret"))
    bot.find("Aton", "Bton")
    return quoted


def names_only_bton(result):
    return "Bton (ZeroDivisionError" in result.stderr and "Aton (" not in result.stderr


@STEPS
def test_the_rest_is_shown_and_published(bot, wiki, towns, monkeypatch, module, name):
    break_for(monkeypatch, module, name, "Bton")
    dry = bot("publish", "--diff", ok=False)
    assert names_only_bton(dry) and "[[:Aton]]" in dry.stdout and "Bton" not in dry.stdout
    written = bot.write(ok=False)
    assert names_only_bton(written) and "no room" not in written.stderr
    assert bot.listed() == ["Aton"] and "Aton" in wiki.text(MARKS) and wiki.text("Talk:Aton")
    assert "Bton" not in wiki.text(MARKS) + wiki.text(LIST) and not wiki.text("Talk:Bton")


def test_an_article_whose_infoboxes_cannot_be_read_gets_no_mark(bot, wiki, towns, monkeypatch):
    read = article.infoboxes
    monkeypatch.setattr(
        article, "infoboxes", lambda text, *rest: 1 / 0 if "secret" in text else read(text, *rest)
    )
    assert names_only_bton(bot.write(ok=False))
    assert len(json.loads(wiki.text(MARKS))["pages"]) == 1 and "Bton" not in wiki.text(MARKS)


def test_an_unreadable_finding_leaves_the_list_and_its_notice_stays_open(bot, wiki, towns):
    bot.write()
    talk = wiki.text("Talk:Bton")
    damage = (
        "UPDATE findings SET reasons = '[{}]' WHERE page_id = (SELECT id FROM pages WHERE title = 'Bton')"
    )
    sql(bot.db, damage)
    assert "Bton (TypeError" in bot.write(ok=False).stderr
    assert bot.listed() == ["Aton"] and wiki.text("Talk:Bton") == talk


def test_hidden_words_leave_a_notice_that_cannot_be_rendered_again(bot, wiki, towns, monkeypatch):
    bot.write()
    wiki.ann.edit("Bton", town(population="2,000"))
    bot.find("Aton", "Bton")
    wiki.admin.hide(towns)
    break_for(monkeypatch, notice, "item", "Bton")
    assert names_only_bton(bot.run(ok=False))
    assert "A secret" not in wiki.text("Talk:Bton") + wiki.text(LIST) + wiki.text(MARKS)


@STEPS
def test_a_rechecked_report_has_the_rest(bot, towns, monkeypatch, module, name):
    bot("publish")  # which stores the config's time for settling
    break_for(monkeypatch, module, name, "Bton")
    assert names_only_bton(bot("report", "out", "--recheck", ok=False))
    assert [row["page"] for row in table(bot.folder / "out")] == ["Aton"]
    assert "A secret" not in all_text(bot.folder / "out")
