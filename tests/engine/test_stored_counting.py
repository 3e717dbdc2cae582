from contextlib import closing
from fractions import Fraction

import pytest

from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import Index, System
from engine.game.cards import parse_cards
from engine.game.moves import HIT, STAND
from engine.game.playback import play
from engine.game.rules import PRESETS
from engine.storage.conditions import Conditions, RampBet
from engine.storage.database import Database
from engine.storage.history import Dealt, History
from engine.storage.progress import past_hands
from engine.storage.table_counting import table_counting
from engine.storage.totals import Totals

VEGAS, HI_LO, LEFT = PRESETS["vegas-strip"], NAMED_TAGS["hi-lo"], (9,) * 8 + (50, 12)
INDEX, CARDS = Index(168, 0.5, STAND, HIT), parse_cards("T,T,T,6")


@pytest.mark.parametrize(
    "conditions",
    [
        None,
        Conditions(LEFT),
        Conditions(LEFT, System("hi-lo", HI_LO), (0,)),
        Conditions(LEFT, System("none", HI_LO, ()), (), RampBet(-2, 1, 1)),
        Conditions(LEFT, System("mine", NAMED_TAGS["halves"], (INDEX,)), (0,), RampBet(3, 5, 10)),
    ],
)
def test_a_round_keeps_its_conditions_at_every_stage(conditions):
    with closing(Database(None)) as database:
        history = History(database)
        history.keep_unfinished(Dealt(play(VEGAS, CARDS), 5, conditions=conditions))
        assert history.unfinished(VEGAS).conditions == conditions
        history.finish(Dealt(play(VEGAS, CARDS, [STAND]), 5, conditions=conditions), Fraction(0))
        [(dealt, _)] = history.unjudged(VEGAS)
        history.record_verdict(dealt, Totals(hands=1), [])
        assert dealt.conditions == past_hands(database, VEGAS, 1, 1)[0].conditions == conditions


def test_bets_and_index_plays_add_up_once_by_system_until_a_reset():
    with closing(Database(None)) as database:
        history = History(database)
        for name, bet, right in [("hi-lo", 4, True), ("hi-lo", 9, False), ("zen", 1, False)]:
            conditions = Conditions(LEFT, System(name, NAMED_TAGS[name]), (0,), RampBet(2, 4, 4))
            dealt = Dealt(play(VEGAS, CARDS, [STAND]), bet, conditions=conditions)
            history.finish(dealt, Fraction(0))
            for _ in range(2):
                plays = [(INDEX.choice, right, 0.25 * (not right))]
                history.record_verdict(dealt, Totals(hands=1), [], plays)
        own, every = table_counting(database, VEGAS, HI_LO), table_counting(database, VEGAS)
        assert own == ([(2, 2, 0, 1)], [(INDEX.choice, 2, 1, 0.25)])
        assert every.bets == [(2, 3, 1, 1)] and (every.bets_made, every.bets_missed) == (3, 2)
        assert (every.indices_played, every.indices_missed) == (3, 2)
        history.reset(VEGAS)
        assert table_counting(database, VEGAS) == ([], [])
