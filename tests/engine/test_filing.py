"""What a table is called, and what its records are filed under."""

import pytest

from engine.game.rules import rules_named


@pytest.mark.parametrize(
    "name",
    [
        "vegas-strip decks=8 hit_soft_17=true surrender=false",
        "vegas-strip decks=2 hit_soft_17=true surrender=false",  # downtown in all but name
        "single-deck decks=2 blackjack_pays=3:2",
    ],
)
def test_a_table_keeps_the_name_of_its_preset(name):
    assert rules_named(name).name == name
