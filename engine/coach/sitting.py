"""A person's time at one table: it deals, takes moves, and has every round saved and judged."""

import random
from collections.abc import Sequence

from engine.coach.judge import Feedback, Judge
from engine.coach.totals import Totals
from engine.game.cards import Card
from engine.game.moves import moves_in
from engine.game.playback import Question, Round, play_with
from engine.game.rules import Rules
from engine.game.table import Table
from engine.learning.beliefs import Beliefs
from engine.storage.history import History


class Sitting:
    def __init__(self, rules: Rules, seed: int, history: History) -> None:
        self.rules, self._history = rules, history
        self.table = Table(rules, seed, history.bankroll())
        self.judge: Judge | None = None  # the solver takes a moment; until then rounds wait
        self.beliefs: Beliefs | None = None
        self.counts = True  # False for a hand that was set up, or that the agent took over
        self.resumed = False
        self._decision: tuple[Question, int] | None = None
        self.previous: Round | None = None  # the last finished round that took a decision
        self.totals = [Totals()]  # of this sitting, after each judged round
        self._guesses = random.Random(seed)
        self._finished_ids: set[int] = set()

    @property
    def round(self) -> Round:
        return self.table.round

    @property
    def feedback(self) -> Feedback | None:
        """On the last move of this round."""
        return self.judge.feedback(*self._decision) if self.judge and self._decision else None

    def set_up(self, cards: Sequence[Card]) -> None:
        self.counts = False
        self.table.lay(cards)
        self._moved()

    def deal(self, *, for_agent: bool = False, save: bool = True) -> None:
        """Take up this seat's unfinished round if there is one, or else deal."""
        waiting = None if for_agent else self._history.unfinished(self.rules)
        self.counts, self.resumed, self._decision = not for_agent, waiting is not None, None
        self.table.bankroll = self._history.bankroll()  # another app may have played with it
        if waiting:
            self.table.resume(*waiting)
        else:
            self.table.deal()
        if save or self.round.finished:
            self._moved()

    def move(self, move: int) -> None:
        question = self.round.question
        self.table.move(move)
        self._decision = (question, move) if question else None
        self._moved()

    def agent_moves(self) -> None:
        """The agent takes the seat for one move, and the round is no longer the person's."""
        question = self.round.question
        assert question is not None
        if self.counts:
            self._history.abandon(self.rules)
            self.counts = False
        self.move(self._agent_choice(0, question.state, question.legal))

    def _agent_choice(self, _step: int, state: int, legal: int) -> int:
        move = self.beliefs.suggest(state, legal).move if self.beliefs else None
        return self._guesses.choice(moves_in(legal)) if move is None else move

    def save(self) -> None:
        if self.counts and not self.round.finished:
            self._history.keep_unfinished(self.round, self.table.bet)

    def _moved(self) -> None:
        played = self.round
        self.save()
        if not played.finished:
            return
        self.previous = played if played.moves else self.previous
        if self.counts:
            agents = play_with(self.rules, played.cards, self._agent_choice, played.spare_bets)
            self.table.settle()
            self._finished_ids.add(self._history.finish(played, self.table.bet, agents.result))
            self._review()

    def rebuy(self) -> None:
        self._history.rebuy()
        self.table.rebuy()

    def forget(self) -> None:
        """Reset the player's progress under these rules."""
        self._history.reset(self.rules)
        self.totals = [Totals()]
        self.table.tally.clear()

    def seat_judge(self, judge: Judge) -> None:
        self.judge = judge
        self._review()

    def _review(self) -> None:
        """Judge every finished round that is still waiting for it."""
        for round_id, totals in self._history.review(self.judge) if self.judge else ():
            if round_id in self._finished_ids:
                self._finished_ids.remove(round_id)
                self.totals.append(self.totals[-1].plus(totals))
