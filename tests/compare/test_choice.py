"""Properties of the choice among outside figures, and of the matching of fields."""

import random

from factwatch_models.detectors.outside.later import Offer, choose
from factwatch_models.detectors.outside.matching import HOME, Column, Subject, match
from factwatch_models.findings.outside_facts import OutsideFigure, Standing
from factwatch_models.records import Source
from factwatch_models.wikitext.values import Date, Quantity


def figure(rng, unit):
    amount = rng.choice([1, 1, 1, 1000, -1]) * rng.randrange(9_000, 12_000)
    return Quantity(amount, unit, as_of=rng.choice([None, *map(Date, range(2015, 2024))]))


def test_a_proposal_is_later_in_our_unit_and_whatever_the_order():
    rng, proposed = random.Random(3), 0
    standing = Standing(since=Date(2021, 6).start, settled=True)
    for _ in range(1000):
        own = figure(rng, rng.choice(["", "USD"]))
        offers = [
            Offer(
                OutsideFigure(figure(rng, rng.choice([own.unit, "EUR"])), standing=standing),
                Source(0, "T", n, 0, "w"),
            )
            for n in range(rng.randrange(6))
        ]
        choice = choose(own, [], offers, 0)
        assert choice == choose(own, [], rng.sample(offers, len(offers)), 0)
        if choice and not choice.doubt:
            proposed += 1
            new = choice.best.quantity
            assert new.unit == own.unit and choice.was < new.as_of <= Date(2021)
            assert 0.1 < abs(new.amount / own.amount) < 10
    assert proposed > 50


def test_unrelated_figures_do_not_match_by_chance():
    rng, subjects = random.Random(4), []
    for _ in range(2000):
        fields = [Column(wiki, "T", name) for wiki in (HOME, "dewiki") for name in "abc"]
        dated = {
            column: [Quantity(rng.randrange(100, 400), as_of=rng.choice([None, Date(2020)]))]
            for column in fields
        }
        dated[Column("dewiki", "T", "c")] = dated[Column(HOME, "T", "a")]
        subjects.append(Subject(figures=dated, dates={}, past={}))
    [measure] = match(subjects).measures
    assert (measure.own.field, [other.field for other in measure.others]) == ("a", ["c"])
