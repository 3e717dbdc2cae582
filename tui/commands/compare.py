"""`compare`: the Lab's race, headless."""

from argparse import Namespace

from tui.commands.common import (
    PICTURES,
    check_out,
    print_columns,
    print_json,
    progress_line,
    rules_from,
    save,
)
from tui.commands.options import USUAL, Parser
from tui.drawing.numbers import counted

ABOUT = "race up to four settings over many seeds"
EXAMPLE = "adaptive epsilon=0.1 epsilon=0.1,alpha=0.01"


def add_arguments(parser: Parser) -> None:
    parser.option(
        "settings",
        "a method and any of epsilon=, alpha=, gamma= and every-visit, joined by commas; "
        "or agent=FILE.py:Class, a learner of your own, and its arguments as name=value "
        "(default: the four methods)",
        nargs="*",
        metavar="SETTINGS",
    )
    parser.option("--episodes", "of each run (default: 500,000)", default="500k")
    parser.option("--seeds", "how many (default: 20)", metavar="N", default="20")
    parser.option("--seed", "the first of them (default: a fresh one)")
    parser.option(
        "--out", "save every measurement, as .csv or .json, or a figure as .png, .svg or .pdf"
    )
    parser.options("--force", "--threads", *USUAL)


def run(options: Namespace) -> None:
    from engine.analysis.standings import MEASURES
    from engine.api.comparing import compare

    rules = rules_from(options)
    check_out(options, ".csv", ".json", *PICTURES)
    with progress_line(f"of {options.seeds} seeds") as progress:
        result = compare(
            options.settings or None,
            rules=rules,
            episodes=options.episodes,
            seeds=options.seeds,
            seed=options.seed,
            threads=options.threads,
            progress=progress,
        )
    save(options, result.files(), result.plot)
    if options.json:
        print_json(result.as_dict())
        return
    from tui.commands.printer import Printer
    from tui.drawing.curves import MEASURE_TITLES, race_plot, race_rows

    printer, standings = Printer(), result.standings
    print(
        f"{counted(len(result.seeds), 'seed')} from seed {result.seed},"
        f" {counted(result.episodes, 'episode')} each,"
        f" on {result.rules} in {result.seconds:.2f} s"
    )
    for measure, title in zip(MEASURES, MEASURE_TITLES, strict=True):
        printer.plot(
            f"{title}, by episodes", race_plot(standings, measure, printer.palette), height=12
        )
    print("\nAt the end (mean ± standard deviation over seeds):")
    print_columns(race_rows(standings))
    for note in result.notes:
        print(note)
