"""Learns the rules from the stored pages."""

from factwatch_models.findings import training
from factwatch_models.findings.evidence import Clock, Context, Rulebook
from factwatch_models.records import Rule

from ...store import meta
from ...store.findings import rules
from ...store.history import pending
from .library import StoredLibrary
from .state import data_end


def learn(library: StoredLibrary, min_changes: int = 1) -> list[Rule]:
    """The rules that the pages prove as of the library's moment. Nothing is stored."""
    context = Context(clock=Clock(now=library.as_of, end=library.as_of), rules=Rulebook(), library=library)
    return training.learn(library.pages, library.template_sizes(), context, min_changes)


def replace_rules(library: StoredLibrary, min_changes: int = 1) -> list[Rule]:
    """Rules of the past are kept to be looked at. No stored finding will rest on them."""
    db, learned = library.db, learn(library, min_changes)
    is_past = library.as_of < data_end(db)
    with db.atomic():
        rules.replace_rules(db, learned)
        meta.put(db, "trained_as_of", library.as_of)
        meta.put(db, "rules_outdated", "1" if is_past else "")
        if not is_past:
            meta.put(db, "rules_applied", "")
            pending.all_done(db, "train")
    return learned
