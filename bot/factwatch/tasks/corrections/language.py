"""Where the language data is, and loading it. The parser and the NLI model load when first needed."""

import mmap
import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from factwatch_models.corrections.english import wordnet
from factwatch_models.corrections.judging import Tools

from ...errors import FactwatchError
from ...imports import hiding

PARSER, WORDNET, NLI = "en_core_web_sm", "wordnet", "nli"
NEEDED = {
    PARSER: ("config.cfg", "meta.json"),
    WORDNET: wordnet.FILES,
    NLI: ("config.json", "model.safetensors"),
}
_BLANK = "factwatch.BlankTokenizer.v1"
_PREFIXED = re.compile(r"(?:re|co)-[a-z]+")  # split at its hyphen, "re-elected" is parsed as no verb
_BATCH = 16  # larger batches are no faster, and take more memory


def data_folder() -> Path:
    """The folder that FACTWATCH_DATA names, or else the user's cache folder."""
    from platformdirs import user_cache_path

    named = os.environ.get("FACTWATCH_DATA")
    return Path(named).expanduser() if named else user_cache_path("factwatch")


def has_part(folder: Path, part: str) -> bool:
    """Whether the folder has the files that this part of the language data needs."""
    return all((folder / name).is_file() for name in NEEDED[part])


def lacking(nli: bool = False) -> str:
    """What is missing and how to get it, or ""."""
    folder = data_folder()
    if not all(has_part(folder / part, part) for part in (PARSER, WORDNET)):
        return f"the language data is not in {folder}; run `factwatch setup`"
    if nli and not (find_spec("torch") and find_spec("transformers")):
        return "NLI needs the `nli` extra; install it, or run `factwatch mine --no-nli`"
    if nli and not has_part(folder / NLI, NLI):
        return f"the NLI model is not in {folder}; run `factwatch setup --nli`"
    return ""


@cache
def _parser(folder: Path) -> Any:
    # spaCy imports torch if it can, for models that we do not use. That costs seconds and 200 MB.
    try:
        with hiding("torch"):
            import spacy
            from spacy.tokenizer import Tokenizer
            from spacy.util import registry

            # The tokenizer's rules come from the model's files; building the default ones first is slow.
            registry.tokenizers.register(_BLANK, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
            config = {"nlp.tokenizer": {"@tokenizers": _BLANK}}
            parser: Any = spacy.load(folder, exclude=["senter"], config=config)
    except (OSError, ValueError) as error:
        raise FactwatchError(f"cannot load {folder} ({error}); run `factwatch setup --force`") from error
    parser.tokenizer.token_match = _PREFIXED.fullmatch
    return parser


@cache
def _wordnet(folder: Path) -> wordnet.WordNet:
    files = {}
    for name in wordnet.FILES:
        with (folder / name).open("rb") as file:
            files[name] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return wordnet.WordNet(files)


@cache
def _classifier(folder: Path) -> Any:
    transformers = import_module("transformers")  # an extra, which type checks cannot count on
    # On short sentences more threads gain little, and stall where the cores are shared.
    import_module("torch").set_num_threads(1)
    transformers.logging.disable_progress_bar()
    return transformers.pipeline("text-classification", model=str(folder), top_k=None, device="cpu")


def without_data() -> Tools:
    """Tools that know no word and parse nothing. They do for dates, figures and fixed fields."""
    return Tools(wordnet.WordNet(dict.fromkeys(wordnet.FILES, b"")), parse=lambda texts: (), has_parser=False)


def load(nli: bool = False) -> Tools:
    """The language tools. Raises FactwatchError if their data is not installed."""
    if problem := lacking(nli):
        raise FactwatchError(problem)
    folder = data_folder()

    def parse(sentences: Sequence[str]) -> Iterable[Any]:
        return list(_parser(folder / PARSER).pipe(sentences, batch_size=_BATCH))

    def contradiction(pairs: Sequence[tuple[str, str]]) -> list[float]:
        inputs = [{"text": old, "text_pair": new} for old, new in pairs]
        results = _classifier(folder / NLI)(inputs, truncation=True)
        labels = (label for result in results for label in result)
        return [round(label["score"], 4) for label in labels if label["label"] == "contradiction"]

    return Tools(_wordnet(folder / WORDNET), parse, contradiction if nli else None)
