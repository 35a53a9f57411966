"""The kinds of evidence, one to a module. `base` says what a detector is."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..findings.evidence import Detector


@cache
def detectors() -> Mapping[str, "Detector"]:
    """Every detector by its kind, in their order."""
    modules = (import_module(module.name) for module in pkgutil.walk_packages(__path__, f"{__name__}."))
    found = [module.DETECTOR for module in modules if hasattr(module, "DETECTOR")]
    return {one.kind: one for one in sorted(found, key=lambda one: (one.order, one.kind))}
