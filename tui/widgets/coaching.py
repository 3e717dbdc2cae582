"""What the coach shows: a verdict on a move, and a result split into edge, skill and luck."""

from collections.abc import Sequence

from rich.text import Text

from engine.game.moves import MOVE_NAMES
from engine.play.judge import Feedback
from engine.play.wording import true_count_text
from engine.storage.totals import Totals
from tui.drawing.palette import Palette
from tui.drawing.plot import Plot, Series
from tui.widgets.canvas import Room
from tui.widgets.layout import draw_notice, plot_lines, wrapped


def feedback_text(feedback: Feedback, palette: Palette, *, hides_count: bool = False) -> Text:
    """What teaches comes first, since a narrow screen loses the end."""
    best, rule = MOVE_NAMES[feedback.best].title(), feedback.rule
    cost = f"{feedback.cost:.{2 if feedback.cost >= 0.01 else 4}f}"
    verdict = (f"✗ {best} was best (cost {cost} bets):", palette.bad)
    if feedback.right:
        verdict = (f"✓ {best} is right:", palette.good)
    if not feedback.judged:
        verdict = ("Not judged:", palette.text)
    if feedback.count is not None and not hides_count:
        rule += f"; you are at {true_count_text(feedback.count)}"
    if feedback.exception:
        rule = f"as a rule {rule.removeprefix('always ')}" if feedback.count is None else rule
        rule += f", but {feedback.exception}"
    return Text.assemble(
        verdict,
        (f" {rule[0].upper()}{rule[1:]}.", palette.text),
        (f" {feedback.figures}", palette.muted),
    )


def fitted(room: Room, *texts: Text) -> list[Text]:
    """In a strip of a line or two. The first text has the lines that the others leave."""
    first, *others = (wrapped(room.width - 1, text) for text in texts or [Text()])
    lines = []
    for own, most in [(first, max(room.height - len(others), 1)), *((each, 1) for each in others)]:
        for line in own:
            line.rstrip()
        last = Text(" ").join(own[most - 1 :])
        stop = max(last.plain.rfind(end, 0, room.width) for end in (". ", "; "))
        if len(last) >= room.width and stop > 0:  # whole clauses read better than a broken one
            last = last[: stop + 1]
            last.plain = f"{last.plain[:-1]}."
        last.truncate(room.width - 1, overflow="ellipsis")
        lines += [*own[: most - 1], last]
    return [Text(" ") + line for line in lines]


def luck_text(totals: Totals, palette: Palette) -> Text:
    size = abs(totals.result) + abs(totals.luck)
    places = (size < 1000) + (size < 50)
    result, edge, skill, luck = (
        f"{x:+z,.{places}f}" for x in (totals.result, totals.edge, totals.skill, totals.luck)
    )
    text = Text.assemble((result, f"bold {palette.text}"), " =", style=palette.muted)
    blame = palette.bad if totals.skill < -1e-9 else palette.good
    parts = (("edge", edge, palette.text), ("skill", skill, blame), ("luck", luck, palette.text))
    for name, amount, colour in parts:
        text.append(f" {name} ").append(amount, colour)
    return text


def draw_bankrolls(room: Room, course: Sequence[Totals], split: bool, learning: bool) -> list[Text]:
    """What you, the agent and the best chart won from the same cards."""
    if len(course) < 2:
        return draw_notice(
            room, "The agent and perfect play get your cards too. Finish a hand to compare."
        )
    hands, last, colours = [each.hands for each in course], course[-1], room.palette.lines
    won = {"perfect": last.perfect, "agent": last.agent, "you": last.result}
    names = ["perfect", "learning agent" if learning else "agent", "you"]
    labels = [f"{name} {amount:+z,.0f}" for name, amount in zip(names, won.values(), strict=True)]
    notes = [luck_text(last, room.palette)] * split
    if len("    ".join(labels)) + 6 > room.width:  # the legend cannot hold the amounts
        sums = "  ".join(f"{name} {amount:+z,.0f}" for name, amount in won.items())
        labels, notes = names, [Text(sums, room.palette.muted), *notes]
    amounts = zip(*((each.perfect, each.agent, each.result) for each in course), strict=True)
    series = list(map(Series, labels, [hands] * 3, amounts, colours[2::-1]))
    return plot_lines(room, Plot(series, y_text="{:z,.0f}".format, whole_y=True), notes)
