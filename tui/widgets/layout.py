"""Small pieces that most panels are made of."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tui.drawing.numbers import aligned
from tui.drawing.palette import Palette
from tui.drawing.plot import Plot, draw_plot, legend
from tui.keys import Keymap
from tui.widgets.canvas import Captioned, Room

_CONSOLE = Console()
_NOTE_WIDTH = 38  # about that of the columns over it
_GLUE = "\ue000"  # a space that no line breaks at; Rich breaks at the no-break space too


def wrapped(width: int, *paragraphs: Text) -> list[Text]:
    lines = [line for text in paragraphs for line in text.wrap(_CONSOLE, max(width, 1))]
    for line in lines:
        line.plain = line.plain.replace(_GLUE, " ")
    return lines


def centred(text: Text, width: int) -> Text:
    return Text(" " * max((width - text.cell_len) // 2, 0)) + text


def draw_notice(room: Room, message: str, on_felt: bool = False) -> list[Text]:
    colour = room.palette.on_felt if on_felt else room.palette.muted
    lines = wrapped(min(room.width - 2, 60), Text(message, colour))
    above = [Text()] * max((room.height - len(lines)) // 2, 0)
    return above + [centred(line, room.width) for line in lines]


def plot_lines(room: Room, plot: Plot, notes: Sequence[Text] = ()) -> list[Text]:
    below = [centred(line, room.width) for line in notes]
    lines = draw_plot(plot, room.width, room.height - len(below), room.palette)
    return Captioned(lines + below, legend(plot, room.palette))


def bar(share: float, width: int, colour: str, track: str) -> Text:
    filled = round(min(max(share, 0), 1) * width)
    return Text.assemble(("━" * filled, colour), ("─" * (width - filled), track))


def clickable(action: str) -> Style:
    return Style(meta={"@click": action})


def emphasised(paragraph: str, keymap: Keymap, palette: Palette) -> Text:
    """Our own text, in which **this** is bold and {action} is that action's key."""
    text = Text()
    for bold, action, plain in re.findall(r"\*\*(.+?)\*\*|\{(\w+)\}|([^*{]+)", paragraph):
        style = "bold" if bold else f"bold {palette.accent}" if action else ""
        bold = bold.replace(" ", _GLUE) if "←" in bold else bold
        text.append(keymap[action] if action else bold or plain, style)
    return text


def spaced(
    room: Room, rows: Sequence[Sequence[str]], note: str = "", *, heading: bool = True
) -> list[Text]:
    """A few aligned columns with a margin, and a note under them."""
    columns = [
        Text(line, room.palette.muted * (heading and not y)) for y, line in enumerate(aligned(rows))
    ]
    under = wrapped(min(room.width - 2, _NOTE_WIDTH), Text(note, room.palette.muted))
    lines = [*columns, Text(), *under]
    return [Text()] * (len(lines) < room.height) + [Text(" ") + line for line in lines]
