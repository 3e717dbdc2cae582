"""How each counting drill goes, with the system's tags for as long as hints are on."""

from rich.text import Text

from engine.charts.systems import Tags
from engine.game.cards import RANKS, Card
from engine.play.count_questions import count_of
from engine.storage.counting import INDICES, ONES, TAGS, TIMED_DECKS, TRAY, TRUE_COUNT, TWOS
from tui.drawing.counting import tag_text
from tui.keys import Keymap
from tui.session import Session
from tui.widgets.canvas import Canvas, Room
from tui.widgets.layout import emphasised, wrapped

_GUIDES = {
    TAGS: "When small cards have gone, what is left favours you. To keep track, each card has a"
    " **tag**. Type it, then {go_on}.",
    ONES: "Start at 0 and add each card's tag: that is the **running count**. {go_on} turns the"
    " next card. Type the count at the end.",
    TWOS: "Take in two cards at a glance, as at a table: many pairs cancel out. {go_on} turns the"
    " next two. Type the count at the end.",
    TRAY: "A count means more when few cards are left. The tray holds the cards already played."
    " Take them from the whole shoe, and type the **decks left**.",
    TRUE_COUNT: "Divide the running count by the decks left, and **round down**: +7 ÷ 2 is +3, and"
    " -7 ÷ 2 is -4. That is the **true count**. Bet more as it rises.",
    INDICES: "An **index** is the true count from which another move is better. The most valuable"
    " come first, and a miss comes back soon.",
}


def _tag_lines(room: Room, tags: Tags) -> list[Text]:
    """The ranks of each tag, highest first, as many tags to a line as fit."""
    ranks: dict[float, list[str]] = {}
    for rank in RANKS:
        ranks.setdefault(count_of((Card(rank, ""),), tags), []).append(rank)
    lines = [Text()]
    for tag in sorted(ranks, reverse=True):
        name = (f"{tag_text(tag)}:", f"bold {room.palette.accent}")
        group = Text.assemble(name, " " + " ".join(ranks[tag]))
        if lines[-1] and len(lines[-1]) + len(group) + 3 > room.width - 2:
            lines.append(Text())
        lines[-1] += Text("   " * bool(lines[-1])) + group
    return lines


def _draw_guide(room: Room, kind: str, tags: Tags | None, news: str, keymap: Keymap) -> list[Text]:
    first = _tag_lines(room, tags) if tags else []
    if news:
        first = wrapped(room.width - 2, emphasised(news, keymap, room.palette))
    words = wrapped(room.width - 2, emphasised(_GUIDES[kind], keymap, room.palette))
    gap = [Text()] * (0 < len(first) < room.height - len(words))
    return [Text(" ") + line for line in (*first, *gap, *words)]


def show_guide(guide: Canvas, kind: str, session: Session, keymap: Keymap, news: str = "") -> None:
    system, hints = session.chosen_count.system, session.preferences.hints
    switch = f"{keymap['hints']} {'hides' if hints else 'shows'} the hints"
    guide.label(f"Counting with {system.name}", switch * (kind != TRUE_COUNT))
    tags = system.tags if hints and kind in (TAGS, *TIMED_DECKS) else None
    guide.show(_draw_guide, kind, tags, news, keymap)
