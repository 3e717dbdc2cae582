"""The agent's suggestion, with each move's estimate."""

from rich.style import Style
from rich.text import Text

from engine.charts.chart import Chart
from engine.game.moves import MOVE_NAMES
from engine.game.playback import Question
from engine.learning.estimates import ActionValues
from engine.learning.verdicts import Certainty
from engine.play.counter import Call
from engine.play.wording import chart_rule, index_rule, true_count_text
from tui.drawing.numbers import count_text, error_text, value_text
from tui.drawing.palette import Palette, on
from tui.widgets.canvas import Room
from tui.widgets.estimates import CERTAINTY_WORDS, Z_95, short_name
from tui.widgets.layout import bar, draw_notice, wrapped

NO_DECISION = "That hand needed no decision."


def move_chip(move: int, palette: Palette, name: str = "") -> tuple[str, Style]:
    return f" {name or MOVE_NAMES[move]} ".upper(), on(
        palette.background, palette.moves[move], True
    )


def two_abreast(lines: list[Text]) -> list[Text]:
    return [Text().join(lines[index : index + 2]) for index in range(0, len(lines), 2)]


def under_verdict(room: Room, verdict: Text, lines: list[Text]) -> list[Text]:
    return [verdict, *[Text()] * (room.height > len(lines) + 1), *lines]


def draw_suggestion(
    room: Room, action_values: ActionValues | None, question: Question | None
) -> list[Text]:
    if question is None:
        return draw_notice(room, NO_DECISION)
    if action_values is None:
        return draw_notice(room, "The agent is waking up. It starts out knowing nothing.")
    palette, advice = room.palette, action_values.suggest(question.state, question.legal)
    if advice.move is None:
        return draw_notice(room, "No idea: the agent has not visited this hand yet.")
    tries = action_values.visits[question.state, advice.moves].sum()
    name, colour = MOVE_NAMES[advice.move], palette.moves[advice.move]
    guess = advice.certainty == Certainty.LEARNING
    verdict = Text.assemble(
        " ",
        (f"{name}?", colour) if guess else move_chip(advice.move, palette),
        f"  {'only a guess' if guess else CERTAINTY_WORDS[advice.certainty]}",
        (f", after {count_text(tries)} {'try' if tries == 1 else 'tries'}", palette.muted),
    )
    if len(verdict) > room.width:
        verdict.right_crop(len(verdict) - verdict.plain.index(","))
    paired, lines = len(advice.moves) >= room.height, []
    for move, value, error in zip(advice.moves, advice.values, advice.errors, strict=True):
        name = short_name(MOVE_NAMES[move]) if paired else f"{MOVE_NAMES[move]:9}"
        tried = action_values.visits[question.state, move] > 0
        figures = f"{value_text(value)} {error_text(Z_95 * error):6}" if tried else "not tried yet"
        line = Text.assemble(
            (f" {name:7}", palette.moves[move]),
            (f" {figures} ", "bold" * (move == advice.move and not guess)),
        )
        if tried and not paired:
            length = max(room.width - len(line) - 1, 0)
            line += bar((value + 1) / 2, length, palette.moves[move], palette.border)
        lines.append(line)
    return under_verdict(room, verdict, two_abreast(lines) if paired else lines)


def draw_counted_suggestion(
    room: Room, chart: Chart, question: Question, call: Call, bet: int | None
) -> list[Text]:
    """Of an agent that has learned to count. With no `bet`, it keeps its count to itself."""
    palette, index = room.palette, call.by_index
    verdict = Text.assemble(
        " ",
        move_chip(call.move, palette),
        f"  by {'an index' if index else 'the chart'} that it learned",
    )
    rule = (
        index_rule(index, call.move) if index else chart_rule(chart, question.state, question.legal)
    )
    texts = [Text(f"{rule[0].upper()}{rule[1:]}.")]
    if bet is not None:
        own = f"It is at {true_count_text(call.true_count)}, and its bet was {bet:,}."
        texts.append(Text(own, palette.muted))
    lines = [Text(" ") + line for line in wrapped(room.width - 2, *texts)]
    return under_verdict(room, verdict, lines)
