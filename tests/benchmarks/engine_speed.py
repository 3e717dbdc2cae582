"""The Python API, on one core unless it says otherwise."""

import time
from functools import partial

import numpy as np

import engine
from engine.analysis import counting
from engine.game.holdings import fresh_shoe
from engine.game.rules import rules_named
from engine.solver import graph, optimal
from engine.solver.optimal import perfect_return
from tests.benchmarks.measure import fresh_seed, gymnasium_rate, median_of, timed

UNTUNED = rules_named("downtown decks=4 resplit_aces=true peek=false")


def rate_of(function, *arguments, episodes=20_000_000, **options):
    def once():
        return (
            episodes / function(*arguments, episodes=episodes, seed=fresh_seed(), **options).seconds
        )

    return median_of(3, once)


def envpool_rate():
    """Its best batch size of three, on one thread, with the same policy and no learning."""
    import envpool

    def rate(size):
        pool = envpool.make("Blackjack-v1", env_type="gymnasium", num_envs=size, num_threads=1)
        observations, finished, began = pool.reset()[0], 0, time.perf_counter()
        while finished < 300_000:
            observations, _, ended, _, _ = pool.step((observations[:, 0] < 20).astype(np.int32))
            finished += int(ended.sum())
        return finished / (time.perf_counter() - began)

    return max(map(rate, (256, 2048, 16384)))


def cold(function, *arguments, **options):
    graph.fresh_graphs.clear()
    optimal._solved.clear()
    graph._cached_positions.cache_clear()
    return timed(lambda: function(*arguments, **options))


def any_shoe(report):
    """Warm, but on shoes and tags that nothing has been kept for."""
    rules, rng = rules_named("vegas-strip"), np.random.default_rng()

    def seconds_of(work):
        def once():
            shoe = rng.multivariate_hypergeometric(fresh_shoe(rules).astype(int), 156)
            return timed(lambda: work(shoe + 3 * (shoe < 3)))

        return median_of(9, once)

    whole = seconds_of(lambda shoe: perfect_return(rules, shoe))
    report.time_in_loop_episodes("`perfect_return`, half of six decks", whole, 1_700)
    for player, up in (("T,6", "T"), ("8,8", "6"), ("2,2", "2")):  # the last is the most work
        hand = seconds_of(lambda shoe, p=player, u=up: engine.advise(p, u, rules=rules, shoe=shoe))
        report.time_in_loop_episodes(f"{player} v {up}, half of six decks", hand, 500)
    counting._cached_effects.cache_clear()
    counting._cached_indices.cache_clear()
    report.time_in_loop_episodes("`count`, six decks", timed(lambda: engine.count("zen")), 75_000)


def run(report):
    try:
        report.rate("EnvPool, without learning", envpool_rate())
    except ImportError:
        report.row("EnvPool", "not installed: use `uv run --group rivals`")
    report.rate("`predict`", rate_of(engine.predict), 1100)
    report.rate("`train`", rate_of(engine.train, threads=1), 1000)
    report.rate("`train`, exploring-starts", rate_of(engine.train, "exploring-starts"), 1000)
    report.rate("`train`, epsilon-soft", rate_of(engine.train, "epsilon-soft"), 1100)
    report.rate("`train`, off-policy", rate_of(engine.train, "off-policy"), 500)
    report.rate("`predict`, td0", rate_of(engine.predict, method="td0"), 700)
    for method in ("sarsa", "expected-sarsa", "q-learning"):
        report.rate(f"`train`, {method}", rate_of(engine.train, method), 700)
    one = rate_of(engine.simulate, rules="vegas-strip", threads=1)
    report.rate("`simulate`, six decks", one, 1200)
    two = rate_of(engine.simulate, rules="vegas-strip", threads=2, episodes=40_000_000)
    report.row("`simulate`, two threads", f"{two / one:.2f}× one", "1.8×", two >= 1.8 * one)
    counting = {"rules": "vegas-strip", "system": "hi-lo", "bets": "1,2,4,8,12"}
    report.rate("`simulate`, counted", rate_of(engine.simulate, threads=1, **counting), 700)
    report.rate("`simulate`, counted, two threads", rate_of(engine.simulate, threads=2, **counting))
    six_decks = rate_of(engine.train, rules="vegas-strip", episodes=50_000_000, threads=1)
    report.rate("`train`, six decks", six_decks, 700)
    for rules in ("textbook", "vegas-strip"):
        long_run = partial(rate_of, engine.train, rules=rules, episodes=200_000_000)
        gain = long_run(threads=2) / long_run(threads=1)
        what = f"`train`, 200M episodes of `{rules}`, two threads"
        report.row(what, f"{gain:.2f}× one", "1.8×", gain >= 1.8)
    report.rate("`predict`, six decks", rate_of(engine.predict, rules="vegas-strip"))
    report.rate(
        "`simulate`, four decks without a peek", rate_of(engine.simulate, rules=UNTUNED, threads=1)
    )
    report.rate(
        "`train`, four decks without a peek", rate_of(engine.train, rules=UNTUNED, threads=1)
    )

    def beside_the_loop():
        return gymnasium_rate() ** -1 * rate_of(engine.train, env="Blackjack-v1", episodes=10_000)

    share = median_of(3, beside_the_loop)
    report.row("`train` in `Blackjack-v1`", f"{share:.0%} of the loop", "80%", share >= 0.8)
    report.time_in_loop_episodes(
        "`solve`, six decks", cold(engine.solve, rules="vegas-strip"), 55_000
    )
    any_shoe(report)
    report.time("`solve`, textbook", cold(engine.solve))
    report.time("`advise`, six decks", cold(engine.advise, "T,6", "T", rules="vegas-strip"))
    report.time(
        "`grade` of stick-17, six decks", cold(engine.grade, "stick-17", rules="vegas-strip")
    )
    report.time(
        "`predict` of 1,000 episodes, whole call", timed(lambda: engine.predict(episodes=1000))
    )
    report.time("`train` of 1,000 episodes, whole call", timed(lambda: engine.train(episodes=1000)))
