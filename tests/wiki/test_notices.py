import pytest

from wikikit.bot import IGNORE, LIST, town
from wikikit.server import BOT

pytestmark = pytest.mark.wiki
TALK = "Talk:Aton"


def notices(wiki):
    return [title for title in wiki.bot_edits() if title.startswith("Talk:")]


def test_notices_are_opt_in_and_for_the_surest_findings(bot, wiki):
    bot.towns("Aton", "Bton", confidence={"Aton": 0.99, "Bton": 0.9})
    bot.write()
    bot.configure(projects=[{"category": "Towns", "talk_notices": True}])
    assert "needs an `approval`" in bot.write(ok=False).stderr
    assert notices(wiki) == []
    bot.allow_notices()
    bot.write()
    assert notices(wiki) == [TALK]


def test_a_notice_is_one_signed_section_and_is_resolved_when_the_fix_has_settled(bot, wiki):
    bot.allow_notices()
    wiki.ann.edit(TALK, "== Old ==\nOld talk.")
    bot.towns("Aton")
    bot.write()
    assert [one["line"] for one in wiki.parse(TALK)["sections"]] == ["Old", "The infobox may be out of date"]
    assert f"[[User:{BOT}|{BOT}]]" in wiki.text(TALK)
    wiki.ann.append(TALK, "\n:I will look.")
    wiki.admin.move("Aton", "Atown", movetalk=1)
    wiki.replace("Atown", "2010", "2020")
    bot.find()
    bot.configure(settle_hours=1)
    bot.write()
    assert "Resolved" not in wiki.text("Talk:Atown")
    bot.age("Atown")
    bot.write()
    bot.find("Atown", field="population")
    bot.age("Atown")
    bot.write()
    text = wiki.text("Talk:Atown")
    assert text.count("'''Resolved:'''") == 1 and text.endswith(":I will look.") and "Old talk." in text
    assert len(notices(wiki)) == 2
    assert bot.sql("SELECT state FROM notices") == [("resolved",)]


@pytest.mark.parametrize("how", ["blank", "archive", "delete", "blank, and the database is lost"])
def test_a_notice_that_was_removed_never_returns(bot, wiki, how):
    bot.allow_notices()
    bot.towns("Aton")
    bot.write()
    if how == "archive":
        wiki.admin.move(TALK, f"{TALK}/Archive 1", noredirect=1)
    elif how == "delete":
        wiki.admin.do("delete", title=TALK)
    else:
        wiki.ann.edit(TALK, "")
    if "lost" in how:
        bot.db.unlink()
    bot.find("Aton", field="population")
    bot.write()
    assert "Skipped" not in bot.write().stderr
    assert not wiki.text(TALK)
    assert len([one for one in bot.proxy.sent(action="edit") if "Talk" in one.parameters["title"]]) == 1


def test_a_notice_is_withdrawn_when_dismissed_and_loses_its_quotes_when_they_are_hidden(bot, wiki):
    bot.allow_notices()
    wiki.ann.edit("Aton", town())
    quoted = wiki.ann.edit("Bton", town(population="A secret"))
    bot.find("Aton", "Bton")
    bot.write()
    assert "A secret" in wiki.text("Talk:Bton")
    wiki.ann.append(IGNORE, "\n* [[Aton]]")
    wiki.ann.edit("Bton", town())
    wiki.admin.hide(quoted)
    bot.write()
    assert "Withdrawn" in wiki.text(TALK) and "Withdrawn" in wiki.text("Talk:Bton")
    assert "A secret" not in wiki.text("Talk:Bton") + wiki.text(LIST)


def test_no_notice_lands_under_a_redirect_or_on_an_orphan(bot, wiki):
    bot.allow_notices()
    wiki.ann.edit(TALK, "#REDIRECT [[Talk:Cton]]")
    bot.towns("Aton", "Bton")
    bot.proxy.on(
        lambda forward: (forward(), wiki.admin.do("delete", title="Bton"))[0], action="edit", title=LIST
    )
    bot.write()
    assert notices(wiki) == []


def test_bot_exclusion_in_all_its_forms(bot, wiki):
    templates = {
        "Bots": "",
        "Nobots": "{{bots|deny=all}}",
        "Keep out": "#REDIRECT [[Template:Nobots]]",
        "Wrapper": "{{Inner wrapper}}",
        "Inner wrapper": "{{keep out}}",
        "Mild wrapper": "{{bots|deny=OtherBot}}<noinclude>{{nobots}}</noinclude>",
    }
    denied = [
        *("{{nobots}}", "{{Template:Nobots}}", "{{keep_out}}", "{{Wrapper}}", "{{bots|deny=All}}"),
        *(f"{{{{bots|deny=Other, User:{BOT}}}}}", "{{bots|optout=all}}", "{{bots|allow=none}}"),
        *("{{bots|allow=OtherBot}}", "{{bots|allow=all}}{{Wrapper}}"),
    ]
    allowed = [
        *("{{bots}}", "{{bots|deny=none}}", f"{{{{bots|allow={BOT}}}}}", f"{{{{bots|deny={BOT}2}}}}"),
        *("<!-- {{nobots}} --><nowiki>{{nobots}}</nowiki>", "{{Mild wrapper}}"),
    ]
    for name, text in templates.items():
        wiki.ann.edit(f"Template:{name}", text)
    tags = {f"Town {number}": tag for number, tag in enumerate(denied + allowed)}
    for title, tag in tags.items():
        wiki.ann.edit(title, town())
        wiki.ann.edit(f"Talk:{title}", tag)
    wiki.ann.edit("Own tag", town(tail="{{nobots}}"))
    wiki.ann.edit(LIST, "{{nobots}}")
    bot.allow_notices()
    bot.find(*tags, "Own tag")
    assert f"Error: {LIST} excludes the bot" in bot.write(ok=False).stderr
    assert sorted(tags[title.removeprefix("Talk:")] for title in wiki.bot_edits()[1:]) == sorted(allowed)
