"""A count from a number of rounds: the card values, their tags, and what betting by them brings."""

from dataclasses import dataclass
from functools import lru_cache

from engine.analysis.bankrolls import Bankrolls
from engine.analysis.counting import removal_effects
from engine.charts.systems import USUAL_BETS, Tags
from engine.game.holdings import Floats
from engine.game.rules import PRESETS, Rules
from engine.learning.counting.stages.card_values import CardValues
from engine.learning.counting.stages.stage import BLOCKS
from engine.learning.counting.worth import Worth, worth_of
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.solver.optimal import optimal_chart

PLAYERS, PLAYERS_ROUNDS = 4, 10_000
_SIX_DECKS = PRESETS["vegas-strip"]


def with_a_shoe(rules: Rules) -> Rules:
    return rules if rules.shoe_size else _SIX_DECKS


@dataclass(frozen=True, eq=False)
class Count:
    effects: Floats
    errors: Floats
    exact: Floats
    tags: Tags
    worth: Worth  # with USUAL_BETS and no indices, on as many other rounds
    players: tuple[Bankrolls, ...]


@lru_cache(maxsize=4)
def count_from(rules: Rules, seed: int, rounds: int) -> Count:
    """This is prediction, so the policy is given: the best chart."""
    chart = optimal_chart(rules)
    values = CardValues(rules, chart, seed, level=1)
    play = values.batch(0, rounds)
    values.learn(sum((play(block)[1] for block in range(BLOCKS)), 0 * values.sums))
    player = CountedSimulator(rules, chart, values.tags, (), seed)
    return Count(
        values.effects.w,
        values.errors,
        removal_effects(rules, chart),
        values.tags,
        worth_of(player.tally(PLAYERS, rounds), USUAL_BETS),
        tuple(Bankrolls.dealt(player, USUAL_BETS, PLAYERS_ROUNDS, n) for n in range(PLAYERS)),
    )
