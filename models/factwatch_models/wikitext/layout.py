"""Where each template and each of its parameters stands in some wikitext."""

import re
from itertools import pairwise
from typing import NamedTuple

from .scanner import BLANK, blanked

_TOKEN = re.compile(r"\{\{\{[^{}]*\}\}\}|\{\{|\}\}|\[\[|\]\]|[|=]")


class Parameter(NamedTuple):
    """The offsets of a parameter's pipe, and of its value with the space around that."""

    pipe: int
    start: int
    end: int


class Call(NamedTuple):
    """One use of a template. Its unnamed parameters are numbered from "1"."""

    name: str
    start: int
    end: int
    parameters: dict[str, Parameter]


def calls(wikitext: str) -> list[Call]:
    """The templates outside comments and extension tags, nested ones too, in order of their start."""
    text, found = blanked(wikitext), []
    stack: list[list[int]] = []  # for each open template or link: its start, then its own pipes and signs
    for token in _TOKEN.finditer(text):
        mark, opened = token[0], text[stack[-1][0]] if stack else ""
        if mark in ("{{", "[["):
            stack.append([token.start()])
        elif mark in "|=" and opened == "{":
            stack[-1].append(token.start())
        elif mark == "]]" and opened == "[":
            stack.pop()
        elif mark == "}}" and opened == "{":
            found.append(_call(text, stack.pop(), token.start()))
    return sorted(found, key=lambda call: call.start)


def _call(text: str, marks: list[int], end: int) -> Call:
    start, *edges = *marks, end
    pipes = [index for index, edge in enumerate(edges) if text[edge] != "="]
    parameters, unnamed = {}, 0
    for index, following in pairwise(pipes):
        pipe, sign = edges[index], edges[index + 1]
        if following > index + 1:
            parameters[_name(text[pipe + 1 : sign])] = Parameter(pipe, sign + 1, edges[following])
        else:
            unnamed += 1
            parameters[str(unnamed)] = Parameter(pipe, pipe + 1, sign)
    return Call(_name(text[start + 2 : min(edges[pipes[0]], start + 300)]), start, end + 2, parameters)


def _name(text: str) -> str:
    return text.replace(BLANK, "").strip()
