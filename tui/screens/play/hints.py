"""The exact value of each move, for the cards that are really unseen."""

from functools import partial

from rich.text import Text

from engine.game.moves import INSURE, MOVE_NAMES
from engine.play.table_game import TableGame
from tui.background import Latest
from tui.drawing.numbers import value_text
from tui.screens.play.suggestion import move_chip
from tui.widgets.canvas import Canvas, Room
from tui.widgets.layout import centred


def draw_hints(room: Room, values: dict[int, float] | None, even_money: bool) -> list[Text]:
    """The best move first. With no values at all, the solver could not give them."""
    palette = room.palette
    if values is None:
        return []
    if not values:
        return [centred(Text("Too few cards are left for a hint.", palette.muted), room.width)]
    names, heading = dict(enumerate(MOVE_NAMES)), "Bets won on average: "
    if even_money:  # the solver values the side bet alone, and with it the hand makes exactly 1
        names[INSURE] = "even money"
        values = {move: value + 1 - values[INSURE] for move, value in values.items()}
    elif INSURE in values:
        heading = "The side bet wins on average: "
    best, *others = sorted(values, key=lambda move: -values[move])
    name = move_chip(best, palette, names[best])
    line = Text.assemble(name, (f" {value_text(values[best])}", "bold"))
    for move in others:
        line.append(f"  {names[move]} ", palette.moves[move]).append(value_text(values[move]))
    for words in (heading, "Exact: "):
        if len(words) + len(line) < room.width:
            return [centred(Text.assemble((words, palette.muted), line), room.width)]
    return [centred(line, room.width)]


class Hints(Canvas):
    def __init__(self) -> None:
        super().__init__("hints", classes="line")
        self._values, self._even_money = Latest(self, self._show_values), False

    def _show_values(self, values: dict[int, float] | None) -> None:
        self.show(draw_hints, values, self._even_money)

    def show_game(self, game: TableGame, *, wanted: bool) -> None:
        played, judge = game.round, game.judge
        self._even_money = game.table.offers_even_money
        if wanted and judge and played.question:
            self._values.ask((judge, played), partial(judge.values_at, played, game.conditions))
        else:
            self._values.forget()
