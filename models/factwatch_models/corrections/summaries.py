"""What an edit summary says that the edit did."""

import re
from functools import lru_cache
from typing import NamedTuple


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.I)


_SECTION = re.compile(r"/\*.*?\*/|^=+[^=]*=+")
_REVERT = _cue(r"rvv?t?|revert\w*|undid|undo\w*|vandal\w*|restor\w+|roll(?:ed )?back|hoax|test edits?")
_UPDATE = _cue(
    r"upd+at\w*|upd|now|currently|no longer|any ?more|latest|recent(?:ly)?|out[ -]?(?:of[ -])?dated?|renamed?"
    r"|new (?:name|figures?|data|numbers?|census)|has (?:moved|changed|left)|as of|so far"
)
_FIX = _cue(
    r"corr+ect\w*|fix\w*|wrong\w*|incorrect\w*|errors?|erroneous\w*|mistake\w*|inaccura\w+|factual\w*|actually"
    r"|should (?:be|read)|oops|according to|per (?:the )?(?:cited )?(?:sources?|ref\w*|cit\w+)"
    r"|(?:sources?|ref\w*) (?:says?|states?|gives?)"
)
_CONTRAST = _cue(r"not|instead of|rather than|never|wasn'?t|isn'?t")
_SPELLING = _cue(r"typos?|sp|spell\w*|miss?pel\w+|spelt|orthograph\w+|diacritics?|accents?|translit\w*")
_STYLE = _cue(
    r"ce|c/e|copy ?edit\w*|gramm[ae]r|(?:re)?word(?:ing|ed)?|(?:re)?phras\w+|style|mos|format\w*|fmt"
    r"|consisten\w+"
    r"|clean(?:ed|ing)? ?up|tidy\w*|n?pov|neutral\w*|dab|disambig\w*|redirects?|(?:wiki)?link\w*|wl|wikif\w+"
    r"|awb|clarif\w+|clarity|clearer|ambigu\w+|redundan\w+|repeat\w*|repetit\w+|abbr\w*|acronym|capitali[sz]\w+"
    r"|(?:sur|last |first |full |common |english )names?|known as|prefer\w*|better|more specific"
    r"|plural|singular|synonym\w*|translat\w+|terms?|terminology"
)


class Summary(NamedTuple):
    text: str  # without the section's name
    reverts: bool
    updates: bool
    fixes: bool
    contrasts: bool
    respells: bool
    restyles: bool


@lru_cache(maxsize=256)
def read_summary(comment: str) -> Summary:
    text = _SECTION.sub("", comment).strip()
    cues = _REVERT, _UPDATE, _FIX, _CONTRAST, _SPELLING, _STYLE
    return Summary(text, *(bool(cue.search(text)) for cue in cues))
