"""The API's exact account of a count system."""

import time
from dataclasses import replace
from pathlib import Path

from engine.analysis.counting import exact_indices, insurance_correlation, removal_effects
from engine.api.arguments import load_rules
from engine.api.results.counted import Counted
from engine.api.results.index_rows import by_card, index_row
from engine.charts.named_systems import USUAL_SYSTEM
from engine.charts.system_files import SystemSource, load_system
from engine.charts.systems import correlation
from engine.game.rules import USUAL_CASINO, Rules
from engine.solver.optimal import perfect_return


def count(
    system: SystemSource = USUAL_SYSTEM, *, rules: Rules | str | Path = USUAL_CASINO
) -> Counted:
    """What each card is worth under these rules, how well a system follows that, and its indices.

    `system` is hi-lo, hi-opt-1, hi-opt-2, omega-2, zen, halves, a TOML file, or ten tags for 2 to
    9, tens and aces. The indices are always the solver's, whatever a file holds.

        engine.count("zen", rules="downtown").indices[0]
    """
    rules, given, began = load_rules(rules), load_system(system), time.perf_counter()
    effects, indices = removal_effects(rules), exact_indices(rules, given.tags)
    betting, notes = correlation(given.tags, effects), []
    if given.indices is not None:
        notes += [f"These indices are the solver's, not those that {given.name} lists."]
    if betting < 0:
        notes += ["These tags run backward: cards whose leaving helps you should count upward."]
    if not rules.cut_card:
        notes += ["Every round is dealt from a fresh shoe, so only the cards in it can be counted."]
    return Counted(
        rules=rules.name,
        notes=notes,
        system_name=given.name,
        perfect_return=perfect_return(rules),
        removal_effects=by_card(effects),
        tags=by_card(given.tags),
        betting_correlation=betting,
        insurance_correlation=insurance_correlation(given.tags),
        indices=[index_row(each) for each in indices],
        system=replace(given, indices=indices),
        seconds=time.perf_counter() - began,
    )
