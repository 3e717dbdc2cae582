"""The list of a table's rules, each with what it costs."""

from typing import NamedTuple

from rich.text import Text

from engine.game.rule_steps import shown_value
from engine.game.rules import RULES, Rules, rules_that_apply
from tui.drawing.palette import Palette, on
from tui.screens.casino.choice import OTHER, TABLE
from tui.screens.casino.jobs import TableFigures
from tui.widgets.canvas import Room
from tui.widgets.layout import clickable, wrapped

_COST, _NOTE_LINES = 7, 3
_PICKERS = {
    TABLE: ("Table", "A preset, or a table that you have saved. * marks unsaved changes."),
    OTHER: ("Compare with", "The chart marks the cells that this other table plays differently."),
}


class Listed(NamedTuple):
    rules: Rules
    name: str
    other_name: str
    cursor: str


def rows_of(rules: Rules) -> list[str]:
    return [TABLE, OTHER, *rules_that_apply(rules)]


def _cost(key: str, figures: TableFigures | None) -> float | None:
    if figures and key == "cut_card" and figures.dealt and figures.finished:
        return figures.dealt.edge.value - figures.best.edge
    priced = figures.costs.get(key) if figures else None
    return priced.cost if priced else None


def _cost_text(rules: Rules, key: str, figures: TableFigures | None, palette: Palette) -> Text:
    if (cost := _cost(key, figures)) is None:
        awaited = (
            bool(rules.cut_card) if key == "cut_card" else not (figures and key in figures.costs)
        )
        return Text("…" * awaited, palette.muted)
    text = f"{cost:+z.2%}"
    if RULES[key].is_tick and not getattr(rules, key):
        return Text(f"({text[:-1]})", palette.muted)
    if key == "cut_card":
        return Text(f"≈{text}", palette.muted)
    return Text(
        text, palette.muted if text == "+0.00%" else palette.bad if cost > 0 else palette.good
    )


def _note(rules: Rules, key: str, figures: TableFigures | None) -> str:
    if key in _PICKERS:
        return _PICKERS[key][1]
    if key == "cut_card":
        return "The share of the shoe that is dealt. Its cost is simulated, for flat bets."
    if not (figures and key in figures.costs):
        return ""
    if not (priced := figures.costs[key]):
        return "Other values are priced against this one." * (not RULES[key].is_tick)
    size = f"{abs(priced.cost):.3%}"
    if RULES[key].is_tick:
        subject = "This rule" if getattr(rules, key) else "Once ticked, this rule"
    else:
        subject = f"Against “{shown_value(priced.against, key)}”, this"
    if not round(priced.cost, 5):
        return f"{subject} changes nothing for a player of the chart."
    return (
        f"{subject} {f'adds {size} to' if priced.cost > 0 else f'takes {size} off'} the house edge."
    )


def _line(room: Room, listed: Listed, key: str, figures: TableFigures | None) -> Text:
    palette, picked = room.palette, key == listed.cursor
    if key in _PICKERS:
        label, width, cost = _PICKERS[key][0], room.width, Text()
        value = listed.name if key == TABLE else listed.other_name
    else:
        label, width = RULES[key].label, room.width - _COST - 1
        value, cost = (
            shown_value(listed.rules, key),
            _cost_text(listed.rules, key, figures, palette),
        )
        cost.align("right", _COST)
    shown = Text(value, "bold")
    shown.truncate(max(width - len(label) - 6, 1), overflow="ellipsis")
    if key in RULES and RULES[key].is_tick:
        shown = Text(f"[{'✓' if getattr(listed.rules, key) else ' '}] ", "bold")
    else:
        shown = Text.assemble("‹ " * picked, shown, " ›" if picked else "  ")
    gap = " " * max(width - len(label) - shown.cell_len - 1, 1)
    line = Text.assemble("▸" if picked else " ", label, gap, shown)
    line.stylize(on(palette.background, palette.accent) if picked else "")
    line.stylize(clickable(f"choose('{key}')"))
    return line + cost


def draw_rules(room: Room, listed: Listed, figures: TableFigures | None) -> list[Text]:
    """`figures` are for these very rules."""
    rows = rows_of(listed.rules)
    lines = [_line(room, listed, key, figures) for key in rows]
    lines.insert(len(_PICKERS), Text("cost ".rjust(room.width), room.palette.muted))
    place = rows.index(listed.cursor) + (listed.cursor not in _PICKERS)
    height = room.height - _NOTE_LINES * (room.height > 3 * _NOTE_LINES)
    lines = lines[max(place + 1 - height, 0) :][:height]
    note = wrapped(
        room.width - 2, Text(_note(listed.rules, listed.cursor, figures), room.palette.muted)
    )
    return (
        lines
        + [Text()] * (len(lines) + len(note) < room.height)
        + [Text(" ") + line for line in note]
    )
