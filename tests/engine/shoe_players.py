"""Players who go through whole shoes at the real table, and what the coach makes of them."""

import math
from contextlib import closing
from typing import NamedTuple

import numpy as np

from engine.analysis.counting import exact_indices
from engine.charts.indexed import MAX_COUNT, PLAY_SETS, indexed_moves
from engine.charts.systems import USUAL_BETS
from engine.game.states import cell_in
from engine.play.chosen_count import ChosenCount
from engine.play.judge import judge_of
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.history import History
from engine.storage.table_counting import TableCounting, table_counting
from engine.storage.totals import Totals

HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)


class Record(NamedTuple):
    totals: Totals
    counting: TableCounting
    shoes: int
    luck: float  # a round
    stderr: float


def _true_count(seen, size):
    """From the faces of the cards, without the coach's help."""
    running = sum(HI_LO[card.value - 2] for card in seen)
    return min(max(running * 52 // (size - len(seen)), -MAX_COUNT), MAX_COUNT)


def play_shoes(rules, seed, rounds, *, counts):
    """Flat by the chart with the count off, or with it on by every Hi-Lo index and the ramp."""
    judge, size, gone = judge_of(rules), rules.shoe_size, []
    moves = indexed_moves(judge.chart, exact_indices(rules, HI_LO) if counts else ())
    with closing(Database(None)) as database:
        game = TableGame(rules, seed, History(database))
        game.coach.on_work, game.count_on = lambda: None, counts  # each move is judged once, below
        game.chosen_count = ChosenCount(unit=1)
        game.set_judge(judge)
        for _ in range(rounds):
            gone = [] if game.table.cut_card_is_out else gone
            units = USUAL_BETS[min(max(_true_count(gone, size), 0), 4)] if counts else 1
            game.set_money(units, game.table.limits, 1000)
            game.deal()
            while question := game.round.question:
                shown = game.round.cards[1 : min(game.round.used, size - len(gone))]
                row = _true_count([*gone, *shown], size) + MAX_COUNT
                game.move(int(moves[cell_in(question.state), question.legal % PLAY_SETS, row]))
            gone += game.round.cards[: game.round.used]
            game.coach.clear_feedback()
            game.coach.work_now()
        # Whatever came before, a round's luck averages zero. So those of a shoe are uncorrelated.
        lucks = np.diff([each.luck for each in game.totals])
        counting, stderr = table_counting(database, rules), lucks.std() / math.sqrt(rounds)
        return Record(game.totals[-1], counting, game.table.shuffles, lucks.mean(), stderr)
