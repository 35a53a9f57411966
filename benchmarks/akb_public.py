"""How many listed entries may be public, and how many of the small wikis' entries are real.

Usage: python benchmarks/akb_public.py

The small wikis' labels are a sample of the held-out half's listed entries.
"""

from akb_data import SMALL_WIKIS, history_of, labels, listed
from factwatch.tasks.corrections import language


def main() -> None:
    for name in ("en-musicians-later", "en-congress", *SMALL_WIKIS):
        shown = listed(history_of(name, language.without_data() if name in SMALL_WIKIS else language.load()))
        whole = sum(not swap.verdict.living for swap in shown)
        brief = sum(swap.verdict.living and bool(swap.verdict.brief) for swap in shown)
        truth = labels(name)
        judged = [truth[swap.id] for swap in shown if swap.id in truth]
        print(
            f"{name:<20}{len(shown):>4} listed; public: {whole} with their sentence, {brief} without; "
            f"real: {sum(judged)} of {len(judged)} labelled"
        )


if __name__ == "__main__":
    main()
