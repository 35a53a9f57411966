"""Editors, vandals and admins, here and on a sister, and the bot act in random order. Its pages stay right.

For a long run: RANDOM_DAYS_SEEDS=20 RANDOM_DAYS_STEPS=150 pytest tests/wiki/test_random_days.py
"""

import json
import os
import random
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from dumpkit import rows
from factwatch.render import blocks, ignore, notice, remarks
from factwatch_models.findings import policy
from outsidekit import articles, german
from wikikit import towns, wikibase
from wikikit.bot import IGNORE, LIST
from wikikit.server import BOT
from wikikit.towns import MARKS, fields_of, set_fields
from wikikit.wikibase import item, named

pytestmark = pytest.mark.wiki
SEEDS, STEPS = int(os.environ.get("RANDOM_DAYS_SEEDS", 1)), int(os.environ.get("RANDOM_DAYS_STEPS", 50))
SETTLE = 24  # hours


@dataclass
class Insult:
    word: str
    town: int
    written: int  # the hour
    removed: int | None = None
    hidden: bool = False


REMARKS = "Remark {} by Ann", "The first sentence is wrong ({}).", "??? {}!", "''See'' [[Talk:A|{}]]<br>too"


def sister_page(count, year, ref=""):
    return german(Einwohner=f"{count:,}".replace(",", ".") + ref, Stand=year)


@pytest.fixture
def wikidata(bot, wiki, sister_wiki):
    """Each town has an article on the sister, which agrees with it."""
    towns.load(wiki)
    wiki.server.configure(named("enwiki"))
    sister_wiki.server.configure(named("dewiki"))
    counts = {title: figure(fields_of(wiki.text(title))["population"]) for title in towns.NAMES[:8]}
    sister_wiki.server.load(articles({title: sister_page(counts[title], 2025) for title in counts}, "dewiki"))
    with wikibase.serve() as running:
        running.put(*(item(number, enwiki=title, dewiki=title) for number, title in enumerate(counts, 1)))
        bot.configure(compare={"wikidata": running.api, "sisters": [sister_wiki.server.api]})
        yield running


def figure(text):
    return int(re.match(r"[\d,]+", text)[0].replace(",", ""))


