import pytest

from wikikit.bot import HOME, IGNORE, town

pytestmark = pytest.mark.wiki
TOWNS = ["Aton", "Bton", "Cton", "Dton"]


def test_a_dismissed_row_stays_gone_until_the_value_changes(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.ann.append(IGNORE, "\n*[[aton]] Year - the census is late ~~~~\n* [[Bton]] population")
    wiki.admin.move(IGNORE, f"{HOME}/skip")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.admin.move("Aton", "Atown")
    bot.find("Atown", "Bton")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.ann.edit("Atown", town(year=2011))
    bot.find("Atown", "Bton")
    bot.write()
    assert bot.listed() == ["Atown", "Bton"]


def test_a_row_returns_when_its_dismissal_is_reverted(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.person().append(IGNORE, "\n* [[Aton]] wrong")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.replace(IGNORE, "\n* [[Aton]] wrong", "")
    bot.write()
    assert bot.listed() == ["Aton", "Bton"]


@pytest.mark.parametrize(
    ("editors", "word", "muted"),
    [
        (["Ann", "Ben", "Cat"], "wrong", True),
        (["Ann", "Ben", "Cat"], "not wrong, just unwanted", False),
        (["Ann", "Ann", "Ann"], "wrong", False),
        (["Ann", "Ben", "Newbie"], "wrong", False),
        (["Ann", "Ben", ""], "wrong", False),
    ],
)
def test_only_several_established_editors_mute_a_rule(bot, wiki, editors, word, muted):
    bot.towns(*TOWNS)
    bot.write()
    for title, editor in zip(TOWNS, editors, strict=False):
        wiki.person(editor).append(IGNORE, f"\n* [[{title}]] year {word} [[User:Cat|Cat]]")
    # Whoever restores a blanked page does not become the author of its lines.
    text = wiki.text(IGNORE)
    wiki.person().edit(IGNORE, "")
    wiki.admin.edit(IGNORE, text)
    bot.write()
    assert bot.listed() == ([] if muted else ["Dton"])
    assert ("muted" in bot("status").stdout) == muted
