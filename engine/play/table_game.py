"""A person's game at one table: it deals, takes moves, and has every round saved and judged."""

import random
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from fractions import Fraction

from engine.charts.systems import INSURANCE_CELL, System
from engine.game.cards import Card
from engine.game.cards_left import CardsLeft
from engine.game.money import Limits
from engine.game.moves import DOUBLE, INSURE, SPLIT, allows, moves_in
from engine.game.playback import Round
from engine.game.rules import Rules
from engine.game.stakes import stake_of
from engine.game.states import hand_and_up
from engine.learning.estimates import ActionValues
from engine.play.chosen_count import ChosenCount
from engine.play.coach import Coach, ShoeGrade
from engine.play.counter import AgentCount, Call, played_again, ramp_bet, ramp_in_money
from engine.play.judge import Feedback, Judge
from engine.play.own_agent import OwnAgent
from engine.play.spot_checks import SpotChecks
from engine.play.table import Table
from engine.play.unseen import floored_count
from engine.storage.conditions import Conditions
from engine.storage.history import Dealt, History
from engine.storage.totals import Totals


class TableGame:
    def __init__(self, rules: Rules, seed: int, history: History) -> None:
        self.rules, self._history = rules, history
        self.table = Table(rules, seed)
        self.spot_checks = SpotChecks(self.table, seed)
        self.coach = Coach(history)
        self.chosen_count, self.count_on = ChosenCount(), False
        self.action_values: ActionValues | None = None
        self.learned_count: AgentCount | None = None
        self.own_agent: OwnAgent | None = None  # it has the agent's seat, if there is one
        self._dealt: Dealt | None = None
        self.resumed = False
        self._has_dealt = False
        self.previous: Round | None = None  # the last finished round that took a decision
        self._guesses = random.Random(seed)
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
    def judge(self) -> Judge | None:
        return self.coach.judge

    @property
    def feedback(self) -> Feedback | None:
        """On the player's last move of this round, once the coach has it."""
        return self.coach.feedback

    @property
    def totals(self) -> list[Totals]:
        return self.coach.totals

    @property
    def shoe_grade(self) -> ShoeGrade | None:
        """Of a counted shoe that has just ended, until a move is made in the next."""
        table, played = self.table, self.round
        if not self.rules.cut_card:
            return None
        if table.cut_card_is_out and played.finished:
            return self.coach.grade(table.shuffles)
        begins = table.just_shuffled and table.from_shoe and not played.moves
        return self.coach.grade(table.shuffles - 1) if begins else None

    @property
    def conditions(self) -> Conditions | None:
        """Of this round, as the next move would be judged."""
        left = self.table.left
        conditions = self._dealt.conditions if self._dealt else Conditions(left) if left else None
        if not (conditions and self.count_on):
            return conditions
        counted = (*conditions.counted, len(self.round.moves))
        return replace(conditions, system=self._system_for_round(), counted=counted)

    def _system_for_round(self) -> System:
        """With only the indices that can apply, since it is saved with each round."""
        system, up = self.chosen_count.system, self.round.dealer.cards[0].value
        indices = system.indices and tuple(
            each
            for each in system.indices
            if each.cell == INSURANCE_CELL or hand_and_up(each.cell)[1] == up
        )
        return System(system.name, system.tags, indices)

    def _conditions_at_the_deal(self) -> Conditions | None:
        table, chosen = self.table, self.chosen_count
        if not (table.left and self.count_on):
            return Conditions(table.left) if table.left else None
        count = floored_count(chosen.system.tags, table.left)
        ramp = ramp_bet(chosen.bets, chosen.unit, count, table.limits, table.bankroll)
        # A table's first hand is dealt before the player can choose a bet.
        return Conditions(
            table.left, self._system_for_round(), (), ramp if self._has_dealt else None
        )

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

    def _staking(self, move: int | None = None) -> AbstractContextManager[None]:
        """To be held from counting the money until a stake is saved. Some moves take none."""
        takes_money = self.rules.casino and move in (None, DOUBLE, SPLIT, INSURE)
        return self._history.database.staking() if takes_money else nullcontext()

    def set_up(self, cards: Sequence[Card], left: CardsLeft | None = None) -> None:
        """With the cards `left` in a shoe, these are its first, and later hands come from it."""
        self._dealt = None
        if left:
            self.table.stack(left, cards)
            self.table.deal()
        else:
            self.table.lay(cards)
        self._begun()

    def deal(self, *, for_agent: bool = False) -> None:
        """Take up an unfinished round if there is one, or else deal."""
        with self._staking():
            self._deal(for_agent)

    def _deal(self, for_agent: bool) -> None:
        waiting = None if for_agent or self.table.stacked else self._history.unfinished(self.rules)
        self.resumed, self._dealt = waiting is not None, waiting
        self._count_money()
        if waiting:
            left = waiting.conditions.left if waiting.conditions else None
            self.table.resume(waiting.round, waiting.bet, left)
        else:
            self.table.deal()
            if for_agent and self.count_on:
                self.table.bet = self.agents_bet()
            if not (for_agent or self.table.broke):
                conditions = self._conditions_at_the_deal()
                self._dealt = Dealt(self.round, self.table.bet, conditions=conditions)
        self._begun()

    def _begun(self) -> None:
        self._has_dealt = True
        self.coach.clear_feedback()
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
        with self._staking(move):
            offered = self.round.question and allows(self.round.question.legal, move)
            if offered and not allows(self._affordable_moves(), move):
                return False
            before, conditions = self.round, self.conditions
            self.table.move(move)
            if self._dealt:
                self._dealt = replace(self._dealt, conditions=conditions)
            self.coach.note_move(before, move, conditions)
            self._moved()
        return True

    def agent_moves(self) -> None:
        """The agent takes the seat for one move. A round that was dealt to you stays yours."""
        with self._staking():
            self._agent_moves()

    def _agent_moves(self) -> None:
        legal, question = self._affordable_moves(), self.round.question
        assert question is not None
        if dealt := self._dealt:
            self._dealt = replace(dealt, agent_moves=(*dealt.agent_moves, len(self.round.moves)))
        affordable = replace(self.round, question=replace(question, legal=legal))
        self.table.move(self._agent_choice(affordable))
        self.coach.clear_feedback()
        self._moved()

    @property
    def agents_count(self) -> AgentCount | None:
        """What it plays and bets by. A user's own agent has only a chart."""
        counts = self.count_on and self.table.left and not self.own_agent
        return self.learned_count if counts else None

    def agents_call(self, played: Round) -> Call | None:
        """At an open question of this round, if it counts."""
        learned, left = self.agents_count, self.table.left
        return learned.counter.call(played, left) if learned and left else None

    def agents_bet(self) -> int:
        """On this round, with the count on. Until it has learned to count, that is one unit."""
        learned, left, limits = self.agents_count, self.table.left, self.table.limits
        count = floored_count(learned.counter.tags, left) if learned and left else 0
        bets = learned.bets if learned else (1,)
        return ramp_bet(bets, self.chosen_count.unit, count, limits, limits.maximum).least

    def _agent_choice(self, played: Round) -> int:
        if call := self.agents_call(played):
            return call.move
        assert played.question
        state, legal = played.question.state, played.question.legal
        if self.own_agent:
            return self.own_agent.choose(state, legal, self._guesses)
        move = self.action_values.suggest(state, legal).move if self.action_values else None
        return self._guesses.choice(moves_in(legal)) if move is None else move

    def _moved(self) -> None:
        played = self.round
        if played.finished and played.moves:
            self.previous = played
        if self._dealt:
            self._dealt = replace(self._dealt, round=played, bet=self.table.bet)
            self._save(self._dealt)
        self.coach.on_work()

    def _save(self, dealt: Dealt) -> None:
        played = dealt.round
        if not played.finished:
            self._history.keep_unfinished(dealt)
            return
        agents = played_again(played, self._agent_choice).result
        if dealt.conditions and dealt.conditions.ramp:  # each player has bet by their own count
            agents *= Fraction(self.agents_bet(), dealt.bet)
        self.table.settle()
        self._history.finish(dealt, agents)
        self.coach.note_round(dealt, self.table.shuffles if self.table.from_shoe else None)

    def catch_up(self) -> None:
        """The saved data has changed from outside."""
        self._count_money()
        self.coach.on_work()

    def rebuy(self) -> None:
        self._history.rebuy()
        self.table.rebuy()

    def change_bet(self, step: int) -> None:
        chosen = self.chosen_count
        ramp = ramp_in_money(chosen.bets, chosen.unit, self.table.limits)
        self.table.change_bet(step, ramp if self.count_on else ())

    def set_money(self, bet: int, limits: Limits, bankroll: int | None = None) -> None:
        """For the next round. `bankroll` is the money that is free: stakes are on top of it."""
        self._history.set_limits(limits)
        if bankroll is not None:
            with self._staking():
                self._history.set_bankroll(bankroll)
        self._count_money()
        self.table.choose_bet(bet)

    def forget(self) -> None:
        """Reset the player's progress under these rules."""
        self._history.reset(self.rules)
        self.coach.forget()
        self.table.tally.clear()

    def set_judge(self, judge: Judge) -> None:
        self.coach.set_judge(judge)
