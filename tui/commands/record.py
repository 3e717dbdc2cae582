"""The player's record, read from the database, printed and saved."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from engine.common.errors import InputError
from engine.common.folders import database_path
from engine.game.rules import Rules
from engine.play.judge import judge_of
from engine.play.review import review_waiting
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.history import History
from engine.storage.progress import HAND_COLUMNS, Progress, hand_rows, progress_of, rule_sets
from engine.storage.totals import Totals
from tui.commands.common import print_columns, print_json, save_data
from tui.drawing.numbers import counted, percent_text, value_text
from tui.drawing.words import habit_text


def _figures(totals: Totals) -> dict[str, object]:
    derived = ("luck", "accuracy", "cost_per_100")
    return totals._asdict() | {name: getattr(totals, name) for name in derived}


def _report(database: Database, rules: Rules, progress: Progress) -> dict[str, object]:
    habits = [
        {"habit": habit_text(h), "times": h.times, "cost": h.cost} for h in progress.costliest
    ]
    drills = Drills(database).score(rules)._asdict()
    return {"rules": rules.name, **_figures(progress.totals), "habits": habits, "drills": drills}


def _check(database: Database) -> None:
    if database.notice:
        raise InputError(database.notice)


def _hands(database: Database, records: dict[Rules, Progress]) -> Iterator[dict[str, object]]:
    for rules, progress in records.items():
        yield from hand_rows(database, rules, progress.totals.hands)
    _check(database)  # damage found on the way must not leave a short file


def report_record(options: Namespace, chosen: list[Rules] | None) -> None:
    """Under the chosen rules, or else under each set that has been played."""
    with closing(Database(database_path(), in_memory=False)) as database:
        if not database.loaded:
            raise InputError(database.trouble)
        history, records = History(database), {}
        for rules in chosen or rule_sets(database):
            if history.awaits_review(rules):
                review_waiting(history, judge_of(rules))
            records[rules] = progress_of(database, rules)
        overall = Totals()
        for progress in records.values():
            overall = overall.plus(progress.totals)
        summary = _figures(overall) | {
            "bankroll": float(history.bankroll()),
            "rule_sets": [
                _report(database, rules, progress) for rules, progress in records.items()
            ],
        }
        _check(database)
        save_data(options, summary, _hands(database, records), HAND_COLUMNS)
    if options.json:
        print_json(summary)
    elif not overall.hands:
        print("No hands yet. Play some in the app, and they will show here.")
    else:
        for index, (rules, progress) in enumerate(records.items()):
            _print_record("\n" * bool(index) + rules.name, progress)


def _print_record(title: str, progress: Progress) -> None:
    totals = progress.totals
    result, edge, skill, luck = (
        value_text(x, 2) for x in (totals.result, totals.edge, totals.skill, totals.luck)
    )
    print(
        f"{title}: {counted(totals.hands, 'hand')}, {counted(totals.decisions, 'decision')},"
        f" {counted(totals.mistakes, 'mistake')} ({percent_text(totals.accuracy)} right)\n"
        f"Mistakes cost {totals.cost_per_100:.2f} bets per 100 hands.\n"
        f"Result {result} = edge {edge}, skill {skill}, luck {luck}\n"
        f"On the same cards the agent made {value_text(totals.agent, 2)},"
        f" perfect play {value_text(totals.perfect, 2)}."
    )
    if progress.costliest:
        rows = [[habit_text(h), f"{h.times:,}", f"{h.cost:.3f}"] for h in progress.costliest]
        print_columns([["Costliest habits", "Times", "Bets"], *rows])
