"""Made-up page histories, as the models take them."""

import random

from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.findings import judging, training
from factwatch_models.findings.evidence import Clock, Context, Library, Rulebook
from factwatch_models.profile import Profile
from factwatch_models.records import DAY, FieldChange, PageHistory, Source

ORIGIN = 16_436  # 2015-01-01, in days


def at(day):
    return int((ORIGIN + day) * DAY)


def history(page_id, edits, template="Infobox thing", swaps=()):
    """`edits` maps days after ORIGIN to the fields that were set then. The day is also the revision's id."""
    values, changes = {}, []
    for day, fields in sorted(edits.items()):
        for name, value in sorted(fields.items()):
            if (new := str(value)) != values.get(name, ""):
                changes.append(FieldChange(int(day), at(day), 0, template, name, values.get(name, ""), new))
                values[name] = new
    return PageHistory(page_id, f"Page {page_id}", changes, swaps)


def facts(past, text="", profile=None, language="en"):
    """A history as detectors see it. `text` is that of its last edit."""
    last = past.changes[-1]
    return Article(
        history=past,
        newest=Source(past.id, past.title, last.revision, last.timestamp),
        profile=profile or Profile(language=language),
        read_text=lambda: text,
    )


class MadeUpLibrary(Library):
    """`outside` has each page id's outside facts."""

    def __init__(self, pages, outside=None):
        self.article = {page.title: page for page in pages}.get
        self.outside = (outside or {}).get


def judge(pages, end, now=None, outside=None):
    """Learn from histories or `facts` up to day `end`, and give all their findings, also the held ones."""
    pages = [page if isinstance(page, Article) else facts(page) for page in pages]
    clock, kinds = Clock(now=at(now or end), end=at(end)), detectors().values()
    context = Context(clock=clock, rules=Rulebook(), library=MadeUpLibrary(pages, outside))
    families = sorted({box.family for page in pages for box in page.boxes})
    learned = [rule for family in families for rule in training.learn(family, pages, kinds, context)]
    context.rules.add(training.pooled(learned, kinds))
    settling = judging.Settling(now=clock.now, wait=DAY)
    return [finding for page in pages for finding in judging.find(page, kinds, context, settling)]


def athlete(page_id, seed=0, years=6):
    """Matches rise often, goals sometimes with them, and the rest is noise."""
    rng = random.Random(f"{seed} {page_id}")
    matches, goals, day = rng.randrange(100), rng.randrange(20), rng.randrange(300)
    edits = {day: {"matches": matches, "goals": goals, "club": "A", "home": 0, "away": 0, "height": 180}}
    while (day := day + rng.choice([1, 3, 20, 30, 90])) < 365 * years:
        edits[day] = edit = {}
        if rng.random() < 0.6:
            edit["matches"] = matches = matches + rng.randrange(1, 5)
        if rng.random() < (0.5 if edit else 0.02):
            edit["goals"] = goals = goals + 1
        if rng.random() < 0.2:
            edit |= {"home": day, "away": day} if rng.random() < 0.97 else {"home": day}
        if rng.random() < 0.2:
            edit[rng.choice(["club", "height"])] = rng.choice(["", "A", "B", "1 2", "12"])
    return history(page_id, edits, f"Infobox sport {page_id % 3}")
