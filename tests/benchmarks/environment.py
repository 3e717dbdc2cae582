"""BlackjackTUI-v0, made as a user makes it, and played as the loop plays Blackjack-v1."""

import time
from functools import partial

import gymnasium
import numpy as np

from tests.benchmarks.engine_speed import UNTUNED
from tests.benchmarks.measure import fresh_seed, gymnasium_rate, median_of

OURS = "engine.gym.environment:BlackjackTUI-v0"


def single_rate(rules):
    return gymnasium_rate(50_000, gymnasium.make(OURS, rules=rules))


def vector_rate(rules, episodes=2_000_000):
    envs = gymnasium.make_vec(OURS, 1024, rules=rules)
    observations, finished = envs.reset(seed=fresh_seed())[0], 0
    began = time.perf_counter()
    while finished < episodes:
        observations, _, ended, _, _ = envs.step((observations[0] < 20).astype(np.int64))
        finished += int(ended.sum())
    return finished / (time.perf_counter() - began)


def run(report):
    for what, rate, rules, target in [
        ("The loop over ours", single_rate, "textbook", 2),
        ("The loop over ours, `vegas-strip`", single_rate, "vegas-strip", 1),
        ("The loop over ours, four decks without a peek", single_rate, UNTUNED, 0),
        ("1,024 vector environments", vector_rate, "textbook", 100),
        ("1,024 vector environments, `vegas-strip`", vector_rate, "vegas-strip", 0),
    ]:
        report.rate(what, median_of(3, partial(rate, rules)), target)
