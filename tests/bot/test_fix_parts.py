"""A patch as the public JSON pages carry it."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch.render.fix import parts

wikitext = st.lists(st.sampled_from(["rude", "Zoë", "48", "😀", "<ref>", "{{", "|", " ", ",", "\n"])).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(wikitext, wikitext)
def test_the_parts_make_the_new_text_and_spell_out_no_word_of_the_old(old, new):
    found = parts(old, new)
    assert "".join(part if isinstance(part, str) else old[slice(*part)] for part in found) == new
    spelled = {word for part in found if isinstance(part, str) for word in re.findall(r"\w+", part)}
    assert spelled.isdisjoint(re.findall(r"\w+", old))
