"""The kinds of evidence, one to a module. `findings.evidence` says what a detector is."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from ..findings.evidence import Detector


@cache
def detectors() -> Mapping[str, Detector]:
    """Every detector by its kind, in their order. A private module is loaded only by its user."""
    names = (module.name for module in pkgutil.walk_packages(__path__, f"{__name__}."))
    modules = (import_module(name) for name in names if "._" not in name)
    found = [module.DETECTOR for module in modules if hasattr(module, "DETECTOR")]
    return {kind.kind: kind for kind in sorted(found, key=lambda kind: (kind.order, kind.kind))}
