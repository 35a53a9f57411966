"""Keeps the markup of a remark from acting on the rest of the page."""

import re

_ESCAPED = re.compile(r"<(nowiki|pre)\s*>.*?</\1\s*>|<!--.*?-->", re.S | re.I)
_PAIRED = re.compile(
    r"<!--|<(/?)([a-z][\w-]*)(?:\s[^<>]*)?(?<!/)>|\{\{|\}\}|^[ :]*\{\||^ *\|\}(?!\})", re.M | re.I
)
_NEEDS_NO_END = {"br", "hr", "wbr", "p", "li", "dd", "dt"}
_OPENERS = {"}}": "{{", "|}": "{|"}
_EXPANDED_ON_SAVE = re.compile(r"~~~|\{\{\s*(?:safe)?subst:|\[\[(?:[^\[\]|\n]+\||\|[^\[\]|\n]+)\]\]", re.I)
_ONE_CELL = re.compile(r"\n\|-[^\n]*\n[|!](?: *[\w-]+ *=[^|\[{<\n]*\|)? *((?:(?!\|\||!!|\n[|!]).)*)", re.S)


def is_closed(text: str) -> bool:
    """Whether it ends each comment, tag, template and table that it starts, and no other."""
    started: list[str] = []
    for found in _PAIRED.finditer(_ESCAPED.sub(" ", text)):
        name = (found[2] or found[0]).lower().strip(" :")
        if name in _NEEDS_NO_END:
            continue
        if not found[1] and name not in _OPENERS:
            started.append(name)
        elif (opener := _OPENERS.get(name, name)) in started:
            started.remove(opener)
        else:
            return False
    return not started


def only_cell(text: str) -> str:
    """What a table's row says, if the text is one with a single cell; otherwise the text."""
    return cell[1] if (cell := _ONE_CELL.fullmatch(text)) else text


def contained(text: str) -> str:
    """The text, with whatever it needs around it to be harmless and legible anywhere on a page."""
    active = _ESCAPED.sub(" ", text)
    # Tildes were typed inside the bot's nowiki or comment. Outside it, the bot's save would sign them.
    if _EXPANDED_ON_SAVE.search(active) or not is_closed(text):
        return "<nowiki>" + re.sub(r"(?i)<(?=/nowiki)", "&lt;", text) + "</nowiki>"
    if "\n|-" in active.partition("{|")[0]:
        cell = "" if text.startswith("\n|-") else "\n|" if text.startswith("\n") else "\n| "
        return f'\n{{| class="wikitable"{cell}{text}\n|}}'
    return text
