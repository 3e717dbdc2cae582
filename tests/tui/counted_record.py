"""A small record of drills and counting, with every figure known."""

from fractions import Fraction

from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import System
from engine.game.cards import parse_cards
from engine.game.moves import DECLINE, HIT, INSURE, STAND
from engine.game.playback import play
from engine.game.rules import PRESETS
from engine.game.states import cell_of
from engine.storage.conditions import Conditions, RampBet
from engine.storage.counting import ONES, SPOT_CHECK, TAGS, CountRecord
from engine.storage.drills import Drills
from engine.storage.history import Dealt, History
from engine.storage.totals import Totals

VEGAS, HI_LO = PRESETS["vegas-strip"], System("hi-lo", NAMED_TAGS["hi-lo"])


def record_drills(database):
    Drills(database).answer(VEGAS, cell_of(12, 3), True, 1.5, "", 0, 2**40)
    record = CountRecord(database, VEGAS, HI_LO.tags)
    for kind, right, seconds in [*[(TAGS, 1, 1)] * 18, (ONES, 1, 41), (ONES, 0, 35)]:
        record.answer(kind, right, seconds)
    record.answer(SPOT_CHECK, True, 3)


def record_table(database):
    history, stand_16 = History(database), (cell_of(16, 10), STAND, HIT)
    for count, bet, called_for, plays in [
        (-2, 1, 1, []),
        (0, 4, 1, [(stand_16, False, 0.01)]),
        (2, 1, 4, [(stand_16, True, 0)]),
        (6, 12, 12, [((0, INSURE, DECLINE), False, 0.05)]),
    ]:
        ramp = RampBet(count, called_for, called_for)
        conditions = Conditions((9,) * 8 + (50, 12), HI_LO, (0,), ramp)
        dealt = Dealt(play(VEGAS, parse_cards("T,T,T,6"), [STAND]), bet, conditions=conditions)
        history.finish(dealt, Fraction(0))
        history.record_verdict(dealt, Totals(hands=1, decisions=1), [], plays)
