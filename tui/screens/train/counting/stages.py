"""The line of stages, and under it a sentence on where the agent has got to."""

from rich.text import Text

from engine.learning.counting.estimates import Learning
from engine.learning.counting.worth import Worth
from engine.live.count_report import CountReport
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette, on
from tui.widgets.canvas import Room
from tui.widgets.counting import system_name
from tui.widgets.layout import centred

_NAMES = ("Chart", "Card values", "Indices", "Bets", "SCORE")
_DOING = (
    "It knows nothing of counting. First it must know the best move for every hand.",
    "It deals shoe after shoe, and fits each round's result to the cards that were gone.",
    "Its tags are fixed. Now it tries the close moves at every count, on the same cards.",
    "It measures its edge at each count, and bets in proportion.",
    "Its system is finished, and is on trial in rounds that it has never seen.",
)


def _score(worth: Worth) -> str:
    if worth.score and worth.score.stderr is not None:
        return f"SCORE {worth.score.value:.1f} ±{worth.score.stderr:.1f}"
    return ""


def _verdict(worth: Worth, palette: Palette) -> Text:
    lost = "This game cannot be beaten" if worth.verdict == "loses" else "No edge to speak of"
    colour = palette.accent if _score(worth) else palette.bad
    return Text.assemble((f" {_score(worth) or lost} ", on(palette.background, colour, True)))


def _stage(stage: Learning, report: CountReport | None, palette: Palette) -> Text:
    name, now = _NAMES[stage], report.known.learning if report else Learning.CHART
    worth = report.known.worth if report else None
    if stage is Learning.SCORE and worth:
        if now > stage:
            return _verdict(worth, palette)
        name = f"{_score(worth) or name}?"
    if stage is now is Learning.CHART and report:
        name += f" {int(100 * report.decided)}%"
    if stage == now:
        return Text.assemble((f"● {name}", f"bold {palette.accent}"))
    if stage < now:
        return Text.assemble(("✓ ", palette.good), name)
    return Text.assemble((f"○ {name}", palette.muted))


def _sentence(report: CountReport | None, width: int) -> str:
    if not report:
        return _DOING[0]
    known = report.known
    if not (known.settled and known.worth and known.tags and known.bets):
        return _DOING[known.learning]
    found = system_name(known.tags) or f"a level-{report.level} count"
    mean, sd = 100 * known.worth.mean.value, 10 * known.worth.sd.value
    bets = f"Betting 1 to {known.bets[-1]:g}" if len(known.bets) > 1 else "At best"
    rest = (
        f"found {found}. {bets}, it {'wins' if mean > 0 else 'loses'} {abs(mean):.2f} units"
        f" in 100 rounds, give or take {sd:.0f}."
    )
    in_full = f"From {count_text(sum(known.episodes))} episodes of play alone, it {rest}"
    return in_full if len(in_full) < width else f"It {rest}"


def draw_stages(room: Room, report: CountReport | None) -> list[Text]:
    palette = room.palette
    stages = [_stage(Learning(number), report, palette) for number in range(len(_NAMES))]
    gap = (room.width - 2 - sum(map(len, stages))) // (len(stages) - 1)
    link = Text.assemble((f" {'─' * min(gap - 2, 12)} " if gap > 2 else " ", palette.border))
    lines = [link.join(stages), Text.assemble((_sentence(report, room.width), palette.muted))]
    return [Text()] * (room.height > 2) + [centred(line, room.width) for line in lines]
