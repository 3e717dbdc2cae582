"""The Play tab: the table, with the agent and the coach beside it."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from engine.game.cards import value_name
from engine.game.hands import is_soft
from engine.game.house import moves_of
from engine.game.money import money_text
from engine.game.moves import HIT_OR_STAND, INSURANCE_ANSWERS, MOVE_NAMES, allows
from engine.game.playback import Question
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE, cell_in, state_name
from engine.play.table_game import TableGame
from engine.storage.counting import SPOT_CHECK
from tui.drawing.grid import block_names
from tui.keys import TRAINING_KEYS, Key, Keymap, bindings
from tui.screens.pane import Pane
from tui.screens.play.coach_line import Remarks, count_words, draw_coach_line
from tui.screens.play.hints import Hints
from tui.screens.play.live_table import TableCanvas
from tui.screens.play.offers import insurance_words, missing_move_words
from tui.screens.play.own_agent import draw_own_suggestion, marks_text, own_styler
from tui.screens.play.suggestion import draw_counted_suggestion, draw_suggestion
from tui.session import COACH_MODES, Session
from tui.widgets.canvas import Canvas
from tui.widgets.coaching import draw_bankrolls
from tui.widgets.grid_canvas import POLICY_LEGEND, GridCanvas
from tui.widgets.learning import draw_values, policy_styler

AUTOPLAY_SECONDS = 0.9
_COACH_REMARKS = (
    "Coach: the agent suggests a move, and the solver judges yours.",
    "Coach: no suggestion; the solver judges your move after you make it.",
    "Coach: no help. Your hands are still recorded.",
)
_WHOLE_SCREEN_REMARKS = (
    "Coach: exact hints before each move. {} turns them off.",
    "Coach: no hints; the solver judges your move after you make it. {} changes that.",
    "Coach: no help, but your hands are still recorded. {} brings exact hints.",
)


class PlayPane(Pane):
    BINDINGS = bindings("play")
    training_keys = ("pause", "keep_going", "flat_out")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self.felt, self._coach = TableCanvas(self.keymap), Canvas("coach", classes="line")
        self._fixed, self._learned = Canvas("fixed", slow=True), Canvas("learned", slow=True)
        self._grid, self._suggestion = (
            GridCanvas("grid", slow=True, follows=True),
            Canvas("suggestion"),
        )
        self._bankrolls = Canvas("bankrolls", "Same cards, three players", slow=True)
        self._hints = Hints()
        self._autoplay: Timer | None = None
        self._agents_rules: Rules | None = None
        self._prefers_bankrolls = False
        self._remark = ""

    @property
    def game(self) -> TableGame:
        return self.session.game

    def compose(self) -> ComposeResult:
        with Horizontal(id="columns"):
            with Vertical(id="left"):
                yield self.felt
                yield Horizontal(self._fixed, self._learned, id="curves")
            yield Vertical(self._grid, self._suggestion, self._bankrolls, id="right")
        yield from (self._hints, self._coach)

    def show(self) -> None:
        preferences, agent_plays = self.session.preferences, self._autoplay is not None
        with_count, helped = (
            preferences.count and not preferences.quiz,
            preferences.coach != "no help",
        )
        figures = self.felt.show_game(
            self.game,
            agent_plays=agent_plays,
            with_count=with_count,
            whole=preferences.whole_screen,
        )
        verdicts = Remarks.of(
            self.game,
            helped=helped and not agent_plays,
            hides_count=not with_count,
            revealing=self.felt.revealing,
        )
        self._arrange(crowded=verdicts.crowd(self._remark))
        self._hints.show_game(self.game, wanted=self.has_class("hints"))
        situation = "" if helped and self.game.coach.thinking else self._situation()
        self._coach.show(draw_coach_line, verdicts, self._remark, situation)
        self._bankrolls.show(draw_bankrolls, figures.course, helped, self.session.agent_is_learning)
        self.show_training()

    def _arrange(self, *, crowded: bool) -> None:
        suggests = self.session.preferences.coach == "suggestion"
        view = "policy" if suggests and not self._prefers_bankrolls else "bankrolls"
        if self.session.preferences.whole_screen:
            self.set_view("whole", hints=suggests, crowded=crowded)
        else:
            self.set_view(view, suggests=suggests, pairs=self.session.rules.splits, crowded=crowded)

    def _question(self) -> Question | None:
        """The open decision, or else the round's last."""
        played = self.game.round
        return played.question or (played.decisions[-1][0] if played.moves else None)

    def show_training(self) -> None:
        report, question = self.session.report, self._question()
        up = self.game.round.dealer.cards[0].value
        self._fixed.label(f"V(s), stick on 20, v {value_name(up)}")
        self._fixed.show(draw_values, report, up, False)
        self._learned.label(f"V(s), learned, v {value_name(up)}")
        self._learned.show(draw_values, report, up, True)
        marked = cell_in(question.state) if question and question.state != INSURANCE_STATE else None
        verb = "suggested" if self.game.round.finished else "suggests"
        asked = f" {verb}: {state_name(question.state)}" if question else ""
        rules, blocks = self.session.rules, block_names(self.session.rules)
        if own := self.game.own_agent:
            self._grid.label(f"{own.name}: {blocks}", marks_text(own.marks))
            self._grid.show_grid(rules, marked, own_styler, own, own.marks)
            self._suggestion.label(f"Your agent{asked}")
            self._suggestion.show(draw_own_suggestion, own, question)
        else:
            self._grid.label(f"Learned policy: {blocks}", POLICY_LEGEND)
            self._grid.show_grid(rules, marked, policy_styler, report, False)
            self._show_suggestion(f"Agent{asked}", question)

    def _show_suggestion(self, title: str, question: Question | None) -> None:
        game, report, played = self.game, self.session.report, self.game.round
        if question and (learned := game.agents_count):
            asked = played.rewound(len(played.moves) - 1) if played.finished else played
            bet = None if self.session.preferences.quiz else game.agents_bet()
            call, chart = game.agents_call(asked), learned.counter.chart
            assert call
            self._suggestion.label(title)
            self._suggestion.show(draw_counted_suggestion, chart, question, call, bet)
        else:
            self._suggestion.label(
                title, self._cannot_count() or "bets won on average, ± 95% interval"
            )
            self._suggestion.show(draw_suggestion, report.control if report else None, question)

    def _cannot_count(self) -> str:
        """Nothing, unless the count is on and the agent has yet to learn one."""
        game, keys = self.game, self.keymap
        if not game.count_on or game.learned_count or game.own_agent:
            return ""
        return f"cannot count yet: {keys['counting']} on Train teaches it"

    def _stakes(self) -> str:
        stakes = self.game.staked_elsewhere
        if not (stakes and self.session.rules.casino):
            return ""
        money = money_text(sum(stake for _, stake in stakes))
        hands = "an unfinished hand" if len(stakes) == 1 else "unfinished hands"
        tables = ", ".join(dict.fromkeys(name for name, _ in stakes))
        return f"You have {money} staked on {hands}: {tables}."

    def _situation(self) -> str:
        game, keys = self.game, self.keymap
        if self._autoplay and game.counts:
            return f"The agent plays your hand, which still counts. {keys['autoplay']} stops it."
        if self._autoplay:
            flat = self._cannot_count() and f"\nIt bets one unit, and {self._cannot_count()}."
            return f"The agent plays; its hands do not count. {keys['autoplay']} stops it.{flat}"
        if game.round.finished:
            return self._stakes() if game.table.broke else f"{keys['deal']} deals the next hand."
        if offer := insurance_words(game.table):
            return offer
        if not game.counts and game.table.broke:
            return f"A practice hand. {self._stakes()}"
        if not game.counts:
            return "A practice hand: it counts in none of your statistics."
        if game.resumed:
            return "This is the hand that you left unfinished."
        if stakes := self._stakes():
            return stakes
        if game.table.just_shuffled and game.rules.cut_card and game.table.shuffles > 1:
            return "The cut card came out, so the shoe has been shuffled."
        if game.count_on:  # a counter needs the ramp more than the object of the game
            return self._count_words().splitlines()[-1]
        if is_soft(game.round.hands[game.round.active].code):
            return "A soft hand: your ace counts 11, or 1 if that would take you over 21."
        return f"Get closer to 21 than the dealer, without going over. {keys['help']} explains."

    def on_table_canvas_card_turned(self) -> None:
        self.changed()

    def swallows(self, key: str) -> bool:
        """Any key skips the dealer's draws. One that would deal does only that."""
        only_skips = self.felt.revealing and key in self.keymap.all_for("deal")
        self.felt.skip_ahead()
        if words := missing_move_words(self.session.rules, key, self.keymap):
            self._remark_on(words)
        return only_skips

    def _check_move(self, move: int) -> bool | None:
        question = self.game.round.question
        if question and allows(question.legal, move):
            return True
        # Between rounds the key bar needs the room for bets.
        rules = self.session.rules
        dimmed = moves_of(rules) if question else 0 if rules.casino else HIT_OR_STAND
        return (
            None
            if allows(dimmed, move) and not (question and question.legal == INSURANCE_ANSWERS)
            else False
        )

    def status(self) -> list[str] | None:
        return self.felt.phrases if self.has_class("whole") else None

    def key_label(self, key: Key) -> str:
        if self.has_class("whole") and key.action in (*TRAINING_KEYS, "whole_screen"):
            return "Back" * (key.action == "whole_screen")
        if key.action == "money" and not self.game.round.finished:
            return ""  # the moves need the room
        even_money = key.action == "insure" and self.game.table.offers_even_money
        return "Even money" if even_money else super().key_label(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """True is possible, None is dimmed, and False is not part of the game just now."""
        rules, broke = self.session.rules, self.game.table.broke
        between = self.game.round.finished and not self._autoplay
        if action == "move":
            return not self._autoplay and self._check_move(MOVE_NAMES.index(str(parameters[0])))
        if action.startswith("bet_"):
            return between and rules.casino
        if action == "deal" and not rules.casino:
            return between or None
        return {
            "deal": between and not broke,
            "rebuy": between and broke,
            "money": rules.casino and not self._autoplay,
            "count": rules.shoe_size > 0,
            "quiz": rules.shoe_size > 0,
            "view": self.has_class("suggests")
            and not (self._grid.display and self._bankrolls.display),
        }.get(action, True)

    def _remark_on(self, remark: str = "") -> None:
        self._remark, bet = remark, self.game.table.next_bet
        if self.session.rules.casino and bet != self.session.preferences.bet:
            self.session.prefer(bet=bet)
        self.changed()

    def action_move(self, name: str) -> None:
        made = self.game.move(MOVE_NAMES.index(name))
        self._remark_on("" if made else f"There is no longer the money to {name}.")

    def action_deal(self) -> None:
        if self.session.preferences.quiz and self.game.spot_checks.due:
            self._check_count()
        else:
            self._deal()

    def _check_count(self) -> None:
        from tui.screens.play.quiz import CountQuiz, Reply, verdict_words

        def answered(reply: Reply | None) -> None:
            running, true = self.game.count()
            if reply:
                self.session.record_count(SPOT_CHECK, reply.is_right(running), reply.seconds)
            self.game.spot_checks.put_off()
            self._deal(verdict_words(reply, running, true))

        self.app.push_screen(CountQuiz(self.game.chosen_count.system.name), answered)

    def _deal(self, remark: str = "") -> None:
        self.game.deal()
        self._remark_on(remark)

    def action_rebuy(self) -> None:
        self.game.rebuy()
        self._remark_on("You have bought in again.")

    def _change_bet(self, step: int) -> None:
        self.game.change_bet(step)
        self._remark_on(self._remark)

    def action_bet_less(self) -> None:
        self._change_bet(-1)

    def action_bet_more(self) -> None:
        self._change_bet(+1)

    def action_bet_half(self) -> None:
        self.game.table.choose_bet(self.game.table.next_bet // 2)
        self._remark_on(self._remark)

    def action_bet_twice(self) -> None:
        self.game.table.choose_bet(self.game.table.next_bet * 2)
        self._remark_on(self._remark)

    def action_money(self) -> None:
        from tui.screens.play.money_dialog import Money, MoneyDialog

        def accept(money: Money | None) -> None:
            if money:
                self.game.set_money(*money)
                table = self.game.table
                self._remark_on(
                    f"The next bet is {table.next_bet:,}, at a table of"
                    f" {table.limits.minimum:,} to {table.limits.maximum:,}."
                )

        table = self.game.table
        self.felt.skip_ahead()  # the bankroll would give the result away
        self.app.push_screen(
            MoneyDialog(table.next_bet, table.limits, self.game.free_money), accept
        )

    def _coach_remark(self) -> str:
        preferences, key = self.session.preferences, self.keymap["coach"]
        remarks = _WHOLE_SCREEN_REMARKS if preferences.whole_screen else _COACH_REMARKS
        return remarks[COACH_MODES.index(preferences.coach)].format(key)

    def action_coach(self) -> None:
        mode = (COACH_MODES.index(self.session.preferences.coach) + 1) % len(COACH_MODES)
        self.session.prefer(coach=COACH_MODES[mode])
        self._remark_on(self._coach_remark())

    def action_whole_screen(self) -> None:
        self.session.prefer(whole_screen=not self.session.preferences.whole_screen)
        self._remark_on(self._coach_remark() * self.session.preferences.whole_screen)

    def action_view(self) -> None:
        self._prefers_bankrolls = not self._prefers_bankrolls
        self.changed()

    def action_count(self) -> None:
        preferences = self.session.preferences
        self.session.prefer(count=preferences.quiz or not preferences.count, quiz=False)
        self._remark_on(self._count_words() * self.session.preferences.count)

    def _count_words(self) -> str:
        return count_words(self.game.chosen_count, self.game.table.limits)

    def opened(self) -> None:
        """Another tab may have turned the count on, or changed the ramp."""
        if self.game.count_on:
            self._remark = self._count_words()

    def action_quiz(self) -> None:
        self.session.prefer(quiz=not self.session.preferences.quiz)
        self.game.spot_checks.put_off()
        on = "Keep the running count yourself: every few hands you will be asked for it."
        if not self.session.rules.cut_card:
            on = "This table shuffles for every hand, so there is no count to ask for."
        self._remark_on(on if self.session.preferences.quiz else "No more spot checks.")

    def action_autoplay(self) -> None:
        self._agents_rules = self.session.rules
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = (
            None if self._autoplay else self.set_interval(AUTOPLAY_SECONDS, self.agent_step)
        )
        self._remark_on()

    def agent_step(self) -> None:
        if (
            not self._autoplay
            or self.felt.revealing
            or not (self.display and self.screen.is_active)
        ):
            return
        if self.session.rules != self._agents_rules:  # a new table, with the player's own hand
            self.action_autoplay()
        elif self.game.round.finished:
            self.game.deal(for_agent=True)
        else:
            self.game.agent_moves()
        self._remark_on()
