"""`compare`: the Lab's race, headless."""

import time
from argparse import Namespace

from engine.analysis.race import DEFAULT_ENTRANTS, MEASURES, Race, Runner
from engine.common.cores import thread_count
from engine.common.parsing import parse_seed
from tui.commands.common import (
    check_out,
    print_json,
    print_table,
    progress_line,
    rules_from,
    save_data,
)
from tui.drawing.numbers import counted


def run(options: Namespace) -> None:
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
    from tui.drawing.curves import MEASURE_TITLES, race_plot, race_table

    page = Page()
    print(
        f"{counted(len(race.seeds), 'seed')} from seed {seed},"
        f" {counted(race.episodes, 'episode')} each,"
        f" on {race.entrants[0].rules.name} in {seconds:.2f} s"
    )
    for measure, title in zip(MEASURES, MEASURE_TITLES, strict=True):
        page.plot(f"{title}, by episodes", race_plot(standings, measure, page.palette), height=12)
    print("\nAt the end (mean ± standard deviation over seeds):")
    print_table(race_table(standings))
