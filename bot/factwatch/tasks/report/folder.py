"""Replaces the report in a folder that may also hold the operator's own files.

A manifest lists the checksum of each file that a report wrote. No other file is changed or removed.
"""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from xxhash import xxh3_128_hexdigest as checksum

from ...errors import FactwatchError

MANIFEST = "factwatch-report.json"
_PARTIAL = ".factwatch-report.partial"
_OURS = re.compile(r"(?:assets/)?\w[\w.-]*")

Manifest = dict[str, list[str]]


def _not_ours(path: Path) -> FactwatchError:
    advice = "move it away, or choose another folder"
    return FactwatchError(f"{path} is not as a factwatch report left it; {advice}")


def _manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}
    try:
        files = json.loads(path.read_bytes())["factwatch_files"]
        if all(_OURS.fullmatch(name) and isinstance(sums, list) for name, sums in files.items()):
            return dict(files)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise _not_ours(path)


def _put(folder: Path, name: str, content: bytes, mode: int) -> None:
    """In one step, so that a web server never sends half a file."""
    partial, path = folder / _PARTIAL, folder / name
    partial.unlink(missing_ok=True)
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(content)
        path.parent.mkdir(exist_ok=True)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def replace_report(folder: Path, files: Mapping[str, bytes], *, private: bool) -> None:
    """Write the files, and remove the earlier report's. Raises `FactwatchError` if others are in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    # A private report is readable by its owner alone, since home folders on Toolforge are open to all.
    earlier, mode = _manifest(folder), 0o600 if private else 0o666
    # An edited file of an earlier report stops it too: it is the operator's now, and may hold private text.
    for name in sorted({*earlier, *files}):
        path = folder / name
        is_plain = path.is_file() and not path.is_symlink()
        if os.path.lexists(path) and not (is_plain and checksum(path.read_bytes()) in earlier.get(name, ())):
            raise _not_ours(path)

    def note(manifest: Manifest) -> None:
        _put(folder, MANIFEST, json.dumps({"factwatch_files": manifest}, indent=0).encode(), mode)

    current = {name: [checksum(content)] for name, content in files.items()}
    # Both reports are listed until the end, so that the next run can clean up after one that was killed.
    note({name: [*earlier.get(name, ()), *current.get(name, ())] for name in earlier | current})
    for name, content in files.items():
        _put(folder, name, content, mode)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink(missing_ok=True)
    note(current)
