"""`grade`: the exact worth of someone's chart or agent, or of a whole class's."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tui.commands.common import check_out, print_columns, print_json, rules_from, save
from tui.commands.options import USUAL, Parser
from tui.drawing.numbers import MISSING, counted, percent_text, value_text

if TYPE_CHECKING:
    from engine.api.grading import Graded, Marks

ABOUT = "mark charts and agents: their exact worth and their mistakes"
EXAMPLE = "my-chart.csv --rules downtown"


def add_arguments(parser: Parser) -> None:
    parser.option(
        "file",
        "a chart (CSV, text, Markdown or .xlsx), a table of Q, V or actions (.npy, .npz, .json or "
        ".csv) numbered as in Gymnasium's Blackjack, or a saved agent",
        metavar="FILE",
        type=Path,
        nargs="+",
    )
    parser.option(
        "--policy",
        "whose exact values to hold a table's to (default: optimal; for V, stick-20 if nearer)",
    )
    parser.option("--out", "save the marks, as .csv or .json")
    parser.options("--force", "--gamma", *USUAL)


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text)


def run(options: Namespace) -> None:
    from engine.api.grading import grade
    from tui.drawing.words import off_the_top

    rules, files = rules_from(options), options.file
    check_out(options, ".csv", ".json")
    how: dict[str, Any] = {"rules": rules, "gamma": options.gamma, "values_of": options.policy}
    if len(files) > 1:
        marks = grade(list(map(Path, files)), **how)
        save(options, marks.files())
        if options.json:
            print_json(marks.as_dict())
        else:
            _print_marks(marks, off_the_top(rules))
        return
    one = grade(Path(files[0]), **how)
    save(options, one.as_marks(files[0]).files() | one.files())
    if options.json:
        print_json(one.as_dict())
        return
    print("\n".join(one.notes), end="\n\n" * bool(one.notes))
    _print_policy(one, off_the_top(rules))
    _print_values(one)


def _print_marks(marks: Marks, dealt: str) -> None:
    from engine.charts.observations import ACE_NUMBERS, MOVE_NUMBERS

    print(
        f"On {marks.rules} the best returns {value_text(marks.optimal_return, 6)} a hand{dealt}.\n"
    )
    lines = [
        [
            _printable(row["file"]),
            value_text(row["expected_return"], 6),
            percent_text(row["return_lost"], 4),
            *(MISSING if row[key] is None else str(row[key]) for key in ("mistakes", "missing")),
            value_text(row["rms_error"], 4).lstrip("+"),
            percent_text(row["coverage"], 0),
        ]
        for row in marks.rows
    ]
    print_columns(
        [["File", "Return", "Lost", "Mistakes", "Missing", "RMS error", "Coverage"], *lines]
    )
    if errors := [_printable(row["error"]) for row in marks.rows if row["error"]]:
        print(f"\n{counted(len(errors), 'file')} could not be marked:", *errors, sep="\n  ")
    print(f"\nIn a table, {ACE_NUMBERS}; {MOVE_NUMBERS}.")
    print("Grade a file alone, or use --out marks.csv, to see how it was read.")


def _print_policy(result: Graded, dealt: str) -> None:
    if result.expected_return is None:
        return
    lost = result.optimal_return - result.expected_return
    print(
        f"On {result.rules} it returns {value_text(result.expected_return, 6)} a hand{dealt};"
        f" the best returns {value_text(result.optimal_return, 6)}.\n"
        f"It gives up {percent_text(lost, 4)} of a bet a hand,"
        f" with {counted(len(result.mistakes), 'mistake')}."
    )
    if not result.mistakes and lost > 5e-7:
        print("The gap is a drawn hand's hit or stand, which you play as most books print it.")
    if result.mistakes:
        rows = [
            [
                f"{each['hand']} v {each['dealer']}",
                each["code"] + " (mixed)" * (each["code"] == each["best"]),
                each["best"],
                percent_text(each["cost"], 4),
            ]
            for each in result.mistakes
        ]
        print()
        print_columns([["Cell", "Yours", "Best", "Cost"], *rows], left=3)
        print("\nA cost is what correcting that cell alone gains, so the costs need not add up.")


def _print_values(result: Graded) -> None:
    if result.rms_error is None:
        return
    print(
        "\n"
        * (result.expected_return is not None)
        + f"Against the exact values of {result.values_of} play at γ {result.gamma:g}, its RMS"
        f" error is {result.rms_error:.4f}. It has {percent_text(result.coverage, 0)} of them.\n"
    )
    rows = [
        [
            f"{gap['hand']} v {gap['dealer']}" + (f", {gap['move']}" if gap["move"] else ""),
            *(value_text(x, 4) for x in (gap["value"], gap["exact"], gap["value"] - gap["exact"])),
        ]
        for gap in result.worst
    ]
    print_columns([["Farthest off", "Yours", "Exact", "Error"], *rows])
