import re
from pathlib import Path

from factwatch_models.corrections import words
from factwatch_models.corrections.candidates import Summary, read_summary
from factwatch_models.corrections.fixed import DATED_FACTS
from factwatch_models.languages import ENGLISH


def test_the_code_and_the_language_file_name_the_same_lists():
    code = "".join(path.read_text("utf-8") for path in Path(words.__file__).parent.rglob("*.py"))
    used = {*re.findall(r'word_(?:list|set)\("(\w+)"\)', code), *re.findall(r"<(\w+)>", code)} - {"key"}
    used |= set(re.findall(r'local_pattern\(r".*", "(\w+)", language', code))
    used |= {f"fields_{fact}" for fact in DATED_FACTS}
    used |= {f"verbs_{fact}" for fact in DATED_FACTS[:5]}
    used |= {f"summary_{cue}" for cue in Summary._fields[1:]}
    used |= {f"{kind}_{pronoun}" for kind in ("forms_of", "relatives") for pronoun in ("he", "she")}
    assert used == ENGLISH.mapped("corrections").keys()


def test_a_rollback_is_a_revert():
    assert read_summary("Rollback to the last good version").reverts
    assert read_summary("rolled back").reverts
