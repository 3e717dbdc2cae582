"""A player's drills and counting as text, for Progress and `stats` alike."""

from engine.charts.systems import INSURANCE_CELL
from engine.game.moves import MOVE_NAMES
from engine.game.states import state_name
from engine.play.practice import BETS, DUE, HABITS, HANDS, SHOE, Practice, Step, has_passed
from engine.storage.counting import (
    INDICES,
    ONES,
    SPOT_CHECK,
    TAGS,
    TIMED_DECKS,
    TRAY,
    TRUE_COUNT,
    TWOS,
    CountScore,
)
from engine.storage.drills import DrillScore
from engine.storage.table_counting import IndexPlays, TableCounting
from tui.drawing.counting import tag_text
from tui.drawing.numbers import MISSING, counted, percent_text, seconds_text

Rows = list[list[str]]

_DRILLS = {
    TAGS: "each card's tag",
    ONES: "a deck in ones",
    TWOS: "a deck in twos",
    TRAY: "the discard tray",
    TRUE_COUNT: "the true count",
    INDICES: "index plays",
    SPOT_CHECK: "spot checks at the table",
}
_STEPS = {
    HABITS: "your costliest habits",
    HANDS: "more hands at the table",
    BETS: "betting by the count, at the table",
    SHOE: "a whole shoe, keeping the count yourself",
    TAGS: "counting cards, from each card's tag",
}
_TOP_COUNT = 4  # bets at higher true counts share its row


def step_text(step: Step) -> str:
    if step.kind == DUE:
        return f"{counted(len(step.states), 'flash hand')} due again"
    return _STEPS.get(step.kind) or _DRILLS[step.kind]


def drill_rows(practice: Practice) -> Rows:
    def figures(score: CountScore | DrillScore) -> list[str]:
        if not score.answers:
            return ["0", MISSING, MISSING]
        right, each = 1 - score.misses / score.answers, score.seconds / score.answers
        return [f"{score.answers:,}", percent_text(right, 0), seconds_text(each)]

    def due(count: int) -> str:
        return f"{count:,} due" * bool(count)

    rows = [
        ["Drill", "Answers", "Right", "Time", "Best", ""],
        ["Flash hands", *figures(practice.flash), "", due(len(practice.hands_due))],
    ]
    for kind, score in practice.scores.items() if practice.system else ():
        best = seconds_text(score.quickest) * (kind in TIMED_DECKS)
        state = due(practice.indices_due * (kind == INDICES)) or "passed" * has_passed(kind, score)
        rows.append([_DRILLS[kind].capitalize(), *figures(score), best, state])
    return rows


def bet_rows(table: TableCounting) -> Rows:
    rows = [["True count", "Bets", "Too low", "Too high"]]
    for count in range(_TOP_COUNT + 1):
        bets = [each for each in table.bets if min(max(each.true_count, 0), _TOP_COUNT) == count]
        name = tag_text(count) + {0: " or less", _TOP_COUNT: " or more"}.get(count, "")
        sums = (sum(column) for column in zip(*(each[1:] for each in bets), strict=True))
        rows += [[name, *(f"{each:,}" for each in sums)]] * bool(bets)
    return rows


def play_text(plays: IndexPlays) -> str:
    cell, above, below = plays.choice
    if cell == INSURANCE_CELL:
        return "insurance"
    return f"{state_name(cell).removeprefix('hard ')} {MOVE_NAMES[above]}/{MOVE_NAMES[below]}"


def index_rows(table: TableCounting) -> Rows:
    """All of them, and then the costliest that were missed."""
    missed = [each for each in table.indices if each.misses][:4]
    return [
        ["Index", "Missed"],
        ["All", f"{table.indices_missed:,} of {table.indices_played:,}"],
        *([play_text(each), f"{each.misses:,} of {each.times:,}"] for each in missed),
    ]
