"""The lines under the table: the coach's verdicts on a move, a bet and a shoe, or a remark."""

from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from engine.game.cards import VALUES, value_name
from engine.game.money import Limits
from engine.play.chosen_count import ChosenCount
from engine.play.coach import ShoeGrade
from engine.play.counter import ramp_in_money
from engine.play.judge import Feedback
from engine.play.table_game import TableGame
from engine.play.wording import true_count_text
from engine.storage.conditions import RampBet
from tui.drawing.palette import Palette
from tui.widgets.canvas import Room
from tui.widgets.coaching import feedback_text, fitted


class Remarks(NamedTuple):
    move: Feedback | None = None
    bet: tuple[int, RampBet] | None = None
    shoe: tuple[str, ShoeGrade] | None = None  # with what to call it
    hides_count: bool = False  # the player keeps it, and a spot check may be about to ask

    @classmethod
    def of(cls, game: TableGame, *, helped: bool, hides_count: bool, revealing: bool) -> "Remarks":
        conditions, grade = game.conditions, None if revealing else game.shoe_grade
        ramp = conditions.ramp if conditions and helped and not game.round.moves else None
        ends = game.round.finished and game.table.cut_card_is_out
        return cls(
            game.feedback if helped else None,
            ramp and (game.table.bet, ramp),
            grade and ("End of the shoe" if ends else "The last shoe", grade),
            hides_count,
        )

    def crowd(self, remark: str) -> bool:
        """Whether a bet or a shoe takes a line from words that may need two."""
        return bool((remark or self.move) and (self.bet or self.shoe))


def count_words(chosen: ChosenCount, limits: Limits) -> str:
    """The tags and the ramp, in money."""
    runs = []
    for tag, run in groupby(zip(chosen.system.tags, VALUES, strict=True), lambda pair: pair[0]):
        cards = [value_name(card) for _, card in run]
        runs += [f"{'–'.join(dict.fromkeys([cards[0], cards[-1]]))} {tag:+g}"] * bool(tag)
    bets = ", ".join(f"{bet:,}" for bet in ramp_in_money(chosen.bets, chosen.unit, limits))
    steps = len(chosen.bets) - 1
    counts = f"true counts from 0 to {steps:+}" if steps else "any count"
    return f"Counting {chosen.system.name}: {', '.join(runs)}.\nBet {bets} at {counts}."


def _bet_text(bet: int, ramp: RampBet, hides_count: bool, palette: Palette) -> Text | None:
    at = f"a true count of {true_count_text(ramp.true_count)}"
    if (wanted := ramp.nearest(bet)) != bet:
        where = "here" if hides_count else f"at {at}"
        return Text(f"✗ Your ramp bets {wanted:,} {where}, not {bet:,}.", palette.bad)
    return None if hides_count else Text(f"✓ {bet:,} is the right bet at {at}.", palette.good)


def _grade_text(name: str, grade: ShoeGrade, palette: Palette) -> Text:
    parts = [
        Text(f"{kind} {right} of {out_of}", palette.good if right == out_of else palette.bad)
        for kind, (right, out_of) in zip(("plays", "index plays", "bets"), grade, strict=True)
        if out_of
    ]
    marks = Text.assemble(": ", Text(", ").join(parts), " right") if parts else ""
    return Text.assemble((name, "bold"), marks, ".", style=palette.text)


def draw_coach_line(room: Room, verdicts: Remarks, remark: str, situation: str) -> list[Text]:
    """A remark takes the place of the verdict on a move. The situation fills in for them all."""
    palette, hides_count = room.palette, verdicts.hides_count
    move = verdicts.move and feedback_text(verdicts.move, palette, hides_count=hides_count)
    texts = [
        Text(remark, palette.muted) if remark else move,
        verdicts.bet and _bet_text(*verdicts.bet, hides_count, palette),
        verdicts.shoe and _grade_text(*verdicts.shoe, palette),
    ]
    said = [text for text in texts if text]
    if not texts[0] and len(said) < room.height:
        said.insert(0, Text(situation, palette.muted))
    return fitted(room, *said)
