"""Coverage-guided fuzzing; it needs `pip install atheris`.

Usage: python tests/fuzz.py wikitext|values|dump [-max_total_time=60]
What it finds goes into test_fuzz_finds.py.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["factwatch", "factwatch_models"]):
    from dumpkit import box, dump, page, revision
    from factwatch.dumps.decompress import DumpError
    from test_fuzz_finds import read_dump, read_values, read_wikitext

WORDS = [
    *(
        "{{",
        "}}",
        "{{{",
        "}}}",
        "[[",
        "]]",
        "\\x0a|",
        "\\x0a==",
        "<!--",
        "-->",
        "<ref>",
        "</ref>",
        "<br>",
        "{{Infobox x",
    ),
    *(
        "{{convert|",
        "{{dts|",
        "{{formatnum:",
        "embed=",
        "2020",
        "1,234",
        " million",
        "May ",
        "&#",
        "\\xc2\\xb2",
        "\\xc4\\xb0",
    ),
    *(
        "\\xc5\\xbf",
        "\\xe1\\xb1\\x91",
        "\\xc4\\xb1",
        "<page>",
        "</page>",
        "<revision>",
        "</revision>",
        "<ns>",
        ' deleted=\\"\\"',
    ),
]
SEEDS = {
    "wikitext": box(a="[[b|c]]", d="{{ubl|1|2}}") + "It was 1900.\0" + box(a=2) + "It was 1901.",
    "values": "1,234 (May 2020)\0{{dts|2021|5|8}} 2 million",
    "dump": dump(page(1, "A", [revision(1, box(a=1)), revision(2, None), revision(3, box(a=2))])),
}


def run(data):
    if target == "dump":
        with suppress(DumpError):
            read_dump(data)
    else:
        {"wikitext": read_wikitext, "values": read_values}[target](*data.decode(errors="ignore").split("\0"))


if __name__ == "__main__":
    target = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "seed").write_text(SEEDS[target])
        Path(folder, "words").write_text("".join(f'"{word}"\n' for word in WORDS))
        atheris.Setup([*sys.argv, f"-dict={folder}/words", "-timeout=5", "-max_len=2000", folder], run)
        atheris.Fuzz()
