"""How often the subject of a real article is taken for a thing, about which corrections may be public.

Run it with `tuning` or `held-out`, and with `--show` to list the people who are taken for things.
"""

import re
import sys
from collections import Counter
from itertools import islice

from akb_data import PROFILE, half
from common import archive
from factwatch.dumps.current import open_current
from factwatch.tasks.corrections import language
from factwatch_models.corrections.english.living import may_be_living
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.document import Article
from factwatch_models.wikitext.infoboxes import InfoboxReader

FILES = ("en-mixed", "en-musicians", "en-managers", "en-congress")
NOW = 1_700_000_000
SENTENCES = 20  # from the top of each article
PERSONAL = re.compile(r"\[\[Category: *(?:Living people|[^\]|]* births)\b[^\]]*\]\]", re.I)
LIFE = re.compile(r"\[\[Category:[^\]]*(?:living people|birth|death)[^\]]*\]\]", re.I)
CATEGORY = re.compile(r"\[\[Category:[^\]]*\]\]", re.I)
BRACKET = re.compile(r"\((?:[^()]|\([^()]*\))*\)")


def versions(text: str) -> dict[str, str]:
    """The text without infoboxes, dated brackets and categories of life; then without any category."""
    body = InfoboxReader().read(text).body
    bare = LIFE.sub("", BRACKET.sub(lambda found: "" if re.search(r"\d{3}", found[0]) else found[0], body))
    return {"people, stripped": bare, "people, with no category": CATEGORY.sub("", bare)}


def main(wanted: str, show: bool) -> None:
    wordnet = language.load().wordnet
    total, things, public = Counter(), Counter(), Counter()
    held = Counter()
    for name in FILES:
        with open_current(archive(name)) as dump:
            pages = [(page.title, last.text) for page, last in dump.articles if half(page.title) == wanted]
        for title, text in pages:
            others = {"others in en-mixed": text} if name == "en-mixed" else {}
            for group, version in (versions(text) if PERSONAL.search(text) else others).items():
                topic = Topic(Article.of_text(title, version, PROFILE), wordnet)
                is_thing = topic.article.subject.is_known_thing
                total[group] += 1
                things[group] += is_thing
                is_public = not topic.is_person and not may_be_living([], topic, NOW)
                public[group] += is_public
                sentences = islice(topic.article.sentences(), SENTENCES if is_public else 0)
                held.update(may_be_living([found.text], topic, NOW) for found in sentences if found.text)
                if show and is_thing and group not in others:
                    print(f"{group}: {title}: {topic.article.first_sentence}")
    for group, count in total.items():
        print(f"{group}: of {count}, {things[group]} are things, {public[group]} also by their title")
    print(f"sentences of those: of {held.total()}, {held[False]} can be public")


if __name__ == "__main__":
    main(sys.argv[1], "--show" in sys.argv)
