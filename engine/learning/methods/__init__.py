"""The registry. A method is one file here, and one line below.

Each file is the inside of the book's box. The box's "loop for each episode" is in
`runtime/loops.py`, which plays with the method's `choose` and then calls its `learn`.
"""

from engine.learning.method import Method
from engine.learning.methods import (
    adaptive,
    epsilon_soft,
    every_visit,
    expected_sarsa,
    exploring_starts,
    first_visit,
    off_policy_control,
    ordinary_sampling,
    q_learning,
    sarsa,
    td0,
    weighted_sampling,
)

METHODS: list[Method] = [
    first_visit.METHOD,
    every_visit.METHOD,
    weighted_sampling.METHOD,
    ordinary_sampling.METHOD,
    td0.METHOD,
    adaptive.METHOD,
    epsilon_soft.METHOD,
    exploring_starts.METHOD,
    off_policy_control.METHOD,
    sarsa.METHOD,
    expected_sarsa.METHOD,
    q_learning.METHOD,
]


def prediction_methods() -> dict[str, Method]:
    return {method.name: method for method in METHODS if method.predicts}


def control_methods() -> dict[str, Method]:
    return {method.name: method for method in METHODS if not method.predicts}
