"""How well values are read and patched: python benchmarks/values.py [revenue] [unread] [patches]

All three count the held-out pages alone; with `--open`, the others.
revenue: in each language, the share of revenues whose amount is right. The languages give different
    years, so an amount counts if it is within a factor of five of the median of the other languages;
    a wrong scale word or separator is off by ten or more. Pages that disagree may themselves be wrong,
    so labels/revenue.csv (model-labelled) gives the amount that each of them states, if it states one.
unread: of the values in English articles that hold a digit, the share that is unread. Pictures, their
    sizes, addresses and references do not count.
patches: proposes a made-up newer value for the figures, dates, open spans and links of real pages, and
    checks each patch by applying it and reading the page again.
"""

import csv
import json
import random
import re
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

from common import DATA, WIKIS, archive, is_held_out
from factwatch.dumps.current import open_current
from factwatch_models.document import Article
from factwatch_models.fixes import Proposal, edited, fix_for
from factwatch_models.profile import Profile
from factwatch_models.records import Citation
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.references import references_in
from factwatch_models.wikitext.scanner import without
from factwatch_models.wikitext.values import Date, Kind, Value, closes, reader

REVENUE = {
    "ar": "العائدات",
    "de": "umsatz",
    "en": "revenue",
    "es": "ingresos",
    "fr": "chiffre_d'affaires",
    "hi": "राजस्व",
    "ko": "매출액",
    "nl": "omzet/jaar",
    "ru": "оборот",
    "sv": "omsättning",
    "tr": "gelir",
    "zh": "營業額",
}
LABELS = Path(__file__).with_name("labels") / "revenue.csv"
FACTOR = 5
FIELDS_A_PAGE = 3
PICTURE_OR_ADDRESS = re.compile(
    r"\.(?:jpe?g|png|svg|gif|tiff?|og[gav]|pdf)\b|\d ?px\b|https?:|www\.|{{url", re.I
)
ARTICLES = sorted((DATA / "articles").glob("*.7z"))
COMPANIES = {language: DATA / "languages" / f"company-{language}.xml" for language in REVENUE}


def is_counted(title):
    return is_held_out(title) != ("--open" in sys.argv)


def pages(path, wanted=is_counted):
    with open_current(path, wanted) as dump:
        for head, revision in dump.articles:
            yield head.title, revision.text


def revenue():
    lines = (DATA / "languages" / "company-items.jsonl").read_text("utf-8").splitlines()
    company = {
        link["title"]: item["id"] for item in map(json.loads, lines) for link in item["sitelinks"].values()
    }
    amounts, counted = defaultdict(dict), defaultdict(list)
    for language, path in COMPANIES.items():
        for title, text in pages(path, company.__contains__):
            if wikitext := infoboxes(text)[0].fields.get(REVENUE[language]):
                quantity = reader(language).read(wikitext).quantity
                amounts[company[title]][language] = quantity and quantity.amount
                counted[language] += [company[title]] * is_counted(title)
    with LABELS.open(encoding="utf-8") as file:
        stated = {(row["language"], row["item"]): float(row["amount"]) for row in csv.DictReader(file)}
    for language, companies in counted.items():
        agreeing = right = total = 0
        for one in companies:
            if others := [amount for other, amount in amounts[one].items() if amount and other != language]:
                amount = amounts[one][language] or 0
                agrees = 1 / FACTOR < amount / statistics.median_low(others) < FACTOR
                total, agreeing = total + 1, agreeing + agrees
                right += agrees or amount == stated.get((language, one))
        print(
            f"revenue  {language}  {total:3} pages, {agreeing / total:4.0%} agree, {right / total:4.0%} right"
        )


def unread():
    for path in ARTICLES:
        values = [
            value for _, text in pages(path) for box in infoboxes(text) for value in box.fields.values()
        ]
        shown = [without(value, "ref") for value in values]
        kinds = Counter(
            reader("en").read(value).kind
            for value in shown
            if re.search(r"\d", value) and not PICTURE_OR_ADDRESS.search(value)
        )
        shares = ", ".join(f"{kind} {count / kinds.total():.1%}" for kind, count in kinds.most_common())
        print(f"unread   {path.name}  {kinds[Kind.UNREAD]} of {kinds.total()}: {shares}")


def proposal(old, draw):
    """A newer value of the same kind, and a test of whether a value says it."""
    if old.kind is Kind.QUANTITY:
        was = old.quantity
        amount = was.amount + was.precision * draw.randint(
            1, max(2, int(abs(was.amount) / was.precision / 3))
        )
        as_of = Date(was.as_of.year + 2) if was.as_of else None
        new = was._replace(amount=amount, as_of=as_of, alternative=None)
        return (
            Value.of_quantity(new),
            lambda value: (
                abs(value.quantity.amount - amount) < value.quantity.precision * 0.51
                and (value.quantity.unit, value.quantity.as_of) == (was.unit, as_of)
            ),
        )
    if old.kind is Kind.DATE:
        date = Date(
            old.date.year + 2 or 1,
            old.date.month and draw.randint(1, 12),
            old.date.day and draw.randint(1, 28),
        )
        return Value.of_date(date), lambda value: value.date == date
    if old.kind is Kind.SPAN and old.span.is_open:
        return Value.of_date(Date(2026)), lambda value: closes(old, value)
    if old.kind is Kind.ENTITY:
        return Value.of_entity("Ann Lee"), lambda value: value.entity == "Ann Lee"
    return None


def outcome(article, field, new, says):
    offer = Proposal(value=new, source=article.newest, citation=Citation("https://example.org/", "Source"))
    if not (fix := fix_for(field, offer)):
        return "no fix"
    edit, read = edited(article, [fix]), article.reader.read
    meant = {part.place.field for part in fix}
    was = {own.name: own.value.text for own in reversed(list(article.fields))}
    if not edit.made or any(
        read(text).text != was.get(name) for name, text in edit.patch.items() if name not in meant
    ):
        return "wrong"
    value = read(edit.patch.get(field.name, field.raw))
    cited = [ref.content for ref in references_in(field.value.sources) if ref.content and not ref.group]
    keeps_reference = cited and cited[0] in value.sources and len(value.figures) < 2
    return "right" if says(value) and not keeps_reference else "wrong"


def patches():
    draw = random.Random(1)
    files = [("en", path) for path in ARTICLES] + list(COMPANIES.items())
    files += [(name.partition("-")[0], archive(name)) for name in WIKIS]
    counts = defaultdict(Counter)
    for language, path in files:
        profile = Profile(language=language)  # what goes with a value is measured by fixes.py
        for title, text in pages(path):
            article = Article.of_text(title, text, profile)
            fields = list(article.fields)
            draw.shuffle(fields)
            proposals = ((field, made) for field in fields if (made := proposal(field.value, draw)))
            for _, (field, made) in zip(range(FIELDS_A_PAGE), proposals, strict=False):
                counts[field.value.kind][result := outcome(article, field, *made)] += 1
                if result == "wrong" or (result != "right" and "--open" in sys.argv):
                    print(f"{result}: {title}: {field.name} = {field.raw[:150]!r}")
    for kind, results in counts.items():
        print(f"patches  {kind:8}  {dict(results.most_common())}")


if __name__ == "__main__":
    parts = {"revenue": revenue, "unread": unread, "patches": patches}
    for part in [name for name in sys.argv[1:] if name != "--open"] or parts:
        parts[part]()
