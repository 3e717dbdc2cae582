"""The player's record, read from the database, printed and saved."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from engine.common.errors import InputError
from engine.common.folders import database_path
from engine.game.rules import Rules
from engine.play.chosen_count import remembered_count
from engine.play.judge import judge_of
from engine.play.practice import Practice, has_passed, next_step, practice_of
from engine.play.review import review_waiting
from engine.storage.counting import TIMED_DECKS
from engine.storage.database import Database
from engine.storage.history import History
from engine.storage.progress import HAND_COLUMNS, Progress, hand_rows, progress_of, rule_sets
from engine.storage.totals import Totals
from tui.commands.common import print_columns, print_json, save_data
from tui.drawing.numbers import counted, percent_text, value_text
from tui.drawing.practice import bet_rows, drill_rows, index_rows, play_text, step_text
from tui.drawing.words import habit_text


def _figures(totals: Totals) -> dict[str, object]:
    derived = ("luck", "accuracy", "cost_per_100")
    return totals._asdict() | {name: getattr(totals, name) for name in derived}


def _counting(practice: Practice) -> dict[str, object] | None:
    if not practice.system:
        return None
    drills = {
        kind: {
            **{name: getattr(score, name) for name in ("answers", "misses", "seconds")},
            "best_seconds": score.quickest if kind in TIMED_DECKS else None,
            "passed": has_passed(kind, score),
        }
        for kind, score in practice.scores.items()
    }
    plays = [
        {"play": play_text(each), "times": each.times, "misses": each.misses, "cost": each.cost}
        for each in practice.table.indices
    ]
    return {
        "system": practice.system.name,
        "drills": drills,
        "indices_due": practice.indices_due,
        "bets": [each._asdict() for each in practice.table.bets],
        "index_plays": plays,
    }


def _report(rules: Rules, progress: Progress, practice: Practice) -> dict[str, object]:
    habits = [
        {"habit": habit_text(h), "times": h.times, "cost": h.cost} for h in progress.costliest
    ]
    step = next_step(practice, progress)
    return {
        "rules": rules.name,
        **_figures(progress.totals),
        "habits": habits,
        "drills": practice.flash._asdict(),
        "hands_due": len(practice.hands_due),
        "counting": _counting(practice),
        "practise_next": {"kind": step.kind, "text": step_text(step)},
    }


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
        system = remembered_count(database).system
        practices = {
            rules: practice_of(database, rules, system, lambda: system.indices) for rules in records
        }
        overall = Totals()
        for progress in records.values():
            overall = overall.plus(progress.totals)
        summary = _figures(overall) | {
            "bankroll": float(history.bankroll()),
            "rule_sets": [
                _report(rules, progress, practices[rules]) for rules, progress in records.items()
            ],
        }
        _check(database)
        save_data(options, summary, _hands(database, records), HAND_COLUMNS)
    if options.json:
        print_json(summary)
    elif not (overall.hands or any(each.begun for each in practices.values())):
        print("No hands yet. Play some in the app, and they will show here.")
    else:
        for index, (rules, progress) in enumerate(records.items()):
            _print_record("\n" * bool(index) + rules.name, progress)
            _print_practice(practices[rules], progress)


def _print_practice(practice: Practice, progress: Progress) -> None:
    if practice.begun:
        print(f"\nCounting with {practice.system.name}" if practice.system else "")
        print_columns(drill_rows(practice))
    if practice.table.bets:
        print("\nBets at the table, against your ramp")
        print_columns(bet_rows(practice.table))
    if practice.table.indices:
        print("\nIndex plays at the table")
        print_columns(index_rows(practice.table))
    print(f"\nPractise next: {step_text(next_step(practice, progress))}.")


def _print_record(title: str, progress: Progress) -> None:
    totals = progress.totals
    if not totals.hands:
        print(f"{title}: no hands yet")
        return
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
