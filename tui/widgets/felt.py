"""The table: the dealer's hand, the player's hands, and a line or two about them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rich.style import Style
from rich.text import Text

from engine.game.cards import value_name
from engine.game.money import money_text
from engine.game.playback import Hand, Round
from engine.game.stakes import insurance_is_even_money
from tui.drawing.palette import Palette
from tui.drawing.words import total_text, why
from tui.widgets.canvas import Room
from tui.widgets.cards import SIZES, CardSize, Face, Sheet, draw_chips, draw_fan, fan_width

_LABEL = 9


@dataclass(frozen=True)
class Scene:
    dealer: Hand
    shown: int  # how many of the dealer's cards are face up
    hands: Sequence[Hand]
    active: int | None = None
    bet: int = 1
    settled: bool = False  # whether results may be shown
    headline: str = ""
    footnote: str = ""
    totals: bool = True  # whether the player's cards are added up

    @classmethod
    def of(
        cls, played: Round, shown: int, bet: int, prompt: str = "", footnote: str = ""
    ) -> "Scene":
        settled = played.finished and shown >= len(played.dealer.cards)
        headline = outcome(played, bet) if settled else prompt
        active = None if played.finished else played.active
        return cls(played.dealer, shown, played.hands, active, bet, settled, headline, footnote)

    @property
    def dealer_faces(self) -> list[Face]:
        return (
            [self.dealer.cards[0], None]
            if self.shown < 2
            else list(self.dealer.cards[: self.shown])
        )

    @property
    def dealer_total(self) -> str:
        if self.shown < 2:
            return f"shows {value_name(self.dealer.cards[0].value)}"
        return total_text(Hand(self.dealer.cards[: self.shown], natural=self.dealer.natural))

    def note(self, hand: Hand) -> str:
        if self.settled and len(self.hands) > 1:
            return money_text((hand.result or Fraction()) * self.bet, signed=True)
        return "×2" * (hand.stake > 1)


def outcome(played: Round, bet: int) -> str:
    result = played.result
    mood, won = (result > 0) - (result < 0), money_text(result * bet, signed=True)
    reason = (
        why(played, played.hands[0])
        if len(played.hands) == 1
        else f"over {len(played.hands)} hands"
    )
    if played.insurance is not None:
        reason = "insurance paid" if played.insurance > 0 else f"{reason}; insurance lost"
        if insurance_is_even_money(played.rules, played.cards):
            reason = "even money"
    return f"{(f'LOSE {won}', 'PUSH', f'WIN {won}')[mood + 1]}  {reason}"


def _shortened(headline: str, width: int) -> str:
    """An outcome that is too long loses its first reason, and then both."""
    result, _, reasons = headline.partition("  ")
    choices = (headline, f"{result}  {reasons.rpartition('; ')[2]}")
    return next((each for each in choices if len(each) <= width), result)


class _Painter:
    def __init__(self, room: Room, scene: Scene) -> None:
        self.scene, self.palette = scene, room.palette
        self.sheet, self.width = Sheet(room.width, room.height), room.width
        self.plain, self.soft, self.bright = _styles(room.palette)
        headline = _shortened(scene.headline, room.width)
        notes = [(headline, self.bright if scene.settled else self.plain)]
        notes += [(scene.footnote, self.soft)] if scene.footnote else []
        self.height = room.height - len(notes)
        if self.height >= 20:
            self.height -= 1
        for y, (text, style) in enumerate(
            notes, max(self.height, min(len(scene.hands) + 1, room.height))
        ):
            if len(text) > self.width and text is scene.footnote:  # its last part goes whole
                text = text.rsplit("  ", 1)[0]
            self._centre(0, self.width, y, text, style)

    def _centre(self, left: int, width: int, y: int, text: str, style: Style) -> None:
        self.sheet.put(left + max((width - len(text)) // 2, 0), y, text, style)

    def _row_of_cards(
        self, y: int, faces: Sequence[Face], size: CardSize, name: str, total: str
    ) -> None:
        width = fan_width(len(faces), size, self.width - _LABEL)
        assert width is not None
        # The first two cards stay where they are as more arrive, while there is room.
        x = max(min(self.width // 2 - size.width, self.width - width), _LABEL)
        left = max(x - _LABEL - 2, int(x > _LABEL))
        self.sheet.put(left, y + size.height // 2 - 1, name, self.soft)
        self.sheet.put(left, y + size.height // 2, total, self.plain)
        draw_fan(self.sheet, x, y, faces, size, width, self.palette)

    def _row_of_chips(
        self, y: int, faces: Sequence[Face], name: str, total: str, style: Style
    ) -> None:
        span = min(self.width, 60)
        left = (self.width - span) // 2
        self.sheet.put(left, y, name, style)
        draw_chips(
            self.sheet,
            left + len(name) + 1,
            y,
            faces,
            span - len(name) - len(total) - 2,
            self.palette,
        )
        self.sheet.put(left + span - len(total), y, total, style)

    def _lower_height(self, size: CardSize | None, across: int) -> int:
        """Of the player's hands, lying `across` to a row, or as lines of text if that is 0."""
        count = len(self.scene.hands)
        return math.ceil(count / across) * (size.height + (count > 1)) if size and across else count

    def _fits(self, size: CardSize, across: int) -> bool:
        scene, hands = self.scene, self.scene.hands
        room = self.width // across if across > 1 else self.width - _LABEL
        return bool(
            size.height + self._lower_height(size, across) <= self.height
            and fan_width(len(scene.dealer_faces), size, self.width - _LABEL)
            and (not across or all(fan_width(len(hand.cards), size, room) for hand in hands))
        )

    def _split_hands(self, top: int, size: CardSize, across: int) -> None:
        room = self.width // across
        for index, hand in enumerate(self.scene.hands):
            x, y = index % across * room, top + index // across * (size.height + 1)
            width, active = fan_width(len(hand.cards), size, room) or 0, index == self.scene.active
            draw_fan(self.sheet, x + (room - width) // 2, y, hand.cards, size, width, self.palette)
            total = total_text(hand) if room > 15 or hand.total > 21 else str(hand.total)
            caption = f"{'▶ ' * active}{total} {self.scene.note(hand)}".strip()
            self._centre(x, room, y + size.height, caption, self.bright if active else self.plain)

    def _hands_as_lines(self, y: int) -> None:
        scene = self.scene
        for index, hand in enumerate(scene.hands):
            active, alone = index == scene.active, len(scene.hands) == 1
            name = "You   " if alone else "▶" if active else str(index + 1)
            total = (
                total_text(hand)
                if alone or len(hand.cards) < 5 or hand.total > 21
                else str(hand.total)
            )
            total = total * scene.totals + f" {scene.note(hand)}"
            self._row_of_chips(
                y + index, hand.cards, name, total.strip(), self.bright if active else self.plain
            )

    def paint(self, sizes: Sequence[CardSize], printing: Sequence[str]) -> Sheet:
        scene = self.scene
        count = len(scene.hands)
        layouts = [(size, across) for size in sizes for across in (count, min(count, 2))]
        fitting = (each for each in [*layouts, (SIZES[-1], 0)] if self._fits(*each))
        size, across = next(fitting, (None, 0))
        upper, lower = size.height if size else 1, self._lower_height(size, across)
        spare = max(self.height - upper - lower, 0)
        printing = printing[:spare]
        gap = (spare - len(printing)) // 3
        for row, text in enumerate(printing, gap + upper + gap // 2):
            self._centre(0, self.width, row, text, self.soft)
        if size:
            self._row_of_cards(gap, scene.dealer_faces, size, "Dealer", scene.dealer_total)
        else:
            self._row_of_chips(gap, scene.dealer_faces, "Dealer", scene.dealer_total, self.plain)
        y = 2 * gap + upper + len(printing)
        if not (size and across):
            self._hands_as_lines(y)
        elif len(scene.hands) > 1:
            self._split_hands(y, size, across)
        else:
            hand = scene.hands[0]
            total = total_text(hand) * scene.totals
            self._row_of_cards(y, hand.cards, size, f"You {scene.note(hand)}", total)
        return self.sheet


def _styles(palette: Palette) -> tuple[Style, Style, Style]:
    return (
        Style(color=palette.on_felt, bold=True),
        Style(color=palette.on_felt_muted),
        Style(color=palette.gold, bold=True),
    )


def felt_sheet(
    room: Room, scene: Scene, sizes: Sequence[CardSize] = SIZES, printing: Sequence[str] = ()
) -> Sheet:
    """With the largest cards that fit, and between the hands what there is room to print."""
    return _Painter(room, scene).paint(sizes, printing)


def draw_felt(room: Room, scene: Scene) -> list[Text]:
    return felt_sheet(room, scene).lines()
