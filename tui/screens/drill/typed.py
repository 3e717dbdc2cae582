"""The drills that take a number: tags, a timed deck, the tray and the true count.

While one runs, the keys of a number are its own. So it waits to be started, and can be stopped.
"""

from collections.abc import Callable
from random import Random
from typing import Generic, TypeVar

from engine.charts.systems import DECK_SIZE
from engine.game.cards import Card
from engine.play import count_questions
from engine.play.count_questions import CardsToCount, Conversion, Tray, count_of
from engine.storage.counting import COUNT_DRILLS, TAGS, TIMED_DECKS, TRAY, TRUE_COUNT
from tui.drawing.counting import tag_text
from tui.drawing.numbers import counted
from tui.keys import Keymap
from tui.screens.drill.exercise import Exercise, Panels
from tui.screens.drill.guide import show_guide
from tui.screens.drill.panels import Remark, draw_count_score, draw_remarks
from tui.screens.drill.pictures import draw_cards, draw_tray
from tui.session import Session
from tui.widgets.canvas import Canvas

Asked = TypeVar("Asked", CardsToCount, Tray, Conversion)

_TYPED = {"minus": "-", "plus": "+", "equals_sign": "+", "full_stop": ".", "comma": "."}
_TYPED |= {digit: digit for digit in "0123456789"}
_TITLES = {
    TAGS: "Each card's tag",
    **dict.fromkeys(TIMED_DECKS, "A deck against the clock"),
    TRAY: "The discard tray",
    TRUE_COUNT: "From running count to true count",
}
_LONGEST = 7  # characters
_WORKED_CARDS = 6  # with hints, a deck's first cards are added up for the player


class _Typed(Exercise, Generic[Asked]):
    def __init__(
        self, session: Session, keymap: Keymap, clock: Callable[[], float], random: Random
    ) -> None:
        super().__init__(session, keymap, clock)
        self.kind, self._random, self._tags = session.deck, random, session.chosen_count.system.tags
        self._decks = session.rules.shoe_size // DECK_SIZE
        self.asked: Asked | None = None
        self._typed, self._aided = "", False
        self._verdict: Remark | None = None  # one that waits to be read
        self._remarks: tuple[Remark, ...] = ()

    @property
    def title(self) -> str:
        return _TITLES[self.kind]

    def _ask(self) -> Asked:
        raise NotImplementedError

    def _repeats(self, asked: Asked) -> bool:
        return asked == self.asked

    def _remark(self, asked: Asked, right: bool, number: float) -> Remark:
        raise NotImplementedError

    def _show_question(self, felt: Canvas, asked: Asked) -> None:
        raise NotImplementedError

    @property
    def _running(self) -> bool:
        return self.asked is not None

    @property
    def _listening(self) -> bool:
        return self._running and not self._verdict

    def opened(self) -> None:
        self.stop()

    def status(self) -> list[str]:
        if self._running:
            return ["Digits are your answer", f"{self.keymap['stop']} gives them back to the tabs"]
        step = (
            f"Step {COUNT_DRILLS.index(self.kind) + 1} of {len(COUNT_DRILLS)} in learning to count"
        )
        return [step]

    def labels(self) -> dict[str, str]:
        if not self._running:
            return {"go_on": "Start"}
        return {"go_on": "Answer" if self._listening else "Go on", "stop": "Stop"}

    def stop(self) -> None:
        self.asked = self._verdict = None

    def takes(self, key: str) -> bool:
        if not self._running or (key not in _TYPED and key != "backspace"):
            return False
        if self._listening:
            typed = self._typed[:-1] if key == "backspace" else self._typed + _TYPED[key]
            if len(typed) <= _LONGEST and _number(f"{typed}0") is not None:
                self._typed = typed
        return True

    def go_on(self) -> None:
        if self.asked is None or self._verdict:
            self._next()
        elif (number := _number(self._typed)) is not None:
            self._judge(self.asked, number, self.seconds())
            if self._remarks[-1].right:
                self._next()

    def _next(self) -> None:
        while self._repeats(asked := self._ask()):
            pass  # the same question again would look like a lost key
        self.asked, self._verdict, self._typed, self._aided = asked, None, "", False
        self.start_clock()

    def _judge(self, asked: Asked, number: float, seconds: float) -> None:
        right = asked.accepts(number)
        self._verdict = self._remark(asked, right, number)
        self._remarks = (*self._remarks[-30:], self._verdict)
        self.session.count_record.answer(self.kind, right, seconds, aided=self._aided)

    def _prompt(self, question: str) -> str:
        return self._verdict.headline if self._verdict else f"{question} {self._typed + '_':4}"

    def show(self, panels: Panels) -> None:
        waits = self._running and not self._listening
        panels.felt.label(self.title, f"{self.keymap['go_on']} goes on" * waits)
        if self.asked is None:
            panels.felt.show(draw_cards, (None,), (), (f"Press {self.keymap['go_on']} to start",))
        else:
            self._aided |= self.session.preferences.hints  # even for a moment
            self._show_question(panels.felt, self.asked)
        score = self.session.count_record.scores()[self.kind]
        panels.score.show(draw_count_score, self.kind, score, self.keymap)
        show_guide(panels.guide, self.kind, self.session, self.keymap)
        panels.answers.show(draw_remarks, self._remarks)


def _number(typed: str) -> float | None:
    try:
        return float(typed)
    except ValueError:
        return None


def _correction(right: bool, typed: str) -> str:
    return "" if right else f", not {typed}"


