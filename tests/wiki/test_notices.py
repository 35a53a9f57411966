import shutil

import pytest

from wikikit.bot import IGNORE, LINKS, LIST, town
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
    assert [one["line"] for one in wiki.parse(TALK)["sections"]] == [
        "Old",
        "The infobox may be wrong or out of date",
    ]
    assert f"[[User:{BOT}|{BOT}]]" in wiki.text(TALK)
    wiki.ann.append(TALK, "\n:I will look.")
    wiki.admin.move("Aton", "Atown", movetalk=1)
    wiki.wait(hours=2)
    wiki.replace("Atown", "2010", "2020")
    bot.configure(settle_hours=1)
    bot.run()
    assert "Resolved" not in wiki.text("Talk:Atown")
    wiki.wait(hours=2)
    bot.run()
    bot.find("Atown", field="population")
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
    bot.run()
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
    assert sorted(tags[title.removeprefix("Talk:")] for title in wiki.bot_edits()[2:]) == sorted(allowed)


def test_one_reason_without_a_proposed_value_gets_no_notice(bot, wiki):
    bot.allow_notices()
    bot.towns("Aton", expected="")
    bot.write()
    assert bot.listed() == ["Aton"] and notices(wiki) == []


def test_no_notice_lands_where_nobody_would_see_it(bot, wiki):
    wiki.ann.edit("Template:Collapse top", '{| class="mw-collapsible mw-collapsed"\n|')
    wiki.ann.edit("Template:Collapse bottom", "|}")
    wiki.ann.edit("Template:Elsewhere", '<span id="softredirect">[[{{{1}}}]]</span>')
    hidden = [
        *("Chat. <!-- a draft", "Chat. <nowiki>{{x}}", "{{Collapse top}}\nChat.", "<pre>x", "<includeonly>x"),
        *('<div style="display:none">x', "{{Soft redirect|Talk:Cton}}", "{{Elsewhere|Talk:Cton}}"),
    ]
    seen = ["<!-- x --><nowiki><!--</nowiki>", "{{Collapse top}}\nChat.\n{{Collapse bottom}}", ":''Reply"]
    talks = {f"Town {number}": text for number, text in enumerate(hidden + seen)}
    for title, text in talks.items():
        wiki.ann.edit(title, town(population="[[1,000]] + more"))
        wiki.ann.edit(f"Talk:{title}", text)
    bot.allow_notices()
    bot.find(*talks)
    log = bot.write().stderr
    assert {talks[title.removeprefix("Talk:")] for title in notices(wiki)} == set(seen)
    assert "Talk:Town 0 ends inside a comment" in log and "Talk:Town 6 is a soft redirect" in log


@pytest.fixture
def posted(bot, wiki):
    """A notice, under the default time for settling."""
    bot.allow_notices()
    bot.configure(settle_hours=24)
    bot.towns("Aton", "Bton", confidence={"Aton": 0.99, "Bton": 0.9})
    wiki.wait(hours=25)
    bot.run()
    assert notices(wiki) == [TALK]


@pytest.mark.parametrize(
    ("title", "old", "new"),
    [
        ("Aton", "2010", "2010<ref>{{cite web|url=http://a.example|archive-url=http://b.example}}</ref>"),
        ("Aton", "1,000", "1000"),
    ],
)
def test_a_reference_or_a_respelling_changes_no_notice(bot, wiki, posted, title, old, new):
    wiki.replace(title, old, new)
    for _ in range(2):
        bot.run()
        assert "Aton" in bot.listed() and notices(wiki) == [TALK]
        wiki.wait(hours=25)


