"""Puts the report's pages together."""

from functools import partial
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined

from factwatch_models.detectors import detectors

from ..cells import iso
from ..urls import article_path
from . import corrections, data, findings, mistakes, trust
from .content import Content, Files
from .plots import percent

INDEX = "index.html"
_PAGES = {
    INDEX: ("Findings", findings.page),
    "corrections.html": ("Corrections", corrections.page),
    "trust.html": ("Track record", trust.page),
    "mistakes.html": ("Patterns", mistakes.page),
}


def _number(value: object) -> object:
    return f"{value:,}" if isinstance(value, int) else value


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def render(content: Content) -> Files:
    """Every file of the report. The pages come after the files that they load."""
    files: Files = {}
    static = resources.files(__package__).joinpath("static")
    served = (file for file in static.iterdir() if file.name.endswith((".css", ".js")))
    assets = {file.name: data.add(files, file.name, file.read_bytes()) for file in served}
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": _number, "counted": _counted, "percent": percent, "iso": iso}
    environment.globals |= {
        "report": content,
        "assets": assets,
        "add_file": partial(data.add, files),
        "detectors": detectors(),
        "menu": {path: title for path, (title, _) in _PAGES.items()},
        "common_settings": {"articlePath": article_path(content.base), "pageRows": data.PAGE_ROWS},
    }
    pages = {
        path: environment.get_template(f"{path}.j2").render(build(content, files), here=path).encode()
        for path, (_, build) in _PAGES.items()
    }
    return files | pages
