"""Flash hands that come back by spaced repetition."""

import random
from dataclasses import replace
from typing import NamedTuple

import fsrs
import numpy as np

from engine.game.cards import DECK, Card
from engine.game.hands import is_pair, soft, total_of
from engine.game.moves import INSURANCE_ANSWERS
from engine.game.playback import Question
from engine.game.states import AFTER_SPLIT, INSURANCE_STATE, OPENING, hand_and_up, stage_in
from engine.learning.starts import starts_of
from engine.play.judge import Feedback, Judge
from engine.play.repetition import due_among, next_among, now, rating_of, reviewed
from engine.solver.advice import question_for
from engine.storage.drills import Drills

CLOSE_CALL = 0.04  # bets between the two best moves


class FlashHand(NamedTuple):
    question: Question
    cards: list[Card]
    up: Card


class Drill:
    def __init__(self, judge: Judge, records: Drills, seed: int) -> None:
        self._judge, self._records, self._random = judge, records, random.Random(seed)
        self.chart, self._starts = judge.chart, starts_of(judge.rules)
        self._last_state = -1

    def states(self, deck: str) -> list[int]:
        """The hands in one of DECKS. Totals that nobody needs to practise are left out."""
        if deck == "misses":
            return self.drillable(self._records.missed(self._judge.rules))
        states = [state for state in self._starts.states.tolist() if stage_in(state) == OPENING]
        rows = {state: hand_and_up(state)[0] for state in states}
        if deck == "pairs":
            return [state for state in states if is_pair(rows[state])]
        states = [s for s in self.drillable(states) if is_pair(rows[s]) or total_of(rows[s]) < 21]
        if deck == "close calls":
            return [state for state in states if self._lead(state) < CLOSE_CALL]
        wanted = range(8, 18) if deck == "hard" else range(soft(13), soft(21))
        return [state for state in states if rows[state] in wanted]

    def drillable(self, states: list[int]) -> list[int]:
        """Those that an unsplit hand can be dealt into."""
        return [
            state for state in states if stage_in(state) != AFTER_SPLIT and self._is_dealt(state)
        ]

    def legal_in(self, state: int) -> int:
        return int(self._starts.legal[state])

    def _is_dealt(self, state: int) -> bool:
        pair_only = self._judge.rules.splits and stage_in(state) == OPENING
        return bool(self._starts.legal[state]) and not (
            pair_only and hand_and_up(state)[0] in (4, 20, soft(12))
        )

    def _lead(self, state: int) -> float:
        q = self._judge.chart_values[state]
        second, best = np.sort(q[~np.isnan(q)])[-2:]
        return float(best - second)

    def _dates(self) -> dict[int, float]:
        return self._records.due_dates(self._judge.rules, now())

    def due(self, states: list[int]) -> list[int]:
        return due_among(states, self._dates())

    def next_hand(self, states: list[int]) -> FlashHand:
        self._last_state = self._random.choice(next_among(states, self._dates(), self._last_state))
        return self.hand_in(self._last_state)

    def hand_in(self, state: int) -> FlashHand:
        """Real cards, each hand as often as the chart comes to hold it."""
        hands = self._starts.starts[self._starts.starts["state"] == state]
        [hand] = self._random.choices(list(hands), hands["share"].tolist())
        first, up, *others = hand["cards"][: hand["size"] + 1].tolist()
        deck = self._random.sample(DECK, len(DECK)) * 2
        faces = []
        for value in (up, first, *others):
            faces.append(next(card for card in deck if card.value == value))
            deck.remove(faces[-1])
        question = question_for(self._judge.rules, [first, *others], up)
        if state == INSURANCE_STATE:
            question = replace(question, state=state, legal=INSURANCE_ANSWERS)
        return FlashHand(question, faces[1:], faces[0])

    def answer(self, question: Question, move: int, seconds: float) -> Feedback:
        rules, feedback = self._judge.rules, self._judge.feedback(question, move)
        stored = self._records.memory(rules, question.state, fsrs.Card.from_json)
        card, right = stored or fsrs.Card(card_id=question.state), bool(feedback.right)
        schedule = reviewed(card, rating_of(right, seconds))
        self._records.answer(rules, question.state, right, seconds, *schedule)
        return feedback
