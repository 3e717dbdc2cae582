"""The Drill tab: flash hands, and with a shoe the drills for counting."""

from random import Random
from time import monotonic

from textual.app import ComposeResult

from engine.game.house import moves_of
from engine.game.moves import DECLINE, INSURE, MOVE_NAMES, allows
from engine.game.playback import Question
from engine.game.states import INSURANCE_STATE
from engine.play.drill import Drill
from engine.play.judge import Feedback, Judge
from engine.play.practice import first_not_passed, has_passed
from engine.storage.counting import COUNT_DRILLS, INDICES, TRUE_COUNT
from engine.storage.drills import DECKS
from tui.keys import Key, Keymap, bindings
from tui.screens.drill.exercise import Exercise, Panels
from tui.screens.drill.flash import ChartHands, IndexHands
from tui.screens.drill.panels import OTHER_KIND, draw_decks
from tui.screens.drill.typed import TYPED_DRILLS
from tui.screens.pane import Pane
from tui.session import Session
from tui.widgets.canvas import Canvas


class DrillPane(Pane):
    BINDINGS = bindings("drill")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._decks = Canvas("decks", classes="line")
        self._panels = Panels(
            Canvas("felt", classes="panel felt"),
            Canvas("score", "Score"),
            Canvas("guide"),
            Canvas("answers"),
        )
        self._random = Random(session.settings.seed)
        self._judge: Judge | None = None
        self._hands: Drill | None = None
        self._answers: list[Feedback] = []
        self._made_for: object = None
        self.exercise = Exercise(session, keymap, monotonic)

    @property
    def question(self) -> Question | None:
        return self.exercise.question

    @property
    def _counting(self) -> bool:
        return not self.session.handed_deck and self.session.deck in COUNT_DRILLS

    def compose(self) -> ComposeResult:
        yield from (self._decks, *self._panels)

    def opened(self) -> None:
        self.exercise.opened()

    def rules_changed(self) -> None:
        self._judge, self._hands, self._answers, self._made_for = None, None, [], None
        self.exercise = Exercise(self.session, self.keymap, monotonic)

    def _follow_session(self) -> None:
        """Change the exercise when the deck, or anything that it was made from, has changed."""
        session, deck, keymap = self.session, self.session.deck, self.keymap
        if session.game.judge is not self._judge:
            self._judge, self._hands, self._answers = session.game.judge, session.new_drill(), []
        typed = TYPED_DRILLS.get(deck) if self._counting else None
        indices = session.indices() if self._counting and deck == INDICES else None
        if self._counting and deck == TRUE_COUNT:
            session.indices()  # the next drill's, which take seconds to work out
        hands, tags = None if typed else self._hands, session.chosen_count.system.tags
        made_for = deck, session.handed_deck, session.rules, tags, hands, indices
        if made_for == self._made_for:
            return
        self._made_for = made_for
        if typed:
            self.exercise = typed(session, keymap, monotonic, self._random)
        elif self._counting:
            self.exercise = IndexHands(session, keymap, monotonic, hands, indices, self._random)
        else:
            self.exercise = ChartHands(session, keymap, monotonic, hands, self._answers)

    def show(self) -> None:
        self._follow_session()
        session, keymap, shoe = self.session, self.keymap, bool(self.session.rules.shoe_size)
        self.set_view(counting=self._counting)
        if self._counting:
            scores = session.count_record.scores()
            passed = [kind for kind in COUNT_DRILLS if has_passed(kind, scores[kind])]
            other = f"{keymap['counting']} hands"
            self._decks.show(draw_decks, COUNT_DRILLS, session.deck, other, passed)
        else:
            self._decks.show(
                draw_decks,
                session.flash_decks,
                session.deck,
                f"{keymap['counting']} counting" * shoe,
            )
        elsewhere = f"to drill counting, choose a casino with {keymap['settings']}"
        self._panels.answers.label("Your answers, latest first", elsewhere * (not shoe))
        self.exercise.show(self._panels)

    def status(self) -> list[str]:
        return self.exercise.status()

    def key_label(self, key: Key) -> str:
        if key.action == "counting" and self._counting:
            return "Hands"
        return self.exercise.labels().get(key.action) or super().key_label(key)

    def swallows(self, key: str) -> bool:
        if taken := self.exercise.takes(key):
            self.changed()
        return taken

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        question = self.question
        insurance = bool(question and question.state == INSURANCE_STATE)
        if action == "move":
            move = MOVE_NAMES.index(str(parameters[0]))
            if insurance or self.exercise.labels():
                return False
            if not allows(moves_of(self.session.rules), move):
                return False
            return (question and allows(question.legal, move)) or None
        if action in ("go_on", "stop"):
            return action in self.exercise.labels()
        return {
            "drill_insure": insurance,
            "drill_decline": insurance,
            "counting": bool(self.session.rules.shoe_size),
            "hints": self._counting and self.session.deck != TRUE_COUNT,
        }.get(action, True)

    def _answer(self, move: int) -> None:
        self.exercise.move(move)
        self.changed()

    def action_move(self, name: str) -> None:
        self._answer(MOVE_NAMES.index(name))

    def action_drill_insure(self) -> None:
        self._answer(INSURE)

    def action_drill_decline(self) -> None:
        self._answer(DECLINE)

    def action_go_on(self) -> None:
        self.exercise.go_on()
        self.changed()

    def action_stop(self) -> None:
        self.exercise.stop()
        self.changed()

    def action_hints(self) -> None:
        self.session.prefer(hints=not self.session.preferences.hints)
        self.changed()

    def on_canvas_chosen(self, chosen: Canvas.Chosen) -> None:
        if chosen.value == OTHER_KIND:
            self.action_counting()
        else:
            self._choose(chosen.value)

    def _choose(self, deck: str) -> None:
        self.session.choose_deck(deck)
        self.changed()

    def action_deck(self) -> None:
        decks = COUNT_DRILLS if self._counting else self.session.flash_decks
        deck = self.session.deck
        self._choose(decks[(decks.index(deck) + 1) % len(decks) if deck in decks else 0])

    def action_counting(self) -> None:
        to_learn = first_not_passed(self.session.count_record.scores())
        self._choose(DECKS[0] if self._counting else to_learn or INDICES)