@pytest.mark.parametrize(
    ("title", "old", "new"),
    [
        ("Aton", "1,000", "7"),
        ("Aton", "2010", "2020"),
        (IGNORE, "<!-- factwatch:end -->", "{old}\n* [[Aton]]"),
    ],
)
def test_passing_vandalism_closes_no_notice(bot, wiki, posted, title, old, new):
    text = wiki.text(title)
    wiki.replace(title, old, new.format(old=old), by="")
    bot.run()
    assert bot.listed() == ["Bton"]
    wiki.ann.edit(title, text)
    for _ in range(2):
        wiki.wait(hours=25)
        bot.run()
    assert "Aton" in bot.listed() and notices(wiki) == [TALK] and "Nothing was fixed" in wiki.text(LIST)


def test_a_closed_notice_opens_again_with_its_finding(bot, wiki, posted):
    opened = wiki.text(TALK)
    wiki.ann.append(TALK, "\n:Thanks.")
    for title, old, new, verdict in [
        ("Aton", "2010", "2020", "Resolved"),
        (IGNORE, "end -->", "end -->\n* [[Aton]]", "Withdrawn"),
    ]:
        for change, closed in [((old, new), True), ((new, old), False)]:
            wiki.replace(title, *change)
            wiki.wait(hours=25)
            bot.run()
            assert (verdict in wiki.text(TALK), "Aton" in bot.listed()) == (closed, not closed)
        assert wiki.text(TALK) == opened + "\n:Thanks."


def test_a_talk_page_that_is_blanked_for_a_while_still_gets_its_verdict(bot, wiki, posted):
    wiki.replace("Aton", "2010", "2020")
    wiki.wait(hours=25)
    text = wiki.text(TALK)
    wiki.person().edit(TALK, "")
    bot.run()
    wiki.ann.edit(TALK, text)
    bot.run()
    assert "Resolved" in wiki.text(TALK)


@pytest.mark.parametrize("how", ["closed", "deleted", "archived", "restored"])
def test_hidden_words_leave_a_notice_whatever_became_of_it(bot, wiki, how):
    bot.allow_notices()
    quoted = wiki.ann.edit("Aton", town(population="A secret"))
    wiki.ann.edit("Bton", town())
    bot.find("Aton")
    shutil.copy(bot.db, "backup.db")
    bot.write()
    wiki.replace(TALK, "-->\n</div>", "--> I agree.\n</div>")
    talk = TALK
    wiki.ann.edit("Aton", town(year=2020))
    if how == "restored":
        shutil.copy("backup.db", bot.db)
    elif how == "archived":
        wiki.admin.move(TALK, talk := f"{TALK}/Archive 1")
    elif how == "closed":
        bot.run()
        assert "Resolved" in wiki.text(TALK) and "A secret" in wiki.text(TALK)
    if how == "deleted":
        wiki.admin.do("delete", title="Aton")
    else:
        wiki.admin.hide(quoted, suppress="yes")
    bot.run()
    assert "A secret" not in wiki.text(talk) + wiki.text(LIST) and "I agree." in wiki.text(talk)


@pytest.mark.parametrize("knew_the_finding", [True, False])
def test_a_restored_backup_keeps_to_the_trial_and_resolves_newer_notices(bot, wiki, knew_the_finding):
    bot.allow_notices()
    bot.configure(trial_edits=4)
    for title in ("Aton", "Bton", "Cton"):
        wiki.ann.edit(title, town())
    bot.find(*(["Aton", "Bton", "Cton"] if knew_the_finding else []))
    shutil.copy(bot.db, "backup.db")
    bot.find("Aton", "Bton", "Cton")
    bot.write(ok=False)
    shutil.copy("backup.db", bot.db)
    wiki.replace("Aton", "2010", "2020")
    bot.find("Bton", "Cton")
    assert "the trial's 4 edits are made" in bot.write(ok=False).stderr
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST, TALK]
    bot.configure(trial_edits=50)
    bot.write()
    assert "Resolved" in wiki.text(TALK) and notices(wiki) == [TALK, TALK, "Talk:Bton", "Talk:Cton"]
    assert wiki.text(LIST).endswith("<!-- factwatch:end -->") and "([[:Aton]])" in wiki.text(LIST)
