"""How MediaWiki spells the name of a page, a template or a user."""

import re
import unicodedata
from typing import NamedTuple

# These follow MediaWikiTitleCodec::splitTitleString and Language::ucfirst.
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_DOTTED_I = ("az", "kaa", "tr")


def tidy_title(text: str) -> str:
    """Without a section, a leading colon, underscores, spare spaces or direction marks. Case stays."""
    name = text.partition("#")[0].replace("_", " ")
    if not name.isascii():
        name = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", name))
    return " ".join(name.split()).lstrip(": ")


class TitleRule(NamedTuple):
    """What a wiki does to the first letter. Wiktionaries are case-sensitive, and leave it."""

    language: str = ""
    is_case_sensitive: bool = False

    def spell(self, text: str) -> str:
        """The title as the wiki stores it."""
        name = tidy_title(text)
        if self.is_case_sensitive:
            return name
        if name.startswith("i") and self.language in _DOTTED_I:
            return "İ" + name[1:]
        # Title case, which Georgian lacks. A letter without a single capital, such as ß, stays.
        capital = name[:1].title()
        return capital + name[1:] if len(capital) == 1 else name


_WIKIPEDIA = TitleRule()


def page_name(text: str) -> str:
    """The spelling on a Wikipedia, where the wiki's own rule is not at hand."""
    return _WIKIPEDIA.spell(text)
