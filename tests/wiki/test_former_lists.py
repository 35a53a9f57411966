"""What becomes of a list whose project gets another page, or leaves the config."""

import pytest

from factwatch.render import blocks, remarks
from wikikit.bot import APPROVAL, HOME, LIST

pytestmark = pytest.mark.wiki
NEW = "Test Wiki:Towns/Stale"
REMARK = "Asked  the ''town''; see [[Talk:Bton]] é"
POINTER = f"This list is now at [[:{NEW}]]."


@pytest.fixture
def listed(bot, wiki):
    """A list of two pages, with a remark on the second."""
    wiki.admin.edit(APPROVAL, "Approved.")
    wiki.ann.edit(LIST, "Our lead.")
    bot.configure(rows_per_page=1, approval=APPROVAL)
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.replace(f"{LIST}/2", "[[:Bton]]", f"[[:Bton]] {REMARK}")


def move(bot, page=NEW):
    bot.configure(projects=[{"category": "Towns", "list_page": page}])


def block(wiki, title=LIST):
    return blocks.split(wiki.text(title)).block


def test_the_old_pages_point_to_the_new_one_and_remarks_follow_their_rows(listed, bot, wiki):
    move(bot)
    assert f"+{POINTER}" in bot("publish").stdout
    bot.write()
    assert block(wiki) == block(wiki, f"{LIST}/2") == POINTER and wiki.text(LIST).startswith("Our lead.")
    assert REMARK in block(wiki, f"{NEW}/2") and REMARK not in wiki.text(f"{LIST}/2")
    assert f"moved from [[:{LIST}/2]]" in wiki.history(f"{NEW}/2")[0]["comment"]
    edits = wiki.bot_edits()
    bot.write()
    assert wiki.bot_edits() == edits


def test_a_move_goes_on_after_the_cap_and_waits_for_a_remark_to_settle(listed, bot, wiki):
    wiki.wait(hours=25)
    wiki.replace(LIST, "[[:Aton]]", "[[:Aton]] Fresh.")
    move(bot)
    bot.configure(max_edits=2, settle_hours=24)
    bot.write()
    assert bot.listed() == ["Aton"]
    bot.write()
    assert block(wiki).startswith(POINTER) and "Fresh." in block(wiki) and "Fresh." not in wiki.text(NEW)
    wiki.wait(hours=25)
    bot.write()
    assert block(wiki) == POINTER and "Fresh." in block(wiki, NEW)


def test_the_old_list_stays_until_the_new_one_is_saved(listed, bot, wiki):
    move(bot)
    bot.configure(approval="")
    bot.write(ok=False)
    assert bot.listed() == ["Aton"]
    bot.configure(approval=APPROVAL)
    bot.write()
    assert block(wiki) == POINTER


def test_an_old_page_that_the_bot_may_not_edit_fails_no_run(listed, bot, wiki):
    wiki.admin.do("delete", title=LIST)
    wiki.ann.append(f"{LIST}/2", "\n{{nobots}}")
    move(bot)
    for _ in range(2):
        assert "excludes the bot" in bot.write().stderr
        assert wiki.text(LIST) is None and wiki.text(f"{NEW}/2").count(REMARK) == 1


def test_a_list_that_people_moved_first_does_not_point_to_itself(listed, bot, wiki):
    wiki.admin.move(LIST, NEW)
    move(bot)
    for _ in range(2):
        bot.write()
        assert bot.listed(NEW) == ["Aton"] and block(wiki, f"{LIST}/2") == POINTER


def test_two_configs_do_not_go_on_closing_each_others_lists(listed, bot, wiki):
    for page in (NEW, LIST, NEW, LIST):
        move(bot, page)
        bot.write()
    assert bot.listed() == bot.listed(NEW) == ["Aton"]


def test_the_list_of_a_project_that_left_is_closed_after_a_month(listed, bot, wiki):
    bot.configure(projects=[{"name": "Other", "titles": ["Aton"]}])
    bot.write()
    assert bot.listed() == ["Aton"]  # another config may keep it
    wiki.wait(hours=31 * 24)
    bot.write()
    _, note, below = blocks.split(remarks.without_comments(wiki.text(f"{LIST}/2")))
    assert block(wiki) == note == "The bot no longer keeps this list." and below == f"\n* [[:Bton]]: {REMARK}"
    assert bot.listed(f"{HOME}/Other") == ["Aton"]
