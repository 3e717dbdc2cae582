"""Large things are made once, and let go early."""

import weakref

from engine.common.sharing import Shared
from engine.game.rules import TEXTBOOK
from engine.solver.optimal import solve


class Thing:
    pass


def test_what_is_held_is_shared_and_the_oldest_goes_before_the_next_is_made():
    def make(name):
        made.append((name, len(alive)))
        alive.add(thing := Thing())
        return thing

    made, alive, shared = [], weakref.WeakSet(), Shared(make, keep=1)
    for name in "aab":
        shared(name)
    held = shared("c")
    shared("d")
    assert shared("c") is held
    assert made == [("a", 0), ("b", 0), ("c", 0), ("d", 1)]


def test_the_coach_and_the_agent_share_one_solution():
    best = solve(TEXTBOOK)
    assert solve(TEXTBOOK, 1.0) is best and solve(TEXTBOOK, 0.9) is not best