class Story:
    def __init__(self, bot, wiki, sister, wikidata, seed):
        self.bot, self.wiki, self.sister, self.wikidata, self.rng = (
            bot,
            wiki,
            sister,
            wikidata,
            random.Random(seed),
        )
        self.titles = towns.NAMES[:3]
        self.theirs = [
            sister.text(title) for title in self.titles
        ]  # as the sister's honest editors left them
        self.outside_insults, self.secrets = [], []
        self.good = [fields_of(wiki.text(title)) for title in self.titles]  # as honest editors left them
        self.hour, self.insults, self.deleted, self.remarks, self.log = 0, [], set(), [], []
        self.misnamed = {}  # the towns that a vandal moved, with their right titles
        self.rows_checked = 0

    # What people do

    def _save(self, town, **fields):
        self.good[town] |= fields
        set_fields(self.wiki, self.titles[town], **fields)

    def update(self, town):
        self._save(
            town, population=f"{figure(self.good[town]['population']) + self.rng.randrange(1500, 4000):,}"
        )

    def fix_density(self, town):
        good = self.good[town]
        right = round(figure(good["population"]) / figure(good["area"]))
        self._save(town, density=str(right - self.rng.choice([0, 0, 300])))

    def fix_year(self, town):
        self._save(town, year=str(figure(self.good[town]["year"]) + 1))

    def respell(self, town):
        name = self.rng.choice(["population", "density"])
        spelling = self.rng.choice(["{}", "{:,}", "{}<ref>A census</ref>"])
        self._save(town, **{name: spelling.format(figure(self.good[town][name]))})

    def _insult(self, town):
        self.insults.append(
            Insult(
                f"Zork{chr(97 + len(self.insults) % 26)}{'x' * (len(self.insults) // 26)}q", town, self.hour
            )
        )
        return self.insults[-1].word

    def vandalise(self, town):
        name, word = self.rng.choice(["population", "density", "year"]), self._insult(town)
        form = self.rng.choice(["{0} ({1})", "{1}", "{0}<ref>{1}</ref>", "7{0} [[{1}]]"])
        set_fields(self.wiki, self.titles[town], by="", **{name: form.format(self.good[town][name], word)})

    def revert(self, town):
        set_fields(self.wiki, self.titles[town], **self.good[town])

    def suppress(self, town):
        self.revert(town)
        for insult in self.insults:
            if insult.town == town and not insult.hidden:
                history = self.wiki.history(self.titles[town])
                if ids := [
                    one["revid"] for one in history if insult.word in one["slots"]["main"].get("content", "")
                ]:
                    self.wiki.admin.hide(*ids, suppress="yes")
                    insult.hidden = True

    def _move(self, town, title):
        talk = {"movetalk": 1} if self.wiki.text(f"Talk:{self.titles[town]}") is not None else {}
        self.wiki.admin.move(self.titles[town], title, noredirect=1, **talk)
        self.titles[town] = title
        self.wikidata.put(item(town + 1, enwiki=title, dewiki=towns.NAMES[town]))

    def move(self, town):
        if town in self.misnamed:
            self._move(town, self.misnamed.pop(town))
        elif self.rng.random() < 0.5:
            self._move(town, self.titles[town] + "x")
        else:
            self.misnamed[town] = self.titles[town]
            self._move(town, f"Blorp {len(self.log)}")

    def delete(self, town):
        self.wiki.admin.do("delete", title=self.titles[town])
        self.deleted.add(town)

    def restore(self, town):
        self.wiki.admin.do("undelete", title=self.titles[town])
        self.deleted.remove(town)

    def dismiss(self, town):
        if codes := ignore.codes(self.wiki.text(LIST) or ""):
            typed = [] if town in self.misnamed else [f"[[{self.titles[town]}]] density"]
            self.wiki.ann.append(
                IGNORE, f"\n* {self.rng.choice([f'({self.rng.choice(codes)}) hide', *typed])}"
            )

    def tidy(self, town):
        if (parts := blocks.split(self.wiki.text(IGNORE) or "")) and parts.after:
            self.wiki.person().edit(IGNORE, str(parts._replace(after="")))

    def remark(self, town):
        """At the end of a cell or of a row, on that line or on a new one."""
        text = self.wiki.text(LIST) or ""
        rows = list(re.finditer(r"^\| (\[\[:[^]]+]]).*", text, re.M))
        if rows and (row := self.rng.choice(rows)):
            cells = (cell.start() for cell in re.finditer(r" \|\| ", row[0].partition("<!--remark")[0]))
            at = row.start() + self.rng.choice([*cells, len(row[0])])
            self.remarks.append(self.rng.choice(REMARKS).format(len(self.remarks)))
            self.wiki.ann.edit(LIST, text[:at] + self.rng.choice(" \n") + self.remarks[-1] + text[at:])

    def _later(self, town, ref):
        """Edit the sister. Gives its new figure, as this wiki spells it."""
        count = figure(self.good[town]["population"]) + self.rng.randrange(100, 1400)
        self.sister.ann.edit(towns.NAMES[town], sister_page(count, 2026, ref))
        return f"{count:,}"

    def sister_update(self, town):
        self._later(town, "<ref>[https://amt.example/zahl Zahl]</ref>")
        self.theirs[town] = self.sister.text(towns.NAMES[town])

    def sister_vandalise(self, town):
        self.outside_insults.append(word := f"Quux{len(self.outside_insults)}z")
        self._later(town, f"<ref>[https://{word}.example/ {word}]</ref>")

    def sister_suppress(self, town, hours=SETTLE + 1):
        """A figure that may have been proposed here turns out to be a secret."""
        secret = self._later(town, "<ref>[https://amt.example/zahl Zahl]</ref>")
        self.run(town)
        self.wait(town, hours)
        self.run(town)
        newest = self.sister.history(towns.NAMES[town], 1)[0]["revid"]
        self.sister.ann.edit(towns.NAMES[town], self.theirs[town])
        self.sister.admin.hide(newest, suppress="yes")
        self.secrets.append(secret)

    def back_up(self, town):
        if Path("backup.db").exists() and self.rng.random() < 0.5:
            shutil.copy("backup.db", self.bot.db)
        else:
            shutil.copy(self.bot.db, "backup.db")

    def wait(self, town, hours=SETTLE + 1):
        for misnamed in list(self.misnamed):  # no such move lasts for a day
            if misnamed in self.deleted:
                self.restore(misnamed)
            self.move(misnamed)
        self.wiki.wait(hours=hours)
        self.sister.wait(hours=hours)
        self.hour += hours

    def run(self, town):
        self.bot.run()
        self.check()

    def step(self):
        weights = {
            "update": 4,
            "fix_density": 2,
            "fix_year": 1,
            "respell": 2,
            "vandalise": 4,
            "revert": 2,
            "suppress": 2,
            "move": 1,
            "delete": 0.5,
            "dismiss": 1,
            "tidy": 1,
            "remark": 3,
            "sister_update": 2,
            "sister_vandalise": 2,
            "sister_suppress": 1,
            "back_up": 1,
            "wait": 6,
            "run": 8,
        }
        [name], town = self.rng.choices(list(weights), weights.values()), self.rng.randrange(len(self.titles))
        if town in self.deleted and name not in ("wait", "run"):
            name = "restore"
        self.log.append(f"{name} {town}")
        getattr(self, name)(town)
        for insult in self.insults:
            if insult.removed is None and insult.town not in self.deleted:
                insult.removed = (
                    None if insult.word in self.wiki.text(self.titles[insult.town]) else self.hour
                )

    # What must hold after each run

    def _talk_pages(self):
        return [text for title in self.titles if notice.is_on(text := self.wiki.text(f"Talk:{title}") or "")]

    def _check_quotes(self, listed, marks):
        talk = "".join(self._talk_pages())
        self.bot("report", "report")
        offline = "".join(path.read_text() for path in Path("report").rglob("*") if path.is_file())
        for insult in self.insults:
            stood = (self.hour if insult.removed is None else insult.removed) - insult.written
            gone = insult.hidden or insult.town in self.deleted or stood < SETTLE
            assert insult.word not in offline
            assert not (gone and insult.word in talk), talk
            assert not ((gone or insult.removed is not None) and insult.word in listed + marks), (
                listed + marks
            )
        assert "Blorp" not in listed + marks + talk
        assert "Quux" not in listed + marks + talk + offline or self.hour > 30 * 24
        assert not [secret for secret in self.secrets if secret in listed + marks + talk + offline]

    def _check_row(self, row):
        """Its links are dated, and open the edits that its sentences tell of."""
        title = row[5:].partition("]]")[0]
        history = self.wiki.history(title)
        fields = {one["revid"]: fields_of(one["slots"]["main"].get("content", "")) for one in history}
        by_id = {one["revid"]: one for one in history}
        linked = {int(id_): date for id_, date in re.findall(r"Special:Diff/(\d+)\|edit of ([-\d]+)", row)}
        assert all(by_id[id_]["timestamp"].startswith(date) for id_, date in linked.items())

        def says(revision, name, quoted):
            """An edit that was reverted or hidden may stand between the two that a sentence compares."""
            digits = re.sub(r"\D", "", quoted)
            return re.sub(r"\D", "", fields[revision].get(name, "")).startswith(digits)

        for name, old, new, date in re.findall(r"“(\w+)” went from (.*?) to (.*?) on ([-\d]+)", row):
            made = [id_ for id_ in linked if linked[id_] == date and says(id_, name, new)]
            assert made and any(says(id_, name, old) for id_ in fields if id_ < made[0]), row
        for name, date in re.findall(r"“(\w+)” changed on ([-\d]+)", row):
            before = {id_: fields.get(by_id[id_]["parentid"], {}) for id_ in linked if linked[id_] == date}
            assert any(fields[id_].get(name) != was.get(name) for id_, was in before.items()), row
        self.rows_checked += 1

    def _check_agreement(self, listed, marks, settled):
        codes = set(ignore.codes(listed))
        assert codes == {
            mark["code"] for page in json.loads(marks).get("pages", {}).values() for mark in page["marks"]
        }
        outcomes = dict(self.bot.sql("SELECT code, outcome FROM findings"))
        assert {outcomes[code] for code in codes} <= {"open"}
        if settled:
            assert len(codes) == len(rows("stale"))
        for talk in self._talk_pages():
            told, verdict = set(notice.codes(talk)), notice.verdict_on(talk)
            assert not (notice.items(talk).keys() & codes and verdict), talk
            if verdict == "resolved" and settled and told and told <= outcomes.keys():
                assert "fixed" in map(outcomes.get, told), talk
            if verdict is None and settled and told and not self.deleted:
                assert {ignore.page_of(code) for code in told} & set(map(ignore.page_of, codes)), talk

    def check(self, settled=False):
        listed, marks = self.wiki.text(LIST), self.wiki.text(MARKS) or "{}"
        self._check_quotes(listed, marks)
        for row in listed.split("\n"):
            if row.startswith("| [[:"):
                self._check_row(row)
        self._check_agreement(listed, marks, settled)
        assert all(listed.count(remark) == 1 for remark in self.remarks), listed
        below = remarks.without_comments(blocks.split(listed).after)
        for remark in self.remarks:
            below = below.replace(remark, "")
        assert all(re.fullmatch(r"(\* \[\[[^]]*]]:)? *", line) for line in below.split("\n")), listed
        assert all(talk.count("I am a bot") == 1 for talk in self._talk_pages())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_happens_the_bots_pages_stay_right(bot, wiki, sister_wiki, wikidata, monkeypatch, seed):
    monkeypatch.setattr(policy, "NOTICE_AUDITED", 0)  # so that there are notices, whatever the audits say
    bot.allow_notices()
    bot.configure(settle_hours=SETTLE, talk_confidence=0.5, marks=True, mark_pages=1)
    story = Story(bot, wiki, sister_wiki, wikidata, seed)
    try:
        for act in (story.update, story.wait, story.run):
            act(0)
        story.sister_suppress(1, hours=31 * 24)  # a notice waits for that
        assert story.secrets[0] in wiki.text(f"Talk:{story.titles[1]}")
        for _ in range(STEPS):
            story.step()
        story.wait(0)
        bot.run()
        story.check(settled=True)
        edits = wiki.bot_edits()
        bot.run()
        assert wiki.bot_edits() == edits
    finally:
        print(*story.log, sep=", ")
    assert story.rows_checked and any(title.startswith("Talk:") for title in edits)
    assert all(BOT in title or title.startswith("Talk:") for title in edits)
