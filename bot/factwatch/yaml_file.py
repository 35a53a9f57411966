"""YAML files as people type them, read into dataclasses. Every error names its line."""

import re
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import yaml

from .errors import FactwatchError

T = TypeVar("T")

MAX_BYTES = 1 << 20
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = {int: re.compile(r"\d{1,9}|\d{1,3}(?:[,_]\d{3}){1,2}"), float: re.compile(r"\d{1,15}|\d{0,9}\.\d+")}


class _Fault(Exception):
    def __init__(self, node: yaml.Node, message: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {message}")


def _is_blank(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")


def _items(node: yaml.Node, name: str) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode):
        raise _Fault(node, f"{name} must be lines of the form `key: value`")
    items: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for key_node, value in node.value:
        key = re.sub(r"[\s-]+", "_", _scalar(key_node, str, "a key").lower())
        if node.flow_style and key.isdecimal() and _is_blank(value):
            raise _Fault(key_node, "inside braces a comma ends a value; write the number without commas")
        if key in items:
            raise _Fault(key_node, f"{key} is given twice")
        items[key] = key_node, value
    return items


def _scalar(node: yaml.Node, kind: type, name: str) -> Any:
    """Read by the type that is wanted, so that `wiki: no` is Norwegian and `name: 2024` is a name."""
    if not isinstance(node, yaml.ScalarNode):
        raise _Fault(node, f"{name} must be one value; put it in quotes if it has brackets or braces")
    typed = node.value.strip()
    if kind is bool:
        if typed.lower() not in _TRUTH:
            raise _Fault(node, f"{name} must be true or false, not {typed!r}")
        return _TRUTH[typed.lower()]
    if kind in _NUMBER:
        if not _NUMBER[kind].fullmatch(typed):
            example = "a whole number such as 50" if kind is int else "a number such as 0.5"
            raise _Fault(node, f"{name} must be {example}, not {typed!r}")
        return kind(typed.replace(",", ""))
    return typed


def _record(node: yaml.Node, kind: Any, name: str, folder: Path) -> Any:
    types, values = get_type_hints(kind), {}
    for key, (key_node, value) in _items(node, name).items():
        if key not in types:
            near = get_close_matches(key, types, 1)
            hint = f"did you mean {near[0]}?" if near else f"{name} takes {', '.join(types)}"
            raise _Fault(key_node, f"unknown key {key_node.value}; {hint}")
        if not _is_blank(value):
            values[key] = _value(value, types[key], key, folder)
    for field in fields(kind):
        if field.default is field.default_factory is MISSING and not values.get(field.name):
            raise _Fault(node, f"{name} needs `{field.name}`")
    try:
        return kind(**values)
    except FactwatchError as error:
        raise _Fault(node, str(error)) from None


def _value(node: yaml.Node, kind: Any, name: str, folder: Path) -> Any:
    arguments = get_args(kind)
    is_truth = isinstance(node, yaml.ScalarNode) and node.value.strip().lower() in _TRUTH
    if type(None) in arguments:  # of `bool | str | None`, the one that was typed
        kinds = [argument for argument in arguments if argument is not type(None)]
        return _value(node, kinds[0] if is_truth else kinds[-1], name, folder)
    if get_origin(kind) is tuple:
        nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
        filled = (child for child in nodes if not _is_blank(child))
        return tuple(_value(child, arguments[0], f"an item of {name}", folder) for child in filled)
    if get_origin(kind) is dict:
        children = {key: child for key, (_, child) in _items(node, name).items() if not _is_blank(child)}
        return {key: _value(child, arguments[1], key, folder) for key, child in children.items()}
    if is_dataclass(kind):
        return _record(node, kind, name, folder)
    return folder / Path(_scalar(node, str, name)).expanduser() if kind is Path else _scalar(node, kind, name)


def read(path: Path, kind: type[T]) -> T:
    """The file as a `kind`, or FactwatchError. Keys may have any case; paths start from its folder."""
    if path.stat().st_size > MAX_BYTES:
        raise FactwatchError(f"{path} is over {MAX_BYTES >> 20} MiB; put long lists in a titles_file")
    try:
        root = yaml.compose(path.read_text(encoding="utf-8-sig").replace("\xa0", " "), yaml.SafeLoader)
        if root is None:
            raise FactwatchError(f"{path} is empty")
        result: T = _value(root, kind, "the file", path.parent)
    except UnicodeDecodeError:
        raise FactwatchError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = "indent with spaces, not tabs" if "'\\t'" in str(error.problem) else error.problem
        raise FactwatchError(f"{path}, line {line}: this is not valid YAML: {problem}") from None
    except yaml.YAMLError as error:
        raise FactwatchError(f"{path} is not valid YAML: {error}") from None
    except _Fault as fault:
        raise FactwatchError(f"{path}, {fault}") from None
    return result
