"""Writes random articles to a folder, to be read whole for recall. No rule of factwatch chooses or cuts them.

python benchmarks/reading_sample.py FOLDER COUNT                 held-out articles, for the figure
python benchmarks/reading_sample.py FOLDER COUNT --development   the other half, for writing rules

They are drawn from four files as one pool, without the pages that were read before. A reader who has not
seen the list notes all that an editor would update; those notes become labels/recall-whole.csv.
"""

import argparse
import re
from hashlib import sha1
from pathlib import Path

import mwparserfromhell
import mwxml

from audit import PROSE, read_labels
from common import is_held_out, plain_xml

_REFERENCE = re.compile(r"<ref[^>]*/>|<ref[^>]*>.*?</ref>", re.S)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def _cited_years(reference):
    years = sorted(set(_YEAR.findall(reference[0])))
    return f"[ref {' '.join(years)}]" if years else "[ref]"


def readable(wikitext):
    """The wikitext with links as their labels, and each reference as the years that it holds."""
    code = mwparserfromhell.parse(_REFERENCE.sub(_cited_years, wikitext), skip_style_tags=True)
    text = "".join(
        str(node.text or node.title)
        if isinstance(node, mwparserfromhell.nodes.Wikilink) and ":" not in node.title
        else str(node)
        for node in code.nodes
    )
    return re.sub(r"[ \t]+", " ", text)


def articles(data):
    """The file's last day, and its texts by title."""
    with plain_xml(data).open("rb") as file:
        newest = {
            page.title: max(page, key=lambda edit: edit.timestamp) for page in mwxml.Dump.from_file(file)
        }
    today = max(revision.timestamp for revision in newest.values()).long_format()[:10]
    return today, {title: revision.text or "" for title, revision in newest.items()}


def write_sample(folder, count, held_out):
    # Pages of other audits stay in: they were drawn because they have rows, and recall needs those too.
    seen = {row["page"] for row in read_labels("recall-whole")}
    pool = []
    for data in PROSE:
        today, texts = articles(data)
        titles = (title for title in texts if is_held_out(title) == held_out and title not in seen)
        pool += [(data, title, today, texts[title]) for title in titles]
    pool.sort(key=lambda page: sha1(f"whole {page[0]} {page[1]}".encode()).digest())
    folder.mkdir(parents=True, exist_ok=True)
    for number, (data, title, today, text) in enumerate(pool[:count], 1):
        head = f"DATA: {data}\nPAGE: {title}\nTODAY: {today}\n\n"
        (folder / f"{number:03}.txt").write_text(head + readable(text), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    write_sample(options.folder, options.count, not options.development)
