"""The live table, which turns the dealer's cards one by one and gives nothing away meanwhile."""

from fractions import Fraction
from typing import NamedTuple

from textual.message import Message
from textual.timer import Timer

from engine.game.money import money_text
from engine.game.playback import Round
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.play.table import Table
from engine.play.table_game import TableGame
from engine.storage.totals import Totals
from tui.drawing.counting import counts_text
from tui.drawing.words import rules_shorthand
from tui.keys import Keymap
from tui.screens.play.furniture import Furniture, draw_whole_table
from tui.widgets.canvas import Canvas
from tui.widgets.felt import Scene, draw_felt

REVEAL_SECONDS = 0.45


class DealtFigures(NamedTuple):
    """Everything that depends on the dealer's last card."""

    bankroll: Fraction
    broke: bool
    bet: int
    tally: str
    cards_dealt: int
    counts: tuple[float, float]  # running and true
    shuffle_next: bool
    course: tuple[Totals, ...]

    @classmethod
    def of(cls, game: TableGame) -> "DealtFigures":
        table, over = game.table, game.round.finished
        return cls(
            bankroll=game.free_money,
            broke=table.broke and over,
            bet=table.next_bet if over else table.bet,
            tally=f"won {table.tally[1]} lost {table.tally[-1]} pushed {table.tally[0]}",
            cards_dealt=table.cards_dealt,
            counts=game.count(),
            shuffle_next=over and table.cut_card_is_out,
            course=tuple(game.totals),
        )


def _shoe_left(rules: Rules, figures: DealtFigures) -> str:
    return f"shoe {1 - figures.cards_dealt / rules.shoe_size:.0%}" if rules.shoe_size else ""


def _shoe_news(table: Table, figures: DealtFigures, with_count: bool) -> str:
    if not table.rules.shoe_size:
        return ""
    if figures.shuffle_next and (with_count or (table.from_shoe and table.rules.cut_card)):
        return "shuffle next"  # so the next bet is for a count of 0
    if with_count and table.left:
        return f"Count {counts_text(*figures.counts)}"
    return "shuffled" * (table.just_shuffled and table.from_shoe)


class TableCanvas(Canvas):
    class CardTurned(Message):
        pass

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("felt", classes="panel felt")
        self._keymap = keymap
        self._round: Round | None = None
        self._figures: DealtFigures | None = None
        self._shown = 1
        self.phrases: list[str] = []  # what a whole table, which has no border, leaves unsaid
        self._timer: Timer | None = None

    @property
    def revealing(self) -> bool:
        return self._timer is not None

    def _turn_up(self, count: int) -> None:
        if self._timer:
            self._timer.stop()
        self._shown, self._timer = count, None
        if self._round and self._round.finished and count < len(self._round.dealer.cards):
            self._timer = self.set_timer(REVEAL_SECONDS, self.turn_next_card)

    def turn_next_card(self) -> None:
        if self.revealing:
            self._turn_up(self._shown + 1)
            self.post_message(self.CardTurned())

    def skip_ahead(self) -> None:
        if self._round and self.revealing:
            self._turn_up(len(self._round.dealer.cards))
            self.post_message(self.CardTurned())

    def on_click(self) -> None:
        self.skip_ahead()

    def _prompt(self, table: Table, agent_plays: bool) -> str:
        keys, played = self._keymap, table.round
        if not played.question:
            return "The dealer plays…"
        if agent_plays:
            return "The agent's move"
        if played.question.state == INSURANCE_STATE:
            offer = "Even money" if table.offers_even_money else "Insurance"
            return f"{offer}? {keys['insure']} yes, {keys['decline']} no"
        return "Your move"

    def _footnote(self, game: TableGame, figures: DealtFigures, agent_plays: bool) -> str:
        """The money, or in a game that has none, what a newcomer can do."""
        keys = self._keymap
        if figures.broke:
            none = "No money free" if game.staked_elsewhere else "No money left"
            return f"{none}: {keys['rebuy']} buys in"
        if game.rules.casino:
            money = f"bank {money_text(figures.bankroll)}  bet {figures.bet:,}"
            return f"{money}  {_shoe_left(game.rules, figures)}".strip()
        if agent_plays or self.revealing:
            return " "  # the row is kept, so that the cards stay where they are
        if game.round.finished:
            return f"{keys['deal']} deals again"
        return f"{keys['hit']} takes a card, {keys['stand']} stops"

    def show_game(
        self, game: TableGame, *, agent_plays: bool, with_count: bool, whole: bool
    ) -> DealtFigures:
        """Returns the figures as far as they may be shown."""
        table, played = game.table, game.round
        if played is not self._round:
            self._round = played
            self._turn_up(1 + played.finished)
        figures = self._figures = (
            self._figures if self._figures and self.revealing else DealtFigures.of(game)
        )
        news, rules, limits = _shoe_news(table, figures, with_count), table.rules, table.limits
        self.label(
            news if news.startswith("Count") else f"Table · {news}" if news else "Table",
            figures.tally,
        )
        self.phrases = [news, figures.tally]
        if rules.casino:
            bets = f"bets {limits.minimum:,} to {limits.maximum:,}"
            self.phrases += [bets, _shoe_left(rules, figures), rules_shorthand(rules)]
        prompt, footnote = (
            self._prompt(table, agent_plays),
            self._footnote(game, figures, agent_plays),
        )
        scene = Scene.of(played, self._shown, table.bet, prompt, footnote)
        if whole:
            dealt = figures.cards_dealt / rules.shoe_size if rules.shoe_size else 0
            name = "next bet" if scene.settled else "bet"
            furniture = Furniture(rules, dealt, figures.bet, figures.bankroll, name, figures.broke)
            self.show(draw_whole_table, scene, furniture)
        else:
            self.show(draw_felt, scene)
        return figures
