"""Panels that show drills and counting, and what to practise next."""

from rich.text import Text

from engine.play.practice import Practice
from engine.storage.table_counting import TableCounting
from tui.drawing.practice import bet_rows, drill_rows, index_rows
from tui.keys import Keymap
from tui.widgets.canvas import Room
from tui.widgets.layout import draw_notice, spaced


def draw_drills(room: Room, practice: Practice) -> list[Text]:
    return spaced(room, drill_rows(practice))


def draw_bets(room: Room, table: TableCounting, keymap: Keymap) -> list[Text]:
    if table.bets:
        return spaced(room, bet_rows(table))
    how = f"On Play, {keymap['count']} turns the count on, and your bets are then judged."
    return draw_notice(room, f"None yet. {how}")


def draw_index_plays(room: Room, table: TableCounting) -> list[Text]:
    if table.indices:
        return spaced(room, index_rows(table))
    return draw_notice(room, "None has come up with the count on.")
