"""Flash hands, answered with a move: by the chart, or by the count."""

from collections.abc import Callable, Sequence
from random import Random

from engine.charts.systems import Index
from engine.game.moves import MOVE_NAMES
from engine.game.playback import Hand
from engine.game.states import INSURANCE_STATE
from engine.play.drill import Drill, FlashHand
from engine.play.index_drill import IndexDrill, IndexPlay
from engine.play.judge import Feedback
from engine.storage.counting import INDICES
from tui.drawing.counting import index_text, tag_text
from tui.keys import Keymap
from tui.screens.drill.exercise import Exercise, Panels
from tui.screens.drill.guide import show_guide
from tui.screens.drill.panels import (
    Remark,
    draw_answers,
    draw_count_score,
    draw_remarks,
    draw_score,
)
from tui.session import Session
from tui.widgets.felt import Scene, draw_felt
from tui.widgets.layout import draw_notice

_NO_MISSES = "No misses yet. Mistakes at the table or in a drill will gather here."
_UNDEALT = "These hands are not of a kind that a flash hand can show."
_INDEXING = "Working out the indices for these rules. It takes a few seconds…"
_SOLVING = "Solving these rules…"


class _Flash(Exercise):
    """A right move brings the next hand. A miss stays until it has been read."""

    _hand: FlashHand | None = None
    _miss = ""

    def _deal(self) -> FlashHand | None:
        raise NotImplementedError

    def _missed(self, hand: FlashHand, move: int) -> str:
        """Record the move. Returns what to say on the felt, if it was wrong."""
        raise NotImplementedError

    def opened(self) -> None:
        self.start_clock()

    def status(self) -> list[str]:
        if self._miss:
            return ["A miss", "it will come back soon"]
        asks_move = self.question and self.question.state != INSURANCE_STATE
        return ["Add up the cards, and press the move's key"] * bool(asks_move)

    def labels(self) -> dict[str, str]:
        return {"go_on": "Go on"} if self._miss else {}

    def go_on(self) -> None:
        self._hand, self._miss = self._deal(), ""
        self.question = self._hand.question if self._hand else None
        self.start_clock()

    def move(self, move: int) -> None:
        if self._hand and self.question:
            self._miss, self.question = self._missed(self._hand, move), None
            if not self._miss:
                self.go_on()

    def _show_hand(self, panels: Panels, title: str, prompt: str, otherwise: str) -> None:
        panels.felt.label(title, f"{self.keymap['go_on']} goes on" * bool(self._miss))
        if hand := self._hand:
            dealer, hands = Hand((hand.up,)), [Hand(tuple(hand.cards))]
            headline = self._miss or prompt
            scene = Scene(dealer, 1, hands, 0, headline=headline, totals=bool(self._miss))
            panels.felt.show(draw_felt, scene)
        else:
            panels.felt.show(draw_notice, otherwise, True)


class ChartHands(_Flash):
    def __init__(
        self,
        session: Session,
        keymap: Keymap,
        clock: Callable[[], float],
        drill: Drill | None,
        answers: list[Feedback],
    ) -> None:
        """`drill` is None until the rules are solved. All decks add to the same `answers`."""
        super().__init__(session, keymap, clock)
        self._drill, self._answers = drill, answers
        self._states: list[int] = []
        self.go_on()

    def opened(self) -> None:
        super().opened()
        if not self._hand:  # there may be misses by now
            self.go_on()

    def _deal(self) -> FlashHand | None:
        if not (drill := self._drill):
            return None
        handed, deck = self.session.handed_deck, self.session.deck
        self._states = drill.drillable([*handed.states]) if handed else drill.states(deck)
        return drill.next_hand(self._states) if self._states else None

    def _missed(self, hand: FlashHand, move: int) -> str:
        assert self._drill
        feedback = self._drill.answer(hand.question, move, self.seconds())
        self._answers[:] = *self._answers[-30:], feedback
        best, made = MOVE_NAMES[feedback.best], MOVE_NAMES[move]
        return "" if feedback.right else f"✗ {best.title()}, not {made}"

    def show(self, panels: Panels) -> None:
        session, drill = self.session, self._drill
        empty = _SOLVING if not drill else _NO_MISSES if session.deck == "misses" else _UNDEALT
        self._show_hand(panels, "Flash hand", "What is the best move?", empty)
        due = len(drill.due(self._states)) if drill else 0
        panels.score.show(draw_score, session.drill_score(), len(self._states), due)
        panels.answers.show(draw_answers, tuple(self._answers))


class IndexHands(_Flash):
    def __init__(
        self,
        session: Session,
        keymap: Keymap,
        clock: Callable[[], float],
        hands: Drill | None,
        indices: Sequence[Index] | None,
        random: Random,
    ) -> None:
        """`hands` and `indices` are None until they are solved."""
        super().__init__(session, keymap, clock)
        self._drill: IndexDrill | None = None
        if hands and indices is not None:
            self._drill = IndexDrill(hands, indices, session.count_record, random)
        self._play: IndexPlay | None = None
        self._remarks: tuple[Remark, ...] = ()
        self.go_on()

    @property
    def _told(self) -> bool:
        """Nobody can know an index that they have never met."""
        return bool(self._play and self._play.new and self.session.preferences.hints)

    def _deal(self) -> FlashHand | None:
        self._play = self._drill.next_play() if self._drill and self._drill.indices else None
        return self._play.hand if self._play else None

    def _missed(self, hand: FlashHand, move: int) -> str:
        play = self._play
        assert self._drill and play
        right = self._drill.answer(play, move, self.seconds(), told=self._told)
        verdict = f"{MOVE_NAMES[play.best].title()} at {tag_text(play.count)}"
        self._remarks = (*self._remarks[-30:], Remark(right, verdict, index_text(play.index)))
        return "" if right else f"✗ {verdict}, not {MOVE_NAMES[move]}"

    def show(self, panels: Panels) -> None:
        play, drill, prompt, news = self._play, self._drill, "", ""
        if play:
            insurance = play.hand.question.state == INSURANCE_STATE
            asked = "Insurance?" if insurance else "What is the move?"
            prompt = f"True count {tag_text(play.count)}. {asked}"
            news = f"New: **{index_text(play.index)}.**" * self._told
        empty = "This system has no indices for these rules." if drill else _INDEXING
        self._show_hand(panels, "Index plays", prompt, empty)
        rows: tuple[tuple[str, str], ...] = ()
        if drill:
            met = f"{drill.met():,} of {len(drill.indices):,}"
            rows = ("Indices met", met), ("Due again now", f"{len(drill.due()):,}")
        score = self.session.count_record.scores()[INDICES]
        panels.score.show(draw_count_score, INDICES, score, self.keymap, rows)
        show_guide(panels.guide, INDICES, self.session, self.keymap, news)
        panels.answers.show(draw_remarks, self._remarks)
