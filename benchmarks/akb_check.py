"""What `check` finds in real sentences, with the listed entries of WikiIns and VitaminC.

Usage: python benchmarks/akb_check.py
"""

from akb_data import edits, other_texts
from akb_quality import listed
from factwatch.tasks.corrections import language
from factwatch_models.akb import matching
from factwatch_models.akb.articles import Article


def main() -> None:
    tools = language.load()
    kept = [one for name in ("wikiins", "vitaminc") for one in edits(name, tools) if one.verdict.claim]
    entries = listed(kept, [(0, 0)] * len(kept))
    claims = [one.verdict.claim for one in entries]
    keys = [(*claim.key, number) for number, claim in enumerate(claims)]

    def find(title: str, text: str, among: list[tuple[str, str, int]]) -> list[matching.Match]:
        return list(
            matching.find(Article(title, text, tools.wordnet), among, claims.__getitem__, tools.parse)
        )

    named = [number for number, claim in enumerate(claims) if claim.anchors]
    print(f"{len(named)} of {len(claims)} entries have a subject or a title")
    for side in "old_sentence", "new_sentence":
        texts = {number: getattr(entries[number].verdict.candidate.swap, side) for number in named}
        found = sum(bool(find(claims[at].topic, text, [keys[at]])) for at, text in texts.items())
        print(f"{found} are found in their own {side}")
    pages = other_texts()
    print(f"Found on other pages, in {sum(map(len, pages.values())):,} sentences:")
    for title, sentences in pages.items():
        for match in find(title, "\n".join(sentences), keys):
            if entries[match.entry].page != title:
                print(f"  {title}: {match.text}\n    as in {claims[match.entry].sentence}")


if __name__ == "__main__":
    main()
