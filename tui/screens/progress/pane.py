"""The Progress tab: the player's record under the current rules, and every past hand."""

import time
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from textual.app import ComposeResult

from engine.game.moves import MOVE_NAMES
from engine.game.playback import Round
from engine.play.practice import BETS, SHOE, Practice, Step, next_step
from engine.storage.counting import COUNT_DRILLS, SPOT_CHECK
from engine.storage.progress import PastHand, Progress
from tui.drawing.grid import block_names
from tui.drawing.numbers import counted
from tui.drawing.practice import step_text
from tui.exports import export_in_background, is_exporting
from tui.keys import Keymap, bindings
from tui.notices import tell
from tui.screens.dialog import Confirm
from tui.screens.pane import Pane
from tui.screens.progress import practice, record
from tui.screens.progress.hand_list import HandAt, HandList
from tui.screens.progress.verdict import PastVerdict
from tui.session import HandedDeck, Session
from tui.widgets.canvas import Canvas
from tui.widgets.coaching import draw_bankrolls
from tui.widgets.felt import Scene, draw_felt
from tui.widgets.grid_canvas import GridCanvas
from tui.widgets.layout import draw_notice


def _frames(played: Round) -> list[tuple[Round, int]]:
    """The round after each move, then after each of the dealer's cards."""
    moves = [(played.rewound(count), 1) for count in range(len(played.moves) + 1)]
    return moves + [(played, shown) for shown in range(2, len(played.dealer.cards) + 1)]


