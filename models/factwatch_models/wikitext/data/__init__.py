"""The tables that say how templates, words and units read. Each is loaded on first use."""

from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

_MAX_ABBREVIATION = 3  # letters


@cache
def table(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


@cache
def english_number_words() -> frozenset[str]:
    """Numbers, scales and months as whole words, in lower case. Ingest thus need not load CLDR."""
    words = table("words")["en"]
    scales = [word for word in words["scales"] if len(word) > _MAX_ABBREVIATION]
    return frozenset(map(str.lower, chain(*words["numbers"].values(), scales, words["months"])))