class TagCards(_Typed[CardsToCount]):
    def _ask(self) -> CardsToCount:
        return count_questions.one_card(self._tags, self._random)

    def _remark(self, asked: CardsToCount, right: bool, number: float) -> Remark:
        [[card]], wrong = asked.turns, _correction(right, tag_text(number))
        return Remark(right, f"{card} counts {tag_text(asked.answer)}{wrong}")

    def _show_question(self, felt: Canvas, asked: CardsToCount) -> None:
        felt.show(draw_cards, asked.turns[0], (), (self._prompt("Its tag?"),))


class TimedDeck(_Typed[CardsToCount]):
    """The player turns the cards. The clock runs until the last has been put away."""

    _turn, _took = 0, 0.0

    @property
    def _running(self) -> bool:
        return self.asked is not None and not self._verdict

    @property
    def _listening(self) -> bool:
        return self._running and self.asked is not None and self._turn == len(self.asked.turns)

    def _ask(self) -> CardsToCount:
        self._turn, self._took = 0, 0.0
        return count_questions.deck_to_count(self._tags, TIMED_DECKS[self.kind], self._random)

    def go_on(self) -> None:
        if self.asked is None or self._verdict:
            self._next()
        elif not self._listening:
            self._turn, self._took = self._turn + 1, self.seconds()
        elif (number := _number(self._typed)) is not None:
            self._judge(self.asked, number, self._took)

    def _remark(self, asked: CardsToCount, right: bool, number: float) -> Remark:
        best = self.session.count_record.scores()[self.kind].quickest
        is_best = right and not self._aided and (best is None or self._took < best)
        time = f"{self._took:.1f} s" + ", your best" * is_best + " with hints" * self._aided
        wrong = _correction(right, tag_text(number))
        return Remark(right, f"The count was {tag_text(asked.answer)}{wrong}", time)

    def _tags_of(self, cards: tuple[Card, ...]) -> tuple[str, ...]:
        return tuple(tag_text(count_of((card,), self._tags)) for card in cards)

    def _show_question(self, felt: Canvas, asked: CardsToCount) -> None:
        if verdict := self._verdict:
            rest = f"Held back: {tag_text(-asked.answer)}. {self.keymap['go_on']} deals again"
            lines = f"{verdict.headline} ({self._took:.1f} s)", rest
            felt.show(draw_cards, asked.held_back, self._tags_of(asked.held_back), lines)
        elif self._listening:
            rest = f"{counted(len(asked.held_back), 'card')} held back"
            lines = self._prompt("Running count?"), rest
            felt.show(draw_cards, (None,) * len(asked.held_back), (), lines)
        else:
            cards, hints = asked.turns[self._turn], self.session.preferences.hints
            seen = sum(asked.turns[: self._turn + 1], ())
            worked = hints and len(seen) <= _WORKED_CARDS
            so_far = tag_text(count_of(seen, self._tags))
            lines = (
                f"Running count {so_far}" if worked else "Keep the count yourself" * hints,
                f"{len(seen)} of {len(cards) * len(asked.turns)} · {self._took:.0f} s",
            )
            felt.show(draw_cards, cards, self._tags_of(cards) * hints, lines)


def _decks_text(decks: float) -> str:
    return f"{decks:g} deck{'s' * (decks != 1)}"


class TrayGuess(_Typed[Tray]):
    @property
    def title(self) -> str:
        part = "half" if Tray(self._decks, 0).step == 0.5 else "a quarter of"
        return f"{super().title}, to {part} a deck"

    def _repeats(self, asked: Tray) -> bool:
        return self.asked is not None and asked.answer == self.asked.answer

    def _ask(self) -> Tray:
        return count_questions.tray_to_judge(self._decks, self._random)

    def _remark(self, asked: Tray, right: bool, number: float) -> Remark:
        verdict = f"{_decks_text(asked.answer)} left{_correction(right, f'{number:g}')}"
        return Remark(
            right, verdict, f"{asked.decks} less {asked.decks - asked.answer:g} in the tray"
        )

    def _show_question(self, felt: Canvas, asked: Tray) -> None:
        marked = self.session.preferences.hints or bool(self._verdict)
        felt.show(
            draw_tray, asked, marked, (self._prompt(f"Decks left to deal, of {asked.decks}?"),)
        )


class TrueCount(_Typed[Conversion]):
    def _ask(self) -> Conversion:
        return count_questions.count_to_convert(self._decks, self._tags, self._random)

    def _remark(self, asked: Conversion, right: bool, number: float) -> Remark:
        verdict = f"True count {tag_text(asked.answer)}{_correction(right, tag_text(number))}"
        running, exact = tag_text(asked.running), tag_text(round(asked.exact, 2))
        sum_text = f"{running} ÷ {asked.tray.answer:g} = {exact}"
        return Remark(right, verdict, sum_text + ", rounded down" * (asked.exact != asked.answer))

    def _show_question(self, felt: Canvas, asked: Conversion) -> None:
        given = f"Running count {tag_text(asked.running)}, {_decks_text(asked.tray.answer)} left"
        felt.show(draw_tray, asked.tray, False, (given, self._prompt("True count?")))


TYPED_DRILLS: dict[str, type[TagCards | TimedDeck | TrayGuess | TrueCount]] = {
    TAGS: TagCards,
    **dict.fromkeys(TIMED_DECKS, TimedDeck),
    TRAY: TrayGuess,
    TRUE_COUNT: TrueCount,
}
