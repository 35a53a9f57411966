"""Whether fixes are fit to save, by benchmarks/README.md: python benchmarks/fixes.py [STEP]... [--open]

audit: a sample of the real `sister` and `wikidata` fixes. It prints those that have no label yet.
closing: each page's real fixes are saved as one revision, and the page is judged again.
markup: real English infoboxes get a made-up later figure with a citation. This shows mechanics, not quality.
cite: those pages are saved on a real MediaWiki, before and after. Templates are stand-ins.

Only held-out pages count. With --open the other half does, and its fixes are printed.
"""

import re
import shutil
import sys
from collections import Counter, defaultdict
from functools import cache
from hashlib import sha1
from pathlib import Path

import factwatch
from audit import read_labels
from common import archive, is_held_out, scratch
from factwatch import profiles
from factwatch.dumps.current import open_current
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.tasks.detect.fixing import diff_of
from factwatch_models.document import Article
from factwatch_models.fixes import Proposal, edited, fix_for
from factwatch_models.records import DAY, Citation
from factwatch_models.wikitext.layout import calls
from factwatch_models.wikitext.references import plain_name
from factwatch_models.wikitext.scanner import without
from factwatch_models.wikitext.templates import template_name
from factwatch_models.wikitext.values import Date, Value
from outside_data import compared

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from dumpkit import START, dump, page, revision
from fixkit import OUTSIDE, STAND_INS, cite_errors, infobox_showing
from wikikit import people, server

IS_OPEN = "--open" in sys.argv
REAL = {"sister": ("company-en", "university-en"), "wikidata": ("vep",)}
SAMPLE = 60  # fixes of each kind
MAX_SAVED = 150  # pages
SOURCE = Citation("https://stats.example/2031", "Made-up figures", publisher="Office", published="2031-03-04")


def counts(title):
    return is_held_out(title) != IS_OPEN


def shuffled(things):
    return sorted(things, key=lambda thing: sha1(repr(thing).encode()).digest())


def changed_lines(diff):
    return "\n".join(line for line in diff.split("\n")[2:] if line[:1] in ("+", "-"))


@cache
def listed(data):
    with factwatch.Database(compared(data)) as db:
        return [row for row in db.stale() if counts(row.page)]


def audit():
    labels = {(row["data"], row["page"], row["field"]): row["label"] for row in read_labels("fixes")}
    for kind, sets in REAL.items():
        rows = {(data, row.page, row.field): row for data in sets for row in listed(data) if row.kind == kind}
        fixes = [key for key, row in rows.items() if row.diff]
        sample = shuffled(fixes)[:SAMPLE]
        for key in (key for key in sample if key not in labels):
            print("#", *key, rows[key].reason, "\n" + changed_lines(rows[key].diff))
        verdicts = Counter(labels.get(key, "unlabelled") for key in sample)
        print(f"{kind}: {len(fixes)} of {len(rows)} rows have a fix; {dict(verdicts)}")


def closing():
    for data in (data for sets in REAL.values() for data in sets):
        rows = listed(data)
        path, titles = (
            shutil.copy(compared(data), scratch("fixed.db")),
            {row.page for row in rows if row.diff},
        )
        with open_database(Path(path)) as stored:
            day = (meta.end_of_data(stored) - int(START.timestamp())) // DAY + 7
            ids = {title: timelines.page_id(stored, title) for title in titles}
        with factwatch.Database(path) as db:
            pages = [
                page(id_, title, [revision(10**10 + id_, db.fix(title), day)]) for title, id_ in ids.items()
            ]
            pages.append(page(10**9, "Later", [revision(10**11, "{{Infobox new|a=1}}", day + 7)]))
            xml = re.sub(r' xml:lang="en"|<siteinfo>.*</siteinfo>', "", dump(*pages))
            (saved := scratch("fixed.xml")).write_text(xml, "utf-8")
            db.ingest(saved, workers=1)
            stale = [row for row in db.stale() if row.page in titles and row.tier == "stale"]
        after = {(row.page, row.field, row.kind) for row in stale}
        before = {(row.page, row.field, kind) for row in rows for kind in row.kinds}
        fixed = {(row.page, row.field, row.kind) for row in rows if row.diff}
        print(
            f"{data}: {len(fixed)} fixes; still listed {sorted(fixed & after)}; new {sorted(after - before)}"
        )


def later(field):
    """A made-up figure for a field that outside sources have one for."""
    was = field.value.quantity
    if not (was and field.profile and field.profile.property) or field.value.filled_by_template:
        return None
    amount = was.amount + was.precision * max(1, round(was.amount / was.precision * 0.07))
    new = was._replace(amount=amount, as_of=Date(2030), approximate=False, alternative=None)
    return Proposal(value=Value.of_quantity(new), source=OUTSIDE, citation=SOURCE)


@cache
def made_up():
    """Each page with such fields: its article, their fixes, and the edit that makes them all."""
    found, profile = [], profiles.load("en")
    for data in "en-mixed", "en-countries":
        with open_current(archive(data)) as current:
            for head, newest in (entry for entry in current.articles if counts(entry[0].title)):
                article = Article.of_text(head.title, newest.text, profile)
                fixes = [fix_for(field, offer) for field in article.fields if (offer := later(field))]
                found += [(article, fixes, edited(article, fixes))] if fixes else []
    return found


def comments(text):
    """Those in a reference go with it."""
    return without(text, "ref").count("<!--")


def markup():
    total = Counter()
    for article, fixes, edit in made_up():
        total.update(pages=1, figures=len(fixes), fixes=sum(map(bool, fixes)), made_together=len(edit.made))
        total.update(with_lead=sum(any(not part.place.field for part in fix) for fix in fixes))
        total.update(comments_lost=comments(article.wikitext) - comments(edit.text))
        if IS_OPEN and edit.made:
            print("#", article.title, "\n" + changed_lines(diff_of(article, edit.text)))
    print(dict(total))


def stand_ins(texts):
    """Each template that holds a footnote shows all of its parameters."""
    shown, known = defaultdict(set), set(map(plain_name, STAND_INS))
    for text in texts:
        for call in calls(text):
            is_own = ":" not in call.name and plain_name(call.name) not in known and "{" not in call.name
            if is_own and re.search(r"<ref|\{\{(?:r|efn|refn|sfn)\|", text[call.start + 2 : call.end], re.I):
                shown[template_name(call.name)].update(call.parameters)
    return STAND_INS | {name: infobox_showing(sorted(names)) for name, names in shown.items()}


def cite():
    edits = {article.title: (article.wikitext, edit.text) for article, _, edit in made_up() if edit.made}
    titles, total = shuffled(edits)[:MAX_SAVED], Counter()
    with server.serve() as running:
        wiki = people.TestWiki(running)
        for name, text in stand_ins(text for title in titles for text in edits[title]).items():
            wiki.ann.edit(f"Template:{name}", text)
        for number, title in enumerate(titles):
            errors = []
            for text in edits[title]:
                wiki.ann.edit(f"Page {number}", text)
                errors.append(Counter(cite_errors(wiki, f"Page {number}")))
            total.update(pages=1, had_errors=bool(errors[0]), gained_errors=bool(errors[1] - errors[0]))
            if errors[1] - errors[0]:
                print(title, errors[1] - errors[0])
    print(dict(total))


if __name__ == "__main__":
    steps = {step.__name__: step for step in (audit, closing, markup, cite)}
    for name in [name for name in sys.argv[1:] if name != "--open"] or steps:
        steps[name]()
