"""The three one-line bars: tabs and rules, the tab's status, and its keys.

Textual's Footer mounts new widgets whenever a key is dimmed, which here is on every card.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.text import Text

from engine.charts.chart import open_cells_of
from engine.game.rules import Rules
from engine.learning.verdicts import Certainty
from engine.live.report import Phase, Report, Status
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette, blend, on
from tui.drawing.words import rule_phrases, rules_shorthand
from tui.keys import TABS, Keymap
from tui.widgets.canvas import Room
from tui.widgets.layout import bar, clickable

if TYPE_CHECKING:
    from engine.live.count_report import CountReport

_SIGNS = {Phase.RUNNING: "▶", Phase.PAUSED: "‖", Phase.SETTLED: "✓", Phase.STOPPED: "■"}


def draw_tabs(
    room: Room, current: str, rules: Rules, keymap: Keymap, unsaved: bool = False
) -> list[Text]:
    palette, (preset, changes) = room.palette, rules.recipe()
    name, short = preset + "*" * bool(changes), rules_shorthand(rules)

    def tabs(padding: str, named: bool) -> Text:
        line = Text()
        for tab in TABS:
            label = keymap[f"{tab}_tab"] + f" {tab.title()}" * (named or tab == current)
            style = (
                on(palette.background, palette.accent, True) if tab == current else palette.muted
            )
            text = Text(f" {label}{padding or ' ' * (tab == current)}", style)
            text.stylize(clickable(f"app.tab('{tab}')"))
            line += text
        return line

    warning = Text(" Not saving " * unsaved, on(palette.background, palette.bad, True))
    in_full = ", ".join(rule_phrases(rules))
    # The tabs' names outlast the rules' details, of which a name with a star needs some.
    words = short.split() if changes else []
    briefs = [f"{' '.join(words[:count])}…" for count in range(len(words) - 1, 0, -1)]
    choices = [
        *((" ", True, details) for details in (in_full, short, *[""] * (not changes))),
        *(("", True, details) for details in (short, *briefs, "")),
        *(("", False, details) for details in (short, "")),
    ]
    for padding, named, details in choices:
        line = tabs(padding, named) + Text(" " * unsaved) + warning
        right = Text.assemble((name, "bold"), (f" {details} " if details else " ", palette.muted))
        if len(line) + right.cell_len + 2 <= room.width:
            break
    right.truncate(max(room.width - len(line) - 1, 1), overflow="ellipsis")
    right.stylize(clickable("app.settings"))
    return [line + Text(" " * max(room.width - len(line) - right.cell_len, 1)) + right]


def _training_figures(report: Report) -> tuple[list[str], float]:
    action_values, settings = report.control, report.settings
    cells = action_values.certainty[open_cells_of(settings.rules)]
    done = int((cells >= Certainty.TOO_CLOSE).sum())
    played = f"{count_text(action_values.episodes)} episode{'s' * (action_values.episodes != 1)}"
    figures = [played, f"{done}/{len(cells)} decided"]
    if settings.schedule(action_values.method).by_visits:
        figures.append(f"ε {settings.epsilon}")
    elif action_values.method.takes_epsilon:
        epsilon = action_values.epsilon
        figures.append(f"ε {epsilon:.2g}" if epsilon >= 1e-3 or not epsilon else "ε <0.001")
    figures += [f"α {settings.alpha:g}"] if settings.alpha else []
    figures += [f"γ {settings.gamma:g}"] if settings.gamma != 1 else []
    return figures, done / len(cells)


def _heading(status: Status[Any], name: str, keymap: Keymap, palette: Palette) -> Text:
    """The whole line, if there is no report to follow it."""
    if status.failure:
        return Text(
            f" ✗ Training failed ({keymap['restart']} retries): {status.failure}", palette.bad
        )
    line = Text.assemble((f" {_SIGNS.get(status.phase, '…')} ", palette.accent), (name, "bold"))
    if status.report is None:
        line.append("  waking the agent", palette.muted)
    return line


def _ending(room: Room, status: Status[Any], keymap: Keymap, doing: str = "") -> Text:
    palette, phase, report = room.palette, status.phase, status.report
    assert report
    speed = status.speed
    pace = "flat out" if speed == math.inf else f"×{Fraction(speed)}" * (speed != 1)
    crowded = bool(doing) and phase is Phase.RUNNING and room.width < 110
    doing = "compiling" if status.compiling else doing or f"{count_text(status.rate)}/s"
    state = f"{doing} {pace}".strip() if phase is Phase.RUNNING else phase.value
    if report.remembered and phase is Phase.SETTLED:
        state = f"remembered: {keymap['restart']} relearns"
    elif report.remembered and not crowded:
        state = f"remembered, {state}"
    ending = Text(f" {state} ", palette.good if phase is Phase.SETTLED else palette.muted)
    if room.width >= 110:
        ending = Text(f"  seed {report.settings.seed} ", palette.muted) + ending
    return ending


def draw_status(room: Room, status: Status[Report], keymap: Keymap) -> list[Text]:
    palette, report = room.palette, status.report
    line = _heading(status, status.settings.method, keymap, palette)
    if status.failure or report is None:
        return [line]
    figures, share = _training_figures(report)
    predicted = report.prediction.episodes
    doing = f"predicting: {count_text(predicted)}" * (predicted > report.control.episodes)
    ending = _ending(room, status, keymap, doing)
    while len(figures) > 1 and len(line) + len("  ".join(figures)) + len(ending) + 4 > room.width:
        figures.pop()
    line.append("  " + "  ".join(figures), palette.text)
    spare = room.width - len(line) - len(ending) - 2
    progress = bar(share, min(spare, 40), palette.good, palette.border) if spare > 3 else Text()
    return [line + Text("  ") + progress + Text(" " * (spare - len(progress))) + ending]


def draw_phrases(room: Room, phrases: Sequence[str]) -> list[Text]:
    """As many as fit whole."""
    line = Text(" ", room.palette.muted)
    for index, phrase in enumerate(filter(None, phrases)):
        if index and line.cell_len + len(phrase) + 4 > room.width:
            break
        line.append(" · " * bool(index)).append(phrase, None if index else room.palette.text)
    line.truncate(room.width, overflow="ellipsis")
    return [line]


def draw_count_status(
    room: Room, status: "Status[CountReport]", level: int, keymap: Keymap
) -> list[Text]:
    palette, report = room.palette, status.report
    line = _heading(status, "counting", keymap, palette)
    if status.failure or report is None:
        return [line]
    known = report.known
    line.append(f"  level {level}  {count_text(sum(known.episodes))} episodes", palette.text)
    if failure := report.exact.failure:
        return [line.append(f"  ✗ The solver failed: {failure}", palette.bad)]
    if not known.settled:
        line.append(f"  {known.learning.words}", palette.muted)
    ending = _ending(room, status, keymap)
    return [line + Text(" " * (room.width - len(line) - len(ending))) + ending]


class Hint(NamedTuple):
    key: str
    shown: str
    label: str
    enabled: bool


def draw_keys(room: Room, hints: Sequence[Hint]) -> list[Text]:
    """As many as fit, and always the last two: help and quit. Neighbours share a like label."""
    palette = room.palette

    def text_of(hint: Hint, following: Hint | None) -> Text:
        label = "" if following and following.label == hint.label else f" {hint.label} "
        if not hint.enabled:
            return Text(f" {hint.shown}{label}", blend(palette.bar, palette.muted, 0.55))
        text = Text.assemble((f" {hint.shown}", f"bold {palette.accent}"), label)
        text.stylize(clickable(f"app.simulate_key('{hint.key}')"))
        return text

    texts = list(map(text_of, hints, [*hints[1:], None]))
    line, last = Text(), Text().join(texts[-2:])
    for text in texts[:-2]:
        if len(line) + len(text) + len(last) > room.width + 1 and (line or len(text) > room.width):
            break
        line += text
    line.rstrip()
    return [line + Text(" " * (room.width - len(line) - len(last))) + last]
