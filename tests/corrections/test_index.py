from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch_models.corrections.claims import Cues
from factwatch_models.corrections.index import Index

NAMES = st.lists(st.sampled_from(["elmby", "ostby", "county", "season", "fc"]), max_size=3)
VALUES = st.lists(st.sampled_from(["1905", "1912", "leeds", "may"]), max_size=2)


@settings(derandomize=True)
@given(st.lists(st.builds(Cues, NAMES, NAMES, VALUES, VALUES), max_size=8), NAMES.map(set), VALUES.map(set))
def test_finds_what_looking_at_each_claim_would(claims, names, values):
    def has(words, *groups):
        return any(group and words.issuperset(group) for group in groups)

    assert Index(dict(enumerate(claims))).find(names, values) == [
        at
        for at, claim in enumerate(claims)
        if has(names, claim.subject, claim.topic) and has(values, claim.wrong, claim.right)
    ]


def test_a_word_that_titles_share_leads_to_no_claim():
    class Counted(dict):
        looks = 0

        def __getitem__(self, id):
            self.looks += 1
            return super().__getitem__(id)

    claims = Counted({at: Cues([f"a{at}", "association"], [], ["1905"], ["1912"]) for at in range(1000)})
    assert (Index(claims).find({"a7", "association"}, {"1905"}), claims.looks) == ([7], 1)