def _giving_way(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield line
        if number % 50 == 0:
            time.sleep(0.001)  # keys go first


class ProgressPane(Pane):
    BINDINGS = bindings("progress")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._empty, self._summary = Canvas("empty", "Progress"), Canvas("summary")
        self._bankrolls = Canvas("bankrolls", "Same cards, three players", slow=True)
        self._accuracy = Canvas("accuracy", "Recent accuracy, by hands", slow=True)
        self._cost = Canvas("cost", "Recent cost per 100 hands, in bets", slow=True)
        self._grid, self._habits = GridCanvas("grid"), Canvas("habits")
        self._felt, self._hands = Canvas("felt", classes="panel felt"), HandList()
        self._verdict = PastVerdict()
        self._command = Canvas("command", "To replay it in a shell")
        self._drills = Canvas("drills")
        self._bets = Canvas("bets", "Your bets against the ramp")
        self._indices = Canvas("indices", "Index plays at the table")
        self._practice = session.practice()
        self._step: Step | None = None
        self._view, self._habits_seen = "overview", False
        self._rules = session.rules
        self._progress: Progress | None = None
        self._hand_at: HandAt = session.past_hand
        self._hand: PastHand | None = None
        self._hands.border_subtitle = "↑ ↓ choose"
        self._back, self._frame = 0, 0  # hands back from the latest, and cards into that hand

    def compose(self) -> ComposeResult:
        yield from (self._empty, self._summary, self._bankrolls, self._accuracy, self._cost)
        yield from (self._grid, self._habits, self._felt, self._hands, self._verdict, self._command)
        yield from (self._drills, self._bets, self._indices)

    def opened(self) -> None:
        self._back = self._frame = 0

    def show(self) -> None:
        rules = self.session.rules
        if (rules, latest := self.session.progress()) != (self._rules, self._progress):
            self._rules, self._progress = rules, latest
            self._hand_at = lru_cache(256)(self.session.past_hand)
        progress, self._practice = self._progress, self.session.practice()
        self._step = next_step(self._practice, progress) if progress else None
        if progress is None:
            self.set_view("empty")
            self._empty.show(draw_notice, "Reading your hands…")
        elif self._practice.begun and (self._view == "drills" or not progress.totals.hands):
            self.set_view("drills", counts=self._practice.counts)
            self._show_practice(self._practice)
        elif not progress.totals.hands:
            self.set_view("empty")
            waits = self.session.awaits_review()
            nothing = (
                f"No hands yet under {rules.name}. Play a few, and your accuracy, your luck"
                " and your costliest habits will show here."
            )
            self._empty.show(draw_notice, "Judging your hands…" if waits else nothing)
        elif self._view == "history":
            self.set_view("history")
            self._show_history(progress.totals.hands)
        else:
            view = "habits" if self._view == "habits" else "overview"
            self.set_view(view if rules.splits else f"{view} two-blocks", record=True)
            self._show_record(progress)

    def _show_practice(self, done: Practice) -> None:
        system = f", counting with {done.system.name}" if done.system else ""
        self._drills.label(f"Your drills on {self.session.rules.name}{system}")
        self._drills.show(practice.draw_drills, done)
        self._bets.show(practice.draw_bets, done.table, self.keymap)
        self._indices.show(practice.draw_index_plays, done.table)

    def _show_record(self, progress: Progress) -> None:
        drills = f"{self.keymap['view']} shows your drills" * self._practice.begun
        self._summary.label(f"Your record on {self.session.rules.name}", drills)
        self._summary.show(record.draw_summary, progress)
        self._bankrolls.show(draw_bankrolls, progress.course, False, self.session.agent_is_learning)
        self._accuracy.show(record.draw_accuracy, progress)
        self._cost.show(record.draw_cost, progress)
        self._grid.label(
            f"Your own chart: {block_names(self.session.rules)}",
            "green: always right · amber to red, or !: mistakes",
        )
        self._grid.show_grid(self.session.rules, None, record.error_styler, progress)
        self._habits.label("Your costliest habits")
        self._habits.show(record.draw_habits, progress)

    def _show_history(self, count: int) -> None:
        self._back = min(max(self._back, 0), count - 1)
        self._hand = hand = self._hand_at(count - self._back)
        if not hand:  # the database has just turned out to be damaged
            self.show()
            return
        frames, moves = _frames(hand.round), hand.round.moves
        self._frame = min(max(self._frame, 0), len(frames) - 1)
        played, shown = frames[self._frame]
        who = "The agent" if self._frame in hand.agent_moves else "You"
        prompt = (
            f"{who} chose to {MOVE_NAMES[moves[self._frame]]}"
            if self._frame < len(moves)
            else "The dealer's turn"
        )
        self._felt.label(f"Hand {hand.number:,}", f"← → step {self._frame + 1} of {len(frames)}")
        self._felt.show(draw_felt, Scene.of(played, shown, hand.bet, prompt))
        self._verdict.show_move(self.session.game.judge, hand, self._frame)
        self._hands.border_title = counted(count, "hand")
        self._hands.show(self._hand_at, count, hand.number)
        self._command.show(record.draw_command, hand.round.replay_command(hand.bet))

    def status(self) -> list[str]:
        if not self._step:
            return []
        return [f"Practise next: {step_text(self._step)}", f"{self.keymap['practise']} goes there"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        played = bool(self._progress and self._progress.totals.hands)
        if action in ("arrow", "copy"):
            return played and self._view == "history"
        if action == "practise":
            return self._step is not None
        if action == "drill_habits":
            return bool(self._progress and self._progress.costliest) or None
        return action == "reset" or played or None

    def action_view(self) -> None:
        if self._view == "overview":  # a large screen shows the habits beside it
            self._habits_seen = self._habits.display
        if self._view == "history":
            self._view = "overview"
        elif self._view == "overview" and self._practice.begun:
            self._view = "drills"
        else:
            self._view = "history" if self._view == "habits" or self._habits_seen else "habits"
        self.changed()

    def action_arrow(self, direction: str) -> None:
        if direction in ("up", "down"):
            self._back, self._frame = self._back + (1 if direction == "down" else -1), 0
        else:
            self._frame += 1 if direction == "right" else -1
        self.changed()

    def on_hand_list_picked(self, picked: HandList.Picked) -> None:
        if self._progress:
            self._back, self._frame = self._progress.totals.hands - picked.number, 0
            self.changed()

    def action_copy(self) -> None:
        if self._hand:
            self.app.copy_to_clipboard(self._hand.round.replay_command(self._hand.bet))
            tell(self, "Copied, if your terminal allows it.")

    async def action_drill_habits(self) -> None:
        habits = self._progress.costliest if self._progress else []
        self.session.handed_deck = HandedDeck("habits", [habit.state for habit in habits])
        await self.run_action("app.tab('drill')")

    async def action_practise(self) -> None:
        if not self._step:
            return
        session, (kind, states) = self.session, self._step
        if states:
            session.handed_deck = HandedDeck(kind, states)
        elif kind in COUNT_DRILLS:
            session.choose_deck(kind)
        elif kind in (BETS, SPOT_CHECK, SHOE):
            session.prefer(count=True, quiz=kind != BETS)
        await self.run_action(f"app.tab('{'drill' if states or kind in COUNT_DRILLS else 'play'}')")

    def action_export(self) -> None:
        count = self._progress.totals.hands if self._progress else 0
        if count > 5000:
            tell(self, f"Saving {count:,} hands…")
        lines = self.session.hands_as_csv(count)
        export_in_background(self, "blackjack-hands.csv", partial(_giving_way, lines))

    def action_reset(self) -> None:
        if is_exporting():  # it reads the hands as it goes, and would end short
            tell(self, "An export is under way. Reset once it has been saved.")
            return
        rules = self.session.rules
        hands = counted(self._progress.totals.hands if self._progress else 0, "hand")

        def reset(sure: bool | None) -> None:
            if sure:
                self.session.game.forget()
                self.changed()

        question = (
            f"Forget {hands} and all drills and counting under {rules.name}? This cannot be undone."
            " Your bankroll, and other rules' records, are kept."
        )
        self.app.push_screen(Confirm("Reset progress", question, "Forget them"), reset)
