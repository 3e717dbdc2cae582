"""When the table asks for the count."""

from dataclasses import replace

import numpy as np
import pytest

from engine.game.moves import DECLINE, STAND, allows
from engine.game.rules import rules_named
from engine.play.spot_checks import SpotChecks
from engine.play.table import Table


def checks(rules, rounds=200):
    """The number of each round that is followed by one, and whether it was a shoe's first."""
    table = Table(rules, 1)
    spot_checks = SpotChecks(table, 1)
    for number in range(rounds):
        table.deal()
        while question := table.round.question:
            table.move(STAND if allows(question.legal, STAND) else DECLINE)
        if spot_checks.due:
            spot_checks.put_off()
            yield number, table.just_shuffled


def test_checks_come_at_varied_gaps_and_never_after_a_shoes_first_round():
    numbers, firsts = zip(*checks(rules_named("single-deck")), strict=True)
    gaps = set(np.diff(numbers))
    assert not any(firsts) and len(gaps) > 4 and gaps <= set(range(3, 10))


@pytest.mark.parametrize(
    "rules", [rules_named("textbook"), replace(rules_named("single-deck"), cut_card=0)]
)
def test_there_is_no_check_without_a_count(rules):
    assert not list(checks(rules, 20))
