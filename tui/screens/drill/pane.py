"""The Drill tab: one flash hand after another."""

from time import monotonic

from textual.app import ComposeResult

from engine.game.house import moves_of
from engine.game.moves import MOVE_NAMES, allows
from engine.game.playback import Hand, Question
from engine.play.drill import Drill
from engine.play.judge import Feedback, Judge
from engine.storage.drills import DECKS
from tui.keys import Keymap, bindings
from tui.screens.drill.panels import draw_answers, draw_decks, draw_score
from tui.screens.pane import Pane
from tui.session import Session
from tui.widgets.canvas import Canvas
from tui.widgets.felt import Scene, draw_felt
from tui.widgets.layout import draw_notice

_EMPTY = {
    "pairs": "These rules have no splitting. Choose a casino's in the options to drill pairs.",
    "misses": "No misses yet. Mistakes at the table or in a drill will gather here.",
}
_UNDEALT = "These hands are not of a kind that a flash hand can show."


class DrillPane(Pane):
    BINDINGS = bindings("drill")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._decks, self._felt = (
            Canvas("decks", classes="line"),
            Canvas("felt", "Flash hand", classes="panel felt"),
        )
        self._score, self._log = (
            Canvas("score", "Score"),
            Canvas("answers", "Your answers, latest first"),
        )
        self._judge: Judge | None = None
        self._drill: Drill | None = None
        self._states: list[int] = []
        self.question: Question | None = None
        self._scene: Scene | None = None
        self._answers: tuple[Feedback, ...] = ()
        self._asked_at = 0.0

    @property
    def _deck(self) -> str:
        session = self.session
        return session.handed_deck.title if session.handed_deck else session.preferences.deck

    def compose(self) -> ComposeResult:
        yield from (self._decks, self._felt, self._score, self._log)

    def opened(self) -> None:
        self._asked_at = monotonic()
        if not self.question or self._deck == "misses" or self.session.handed_deck:
            self._next_hand()

    def _next_hand(self) -> None:
        self.question = self._scene = None
        if not self._drill:
            return
        handed = self.session.handed_deck
        self._states = (
            self._drill.drillable([*handed.states]) if handed else self._drill.states(self._deck)
        )
        if self._states:
            self.question, cards, up = self._drill.next_hand(self._states)
            self._scene = Scene(
                Hand((up,)),
                1,
                [Hand(tuple(cards))],
                0,
                headline="What is the best move?",
                totals=False,
            )
            self._asked_at = monotonic()

    def show(self) -> None:
        if self.session.game.judge is not self._judge:
            self._judge, self._drill = self.session.game.judge, self.session.new_drill()
            self._answers, self._states = (), []
            self._next_hand()
        self._decks.show(draw_decks, self._deck)
        if self._scene:
            self._felt.show(draw_felt, self._scene)
        else:
            self._felt.show(
                draw_notice,
                _EMPTY.get(self._deck, _UNDEALT) if self._drill else "Solving these rules…",
                True,
            )
        due = len(self._drill.due(self._states)) if self._drill else 0
        self._score.show(draw_score, self.session.drill_score(), len(self._states), due)
        self._log.show(draw_answers, self._answers)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "move":
            return True
        move = MOVE_NAMES.index(str(parameters[0]))
        if not allows(moves_of(self.session.rules), move):
            return False
        return (self.question and allows(self.question.legal, move)) or None

    def action_move(self, name: str) -> None:
        if self._drill and self.question:
            seconds = monotonic() - self._asked_at
            feedback = self._drill.answer(self.question, MOVE_NAMES.index(name), seconds)
            self._answers = (*self._answers[-30:], feedback)
            self._next_hand()
            self.changed()

    def on_canvas_chosen(self, chosen: Canvas.Chosen) -> None:
        self._choose(chosen.value)

    def _choose(self, deck: str) -> None:
        if deck in DECKS:
            self.session.handed_deck = None
            self.session.prefer(deck=deck)
            self._next_hand()
            self.changed()

    def action_deck(self) -> None:
        self._choose(DECKS[(DECKS.index(self.session.preferences.deck) + 1) % len(DECKS)])
