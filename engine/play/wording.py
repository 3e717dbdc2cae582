"""The rules to remember, in words: a line of a chart, or an index."""

from functools import lru_cache
from itertools import groupby

from engine.charts.chart import CODES, Chart
from engine.charts.systems import INSURANCE_CELL, Index
from engine.game.cards import VALUES, value_name
from engine.game.hands import HARD_ROWS, SOFT_ROWS, is_pair, is_soft, pair_card, total_of
from engine.game.moves import MOVE_NAMES, STAND, SURRENDER
from engine.game.states import INSURANCE_STATE, OPENING, cell_of, hand_and_up, stage_in


def true_count_text(count: int) -> str:
    return f"{count:+}" if count else "0"


def _play_text(move: int, low: int, high: int) -> str:
    """Of the rows from `low` to `high`, as in "stand on 13–16"."""
    if is_pair(low):
        hands = ",".join([value_name(pair_card(low))] * 2)
    elif low == high:
        hands = f"{total_of(low)}"
    elif total_of(high) >= 20:
        hands = f"{total_of(low)} or more"
    else:
        hands = f"{high} or less" if low <= 5 else f"{total_of(low)}–{total_of(high)}"
    soft = "soft " * (is_soft(low) and not is_pair(low))
    return f"{MOVE_NAMES[move]} {'on ' * (move == STAND)}{soft}{hands}"


def _ups_text(ups: list[int]) -> str:
    runs = [[up for _, up in run] for _, run in groupby(enumerate(ups), lambda at: at[1] - at[0])]
    *others, last = ("–".join(map(value_name, sorted({run[0], run[-1]}))) for run in runs)
    return f"{', '.join(others)} and {last}" if others else last


@lru_cache(maxsize=2048)
def chart_rule(chart: Chart, state: int, legal: int) -> str:
    """The widest true saying that covers the decision: "stand on 12 against 4–6"."""
    if state == INSURANCE_STATE:
        return "never insure"
    own_row, move = hand_and_up(state)[0], chart.move(state, legal)
    # A table may bar surrender against this up card alone, and the rule is for them all.
    if stage_in(state) == OPENING and chart.move(state, legal | 1 << SURRENDER) == move:
        legal |= 1 << SURRENDER

    def line(row: int) -> dict[int, int]:
        """The up cards against which the row makes the move, each with its first choice."""
        cells = {up: cell_of(row, up) for up in VALUES}
        return {
            u: CODES[chart.code(c)][0] for u, c in cells.items() if chart.move(c, legal) == move
        }

    rows = () if is_pair(own_row) else SOFT_ROWS if is_soft(own_row) else HARD_ROWS
    own, low, high = line(own_row), own_row, own_row
    while low - 1 in rows and line(low - 1) == own:
        low -= 1
    while high + 1 in rows and line(high + 1) == own:
        high += 1
    play, rather = _play_text(move, low, high), sorted(set(own.values()) - {move})
    rule = f"always {play}" if len(own) == len(VALUES) else f"{play} against {_ups_text(list(own))}"
    return rule + f" if you cannot {' or '.join(MOVE_NAMES[m] for m in rather)}" * bool(rather)


def index_rule(index: Index, move: int) -> str:
    """The side of an index where this move is made: "double 9 v 7 from +3"."""
    side = f"{'from' if move == index.above else 'below'} {true_count_text(index.played_from)}"
    if index.cell == INSURANCE_CELL:
        return f"{MOVE_NAMES[move]} {side}"
    row, up = hand_and_up(index.cell)
    return f"{_play_text(move, row, row)} v {value_name(up)} {side}"
