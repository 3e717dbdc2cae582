"""A policy given as a function of the observation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.charts.answers import MOVE_CODES, are_chances, code_of, has_moves, numbers_of, plain
from engine.charts.chart import Chart
from engine.charts.conventions import check_moves
from engine.charts.lookups import Lookup
from engine.charts.observations import Observation
from engine.charts.reading import Reading
from engine.common.errors import InputError, quote
from engine.game.moves import PLAYS
from engine.game.states import STAGES, STATE_COUNT, cell_of, state_at

# A function that draws its move has no exact worth to read off. Over all the cells, this many
# calls of each catch one that explores once in a thousand.
_CALLS = 32


def _steady_answer(function: Callable[[Any], Any], observation: Observation) -> Any:
    first = plain(function(observation))
    for _ in range(_CALLS - 1):
        if (again := plain(function(observation))) != first and repr(again) != repr(first):
            raise InputError(
                f"the policy gave {quote(first)} and then {quote(again)} for {observation}, so it "
                "draws its moves at random. Have it return each move's chance instead, such as "
                "[0.2, 0.8] or {'hit': 0.8, 'stand': 0.2}, or pass the Q-table behind it"
            )
    return first


def read_function(function: Callable[[Any], Any]) -> Reading:
    mix = np.zeros((STATE_COUNT, PLAYS))
    answers: Lookup = {}

    def code(row: int, up: int) -> str:
        observation = Observation.of(row, up)
        answer = _steady_answer(function, observation)
        answers.setdefault(observation, answer)
        if not has_moves(answer):
            return code_of(answer, observation, observation.pair)
        chances = numbers_of(answer, observation)
        if not are_chances(chances) or max(chances) >= PLAYS:
            raise InputError(
                f"the policy gave {quote(answer)} for {observation}, which are not the chances of "
                "moves, adding up to 1. For values, return the best move or pass the Q-table"
            )
        likeliest = max(chances, key=chances.__getitem__)
        if chances[likeliest] < 1:
            for stage in STAGES:
                mix[state_at(cell_of(row, up), stage), list(chances)] = list(chances.values())
        return code_of(MOVE_CODES[likeliest].lower(), observation, observation.pair)

    codes = Chart.from_function(code).codes
    check_moves(answers, "function")
    if not mix.any():
        return Reading(Chart(codes))
    return Reading(
        Chart(codes, mix), ["Its answers are the chances of each move, and are mixed so."]
    )
