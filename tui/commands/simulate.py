"""`simulate`: a fixed policy over many rounds."""

from argparse import Namespace

from tui.commands.common import print_json, print_notes, progress_line, rules_from
from tui.commands.options import POLICIES, USUAL, Parser
from tui.drawing.numbers import counted, error_text, percent_text, value_text

ABOUT = "play a fixed policy for many rounds"
EXAMPLE = "--rules vegas-strip --episodes 10m"


def add_arguments(parser: Parser) -> None:
    parser.option("--policy", f"{POLICIES} (default: optimal)", default="optimal")
    parser.option("--episodes", "default: 10,000,000", default="10m")
    parser.options("--threads", "--seed", *USUAL)


def run(options: Namespace) -> None:
    from engine.api.sampled import simulate
    from tui.drawing.words import off_the_top

    rules = rules_from(options)
    with progress_line("rounds") as progress:
        result = simulate(
            options.policy,
            rules=rules,
            episodes=options.episodes,
            threads=options.threads,
            seed=options.seed,
            progress=progress,
        )
    if options.json:
        print_json(result.as_dict())
        return
    print_notes(result.notes)
    won, drawn, lost = map(percent_text, (result.win_rate, result.draw_rate, result.loss_rate))
    print(
        f"{counted(result.episodes, 'round')} of {result.policy} play on {result.rules}"
        f" in {result.seconds:.2f} s, seed {result.seed}\n"
        f"Mean return {value_text(result.mean_return, 6)} {error_text(result.stderr, 6)} a round"
        f"{' as dealt' * bool(off_the_top(rules))} (one standard error)\n"
        f"Won {won}, drew {drawn}, lost {lost}"
    )
