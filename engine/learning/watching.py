"""One episode as someone watching sees it: its cards, its moves and what each one taught."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.game.episode import Records
from engine.game.moves import allows
from engine.learning.choices import best_moves
from engine.learning.method import Learner, Method
from engine.learning.returns import entry_of

Reason = Literal["start", "greedy", "exploring"]


class Update(NamedTuple):
    """after = before + step_size × (target − before)"""

    before: float
    after: float
    target: float  # the return, or a TD method's estimate of it
    step_size: float
    visits: int  # afterwards


class WatchedStep(NamedTuple):
    state: int
    move: int
    reason: Reason  # "start" is the move that an exploring start made
    reward: float
    # None if the method took nothing from this step. Where two steps taught one entry, the first
    # has their joint update.
    update: Update | None


@dataclass(frozen=True)
class WatchedEpisode:
    number: int
    hands: tuple[tuple[int, ...], ...]  # card values
    dealer: tuple[int, ...]  # the up card first
    result: float  # in bets
    steps: tuple[WatchedStep, ...]


class PlayedRound(NamedTuple):
    """As a loop left it."""

    cards: list[int]
    top: int  # the place of the hole card
    dealer_draws: slice
    hands: Records
    steps: Records
    result: float

    @property
    def held(self) -> tuple[tuple[int, ...], ...]:
        cards = self.cards
        return tuple((cards[h["first"]], *cards[h["second"] : h["end"]]) for h in self.hands)

    @property
    def dealer(self) -> tuple[int, ...]:
        return self.cards[self.top + 1], self.cards[self.top], *self.cards[self.dealer_draws]


def updates_between(
    before: Records, after: Records, steps: Records, alpha: float
) -> list[Update | None]:
    """Read off the entries, so that it holds for any method that averages."""
    updates: list[Update | None] = []
    for t, step in enumerate(steps):
        old, new = entry_of(before, step), entry_of(after, step)
        count = int(new["visits"] - old["visits"])
        same = (steps["state"][:t] == step["state"]) & (steps["move"][:t] == step["move"])
        if not count or same.any():
            updates.append(None)
            continue
        size = 1 - (1 - alpha) ** count if alpha else float(1 - old["weight"] / new["weight"])
        size = max(size, alpha)  # 1 − α is 1 for a tiny α
        was, now = float(old["value"]), float(new["value"])
        updates.append(Update(was, now, was + (now - was) / size, size, int(new["visits"])))
    return updates


def watched_steps(
    learner: Learner, before: Records, steps: Records, method: Method
) -> tuple[WatchedStep, ...]:
    watched = []
    for t, update in enumerate(updates_between(before, learner.entries, steps, learner.alpha)):
        state, move, legal = (int(steps[t][field]) for field in ("state", "move", "legal"))
        if method.steer:  # it follows its chart, and plays at random where that has no move
            greedy = move == learner.policy[0, state]
        else:
            greedy = allows(best_moves(before, state, legal), move)
        reason: Reason = "greedy" if greedy else "exploring"
        reason = "start" if method.exploring_starts and t == 0 else reason
        watched.append(WatchedStep(state, move, reason, float(steps[t]["reward"]), update))
    return tuple(watched)
