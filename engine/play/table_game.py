"""A person's game at one table: it deals, takes moves, and has every round saved and judged."""

import random
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from engine.game.cards import Card
from engine.game.money import Limits
from engine.game.moves import allows, moves_in
from engine.game.playback import Question, Round, play_with
from engine.game.rules import Rules
from engine.game.stakes import stake_of
from engine.learning.estimates import ActionValues
from engine.play.chosen_count import ChosenCount
from engine.play.judge import Feedback, Judge
from engine.play.own_agent import OwnAgent
from engine.play.review import review_waiting
from engine.play.spot_checks import SpotChecks
from engine.play.table import Table
from engine.storage.history import Dealt, History
from engine.storage.totals import Totals


class TableGame:
    def __init__(self, rules: Rules, seed: int, history: History) -> None:
        self.rules, self._history = rules, history
        self.table = Table(rules, seed)
        self.spot_checks = SpotChecks(self.table, seed)
        self.judge: Judge | None = None  # the solver takes a moment; until then rounds wait
        self.chosen_count = ChosenCount()
        self.action_values: ActionValues | None = None
        self.own_agent: OwnAgent | None = None  # it has the agent's seat, if there is one
        self._dealt: Dealt | None = None
        self.resumed = False
        self._decision: tuple[Question, int] | None = None
        self.previous: Round | None = None  # the last finished round that took a decision
        self.totals = [Totals()]  # of this game, after each judged round
        self._guesses = random.Random(seed)
        self._unjudged: set[str] = set()  # the tokens of this game's rounds
        self.staked_elsewhere: list[tuple[str, Fraction]] = []  # with each table's name
        self._count_money()

    @property
    def round(self) -> Round:
        return self.table.round

    @property
    def counts(self) -> bool:
        """False for a hand that was set up, dealt to the agent, or dealt with no money to bet."""
        return self._dealt is not None

    @property
    def feedback(self) -> Feedback | None:
        """On the last move of this round."""
        return self.judge.feedback(*self._decision) if self.judge and self._decision else None

    @property
    def free_money(self) -> Fraction:
        """What is staked neither here nor elsewhere."""
        here = stake_of(self.round) * self.table.bet * (self.counts and not self.round.finished)
        return max(self.table.bankroll - here, Fraction(0))

    def count(self) -> tuple[float, float]:
        """The running and the true count, by the chosen system."""
        return self.table.count(self.chosen_count.system.tags)

    def _count_money(self) -> None:
        """Another app may have played with it."""
        self.table.limits = self._history.limits()
        self.staked_elsewhere = self._history.stakes(besides=self._dealt)
        staked = sum(stake for _, stake in self.staked_elsewhere)
        self.table.bankroll = max(self._history.bankroll() - staked, Fraction(0))

    def set_up(self, cards: Sequence[Card]) -> None:
        self._dealt = None
        self.table.lay(cards)
        self._moved()

    def deal(self, *, for_agent: bool = False) -> None:
        """Take up an unfinished round if there is one, or else deal."""
        waiting = None if for_agent else self._history.unfinished(self.rules)
        self.resumed, self._decision, self._dealt = waiting is not None, None, waiting
        self._count_money()
        if waiting:
            self.table.resume(waiting.round, waiting.bet)
        else:
            self.table.deal()
            if not (for_agent or self.table.broke):
                self._dealt = Dealt(self.round, self.table.bet)
        self._moved()

    def _affordable_moves(self) -> int:
        """Of the open question. The money for one may have been staked elsewhere since the deal."""
        if self.counts:
            self._count_money()
            self.table.fit_to_bankroll()
        legal = moves_in(self.round.question.legal) if self.round.question else []
        return sum(1 << move for move in legal if not self.counts or self.table.affords(move))

    def move(self, move: int) -> bool:
        """False, with nothing done, if there is no longer the money for it."""
        offered = self.round.question and allows(self.round.question.legal, move)
        if offered and not allows(self._affordable_moves(), move):
            return False
        self._make(move)
        return True

    def _make(self, move: int) -> None:
        question = self.round.question
        self.table.move(move)
        self._decision = (question, move) if question else None
        self._moved()

    def agent_moves(self) -> None:
        """The agent takes the seat for one move. A round that was dealt to you stays yours."""
        legal, question = self._affordable_moves(), self.round.question
        assert question is not None
        if dealt := self._dealt:
            self._dealt = replace(dealt, agent_moves=(*dealt.agent_moves, len(self.round.moves)))
        self._make(self._agent_choice(question.state, legal))

    def _agent_choice(self, state: int, legal: int) -> int:
        if self.own_agent:
            return self.own_agent.choose(state, legal, self._guesses)
        move = self.action_values.suggest(state, legal).move if self.action_values else None
        return self._guesses.choice(moves_in(legal)) if move is None else move

    def _moved(self) -> None:
        played = self.round
        if played.finished and played.moves:
            self.previous = played
        if not self._dealt:
            return
        dealt = self._dealt = replace(self._dealt, round=played, bet=self.table.bet)
        if not played.finished:
            self._history.keep_unfinished(dealt)
            return
        agents = play_with(self.rules, played.cards, self._agent_choice, played.spare_bets)
        self.table.settle()
        self._history.finish(dealt, agents.result)
        self._unjudged.add(dealt.token)
        self._review()

    def catch_up(self) -> None:
        """The saved data has changed from outside."""
        self._count_money()
        self._review()

    def rebuy(self) -> None:
        self._history.rebuy()
        self.table.rebuy()

    def set_money(self, bet: int, limits: Limits, bankroll: int | None = None) -> None:
        """For the next round. `bankroll` is the money that is free: stakes are on top of it."""
        self._history.set_limits(limits)
        if bankroll is not None:
            self._history.set_bankroll(bankroll)
        self._count_money()
        self.table.choose_bet(bet)

    def forget(self) -> None:
        """Reset the player's progress under these rules."""
        self._history.reset(self.rules)
        self.totals = [Totals()]
        self.table.tally.clear()

    def set_judge(self, judge: Judge) -> None:
        self.judge = judge
        self._review()

    def _review(self) -> None:
        """Judge every finished round that is still waiting for it."""
        reviewed = review_waiting(self._history, self.judge) if self.judge else {}
        for token, totals in reviewed.items():
            if token in self._unjudged:
                self._unjudged.remove(token)
                self.totals.append(self.totals[-1].plus(totals))
