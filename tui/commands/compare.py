"""`compare`: the Lab's race, headless."""

import time
from argparse import Namespace

from tui.commands.common import (
    check_out,
    print_columns,
    print_json,
    progress_line,
    rules_from,
    save_data,
)
from tui.commands.options import USUAL, Parser
from tui.drawing.numbers import counted

ABOUT = "race up to four settings over many seeds"
EXAMPLE = "adaptive epsilon=0.1 epsilon=0.1,alpha=0.01"


def add_arguments(parser: Parser) -> None:
    parser.option(
        "settings",
        "a method and any of epsilon=, alpha=, gamma= and every-visit, joined by commas "
        "(default: the four methods)",
        nargs="*",
        metavar="SETTINGS",
    )
    parser.option("--episodes", "of each run (default: 500,000)", default="500k")
    parser.option("--seeds", "how many (default: 20)", metavar="N", default="20")
    parser.option("--seed", "the first of them (default: a fresh one)")
    parser.option("--out", "save every measurement, as .csv or .json")
    parser.options("--force", "--threads", *USUAL)


def run(options: Namespace) -> None:
    from engine.analysis.race import DEFAULT_ENTRANTS, MEASURES, Race, Runner
    from engine.common.cores import thread_count
    from engine.common.parsing import parse_seed

    entrants, seed = options.settings or DEFAULT_ENTRANTS, parse_seed(options.seed)
    race = Race.checked(rules_from(options), entrants, options.seeds, options.episodes, seed)
    threads = thread_count(options.threads)
    check_out(options, ".csv", ".json")
    runner, began = Runner(race), time.perf_counter()
    with progress_line(f"of {len(race.seeds)} seeds") as progress:
        for standings in runner.standings(threads):
            if progress:
                progress(len(standings.runs))
    seconds = time.perf_counter() - began
    summary = standings.summary() | {"seconds": seconds}
    save_data(options, summary | {"runs": standings.rows()}, standings.rows())
    if options.json:
        print_json(summary)
        return
    from tui.commands.pictures import Page
    from tui.drawing.curves import MEASURE_TITLES, race_plot, race_rows

    page = Page()
    print(
        f"{counted(len(race.seeds), 'seed')} from seed {seed},"
        f" {counted(race.episodes, 'episode')} each,"
        f" on {race.entrants[0].rules.name} in {seconds:.2f} s"
    )
    for measure, title in zip(MEASURES, MEASURE_TITLES, strict=True):
        page.plot(f"{title}, by episodes", race_plot(standings, measure, page.palette), height=12)
    print("\nAt the end (mean ± standard deviation over seeds):")
    print_columns(race_rows(standings))
