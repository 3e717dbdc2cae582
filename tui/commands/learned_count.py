"""The report of `train --count`."""

from argparse import Namespace
from collections.abc import Iterator

from engine.api.results.learned_count import LearnedCount
from tui.commands.common import print_json, save
from tui.commands.summary import effect_lines
from tui.drawing.counting import index_text, tag_text
from tui.drawing.numbers import aligned, count_text, counted, error_text, value_text

_SHOWN_INDICES = 20


def _cards(result: LearnedCount) -> Iterator[str]:
    effects, errors = result.removal_effects, result.removal_effects_stderr
    if not (effects and errors and result.exact_effects and result.tags):
        return
    rows = [
        [
            card,
            tag_text(tag),
            f"{value_text(100 * effects[card], 3)}%",
            error_text(100 * errors[card], 3),
            f"{value_text(100 * result.exact_effects[card], 3)}%",
        ]
        for card, tag in result.tags.items()
    ]
    yield from effect_lines([["Card", "Tag", "Learned", "", "Exact"], *rows], effects.values())
    named = f"These tags are {result.known_as}'s" if result.known_as else "These tags are its own"
    yield f"{named}, with a betting correlation of {result.betting_correlation:z.3f}."


def _indices(result: LearnedCount) -> Iterator[str]:
    if not (result.indices and result.system and result.system.indices):
        return
    rows = [
        [index_text(index), value_text(index.count, 1), value_text(row["exact"], 1)]
        for row, index in zip(result.indices, result.system.indices, strict=True)
    ]
    yield "\nWhen to leave the chart, by true count, most valuable first"
    yield from aligned([["Play", "Learned", "Solver"], *rows[:_SHOWN_INDICES]])
    if len(rows) > _SHOWN_INDICES:
        yield f"and {len(rows) - _SHOWN_INDICES} more, which --out FILE.toml saves."


def _worth(result: LearnedCount) -> Iterator[str]:
    if result.bets:
        bets = ",".join(f"{bet:g}" for bet in result.bets)
        yield f"\nBets {bets} at true counts of 0 or less, 1, 2 and so on."
    if result.mean_return is not None:
        win = f"{value_text(result.mean_return, 4)} {error_text(result.stderr, 4)} units a round"
        if result.score is not None:
            score = f"{result.score:.1f} {error_text(result.score_stderr, 1)}"
            yield f"On fresh rounds it wins {win}: a SCORE of {score}."
        elif result.verdict == "loses":
            yield f"This game cannot be beaten with bets from 1 to {result.spread}: {win}."
        else:
            yield f"On fresh rounds it makes {win}, which is too near 0 to call."
    stages = ", ".join(f"{name} {count_text(n)}" for name, n in result.episodes_by_stage.items())
    yield f"\n{'Settled' if result.settled else 'Not settled'}. Episodes: {stages}."
    yield f"Its chart has {counted(result.wrong_cells, 'cell')} wrong. ± is one standard error."


def save_and_print(options: Namespace, result: LearnedCount) -> None:
    save(options, result.files())
    if options.json:
        print_json(result.as_dict())
        return
    print(f"Learning a level-{result.level} count on {result.rules}")
    print(f"{counted(result.episodes, 'episode')} in {result.seconds:.2f} s, seed {result.seed}")
    for line in (*_cards(result), *_indices(result), *_worth(result)):
        print(line.rstrip())
