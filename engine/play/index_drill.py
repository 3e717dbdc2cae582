"""Flash hands with a true count on either side of their index."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import fsrs

from engine.charts.indexed import COUNTS, moves_by_count
from engine.charts.systems import INSURANCE_CELL, Index
from engine.game.states import DRAWN, INSURANCE_STATE, OPENING, state_at
from engine.play.drill import Drill, FlashHand
from engine.play.repetition import SOON, due_among, next_among, now, rating_of, reviewed
from engine.storage.counting import INDICES, CountRecord

# How far from the index a count may be. It takes the two next to it to pin an index down.
_OFFSETS = (-3, -2, -1, -1, -1, 0, 0, 0, 1, 2)
_AT_A_TIME = 3  # while so many are new or missed, no other is brought in, however quick the player


@dataclass(frozen=True)
class IndexPlay:
    index: Index
    hand: FlashHand
    count: int  # the true count, floored
    best: int
    new: bool  # it has never been asked


class IndexDrill:
    def __init__(
        self, hands: Drill, indices: Sequence[Index], record: CountRecord, random: Random
    ) -> None:
        self._hands, self._record, self._random = hands, record, random
        self._all = indices
        places = {index: self._where_it_decides(index) for index in indices}
        self._places = {index: place for index, place in places.items() if place}
        self.indices = list(self._places)  # those that an unsplit hand can show, best first
        self._last: Index | None = None

    def _where_it_decides(self, index: Index) -> tuple[int, dict[int, int]] | None:
        """A state, and its moves by count. Two cards may surrender where three stand or hit."""
        states = [state_at(index.cell, stage) for stage in (OPENING, DRAWN)]
        own = [each for each in self._all if each.cell == index.cell]
        insurance = index.cell == INSURANCE_CELL
        for state in [INSURANCE_STATE] if insurance else self._hands.drillable(states):
            if legal := self._hands.legal_in(state):
                by_count = moves_by_count(self._hands.chart.move(state, legal), legal, own)
                moves = dict(zip(COUNTS.tolist(), by_count.tolist(), strict=True))
                sides = moves[index.played_from - 1], moves[index.played_from]
                if sides == (index.below, index.above):
                    return state, moves
        return None

    def _dates(self) -> dict[Index, float]:
        dates = self._record.due_dates(now())
        return {index: dates[index.choice] for index in self.indices if index.choice in dates}

    def met(self) -> int:
        return len(self._dates())

    def due(self) -> list[Index]:
        return due_among(self.indices, self._dates())

    def next_play(self) -> IndexPlay:
        dates, random = self._dates(), self._random
        soon = now() + SOON.total_seconds()
        unlearned = sorted((each for each in dates if dates[each] <= soon), key=dates.__getitem__)
        among = unlearned[:1] if len(unlearned) >= _AT_A_TIME else self.indices
        index = random.choice(next_among(among, dates, self._last, in_order=True))
        self._last, (state, moves) = index, self._places[index]
        # Further out, another index of the same cell may take over.
        counts = [
            count
            for offset in _OFFSETS
            if moves[count := index.played_from + offset]
            == (index.below if offset < 0 else index.above)
        ]
        count = random.choice(counts)
        return IndexPlay(index, self._hands.hand_in(state), count, moves[count], index not in dates)

    def answer(self, play: IndexPlay, move: int, seconds: float, *, told: bool) -> bool:
        """An index that the player was `told` is not scored, and comes back as a miss would."""
        right, choice = move == play.best, play.index.choice
        card = self._record.memory(choice, fsrs.Card.from_json) or fsrs.Card(card_id=choice[0])
        # A guess is right half of the time, so one quick answer earns no long gap.
        rating = min(rating_of(right and not told, seconds), fsrs.Rating.Good)
        self._record.schedule(choice, *reviewed(card, rating))
        if not told:
            self._record.answer(INDICES, right, seconds)
        return right
