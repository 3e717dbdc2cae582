"""What a method would learn from a hand that a person played."""

from typing import NamedTuple

import numpy as np

from engine.charts.chart import Chart
from engine.game.episode import Records
from engine.game.moves import HIT, MOVE_NAMES, STAND
from engine.game.playback import Round, play_with
from engine.game.rng import Stream, new_rng
from engine.game.rules import TEXTBOOK
from engine.game.states import STATE_COUNT
from engine.learning.entries import new_entries
from engine.learning.estimates import ActionValues, Estimates, Outcomes
from engine.learning.method import FIRST_RETURN, Learner, Method, Timing
from engine.learning.returns import entry_of
from engine.learning.runtime.learners import new_learner
from engine.learning.runtime.loops import learn_episode
from engine.learning.settings import BOOK_METHOD, Settings
from engine.learning.watching import Update, updates_between
from engine.lessons.episodes import replayable, returns_of
from engine.play.table import Table


class MoveLearned(NamedTuple):
    state: int
    move: int
    reward: float
    visits: int  # beforehand, as is the value
    value: float
    update: Update | None


def sample_hand(seed: int, policy: Chart) -> Round:
    """A hit or two and a stand, and no push, which would teach a beginner nothing."""
    table = Table(TEXTBOOK, seed)
    while True:
        played = play_with(TEXTBOOK, table.deal().cards, policy.move)
        if played.result and played.moves in ((HIT, STAND), (HIT, HIT, STAND)):
            return played


def beginner() -> ActionValues:
    """The agent of section 5.4, before its first episode."""
    entries = new_entries(STATE_COUNT, len(MOVE_NAMES))
    return ActionValues(Settings(method=BOOK_METHOD), entries, 0, 0.0, Outcomes())


def _learn(method: Method, learner: Learner, steps: Records) -> None:
    if method.timing is not Timing.FIRST_MOVE:
        learn_episode(method.learn, learner, replayable(steps), len(steps))
    elif len(steps):
        first = np.zeros(1, FIRST_RETURN)
        first["state"], first["move"] = steps[0]["state"], steps[0]["move"]
        first["g"] = returns_of(steps, learner.gamma)[0]
        method.learn(learner, first, 0)


def changes_from(played: Round, known: Estimates) -> list[MoveLearned]:
    """What the agent's own method would make of each move, on a copy of its entries."""
    steps, before, after = played.episode, known.entries, known.entries.copy()
    learner = new_learner(known.method, known.settings, after, new_rng(0, Stream.LESSON))
    learner = learner._replace(epsilon=known.epsilon, weight=known.weight)
    _learn(known.method, learner, steps)
    return [
        MoveLearned(
            state=int(step["state"]),
            move=int(step["move"]),
            reward=float(step["reward"]),
            visits=int(entry_of(before, step)["visits"]),
            value=float(entry_of(before, step)["value"]),
            update=update,
        )
        for step, update in zip(
            steps, updates_between(before, after, steps, learner.alpha), strict=True
        )
    ]
