"""What the subcommands share: rules, progress, columns and saving."""

from __future__ import annotations

import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.common.errors import InputError
from engine.common.writing import Text, check_writable, csv_lines, json_text, write_file
from tui.drawing.numbers import aligned, count_text

if TYPE_CHECKING:
    from engine.game.rules import Rules


def rules_from(options: Namespace) -> Rules:
    from engine.game.rules import load_rules

    return load_rules("textbook" if options.rules is None else options.rules, options.set)


def print_json(data: Mapping[str, object]) -> None:
    sys.stdout.write(json_text(data))


def print_columns(rows: Sequence[Sequence[str]], left: int = 1) -> None:
    print("\n".join(line.rstrip() for line in aligned(rows, left)))


@contextmanager
def progress_line(noun: str = "episodes") -> Iterator[Callable[[int], None] | None]:
    """A count on stderr, if that is a terminal and the work has taken a while."""
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + 0.5

    def show(count: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 0.1
            print(f"\r\x1b[K{count_text(count)} {noun}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def check_out(options: Namespace, *suffixes: str) -> None:
    if options.out is None:
        return
    plain = ("", ".txt") if suffixes == (".csv",) else ()  # a chart is read under any name
    if options.out.suffix.lower() not in suffixes + plain:
        raise InputError(f"--out {options.out} must end in {' or '.join(suffixes)}")
    check_writable(options.out, overwrite=options.force)


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """A signal still ends the command, but only after `finally` has removed any draft."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    stops = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    fatal = [each for each in stops if signal.getsignal(each) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, unwind)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def save(options: Namespace, text: Text) -> None:
    if options.out is not None:
        with _tidy_when_stopped():
            write_file(options.out, text, overwrite=options.force)
        if not options.json:
            print(f"Saved {options.out}", file=sys.stderr)


def save_data(
    options: Namespace,
    summary: Mapping[str, object],
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str] | None = None,
) -> None:
    if options.out is not None:
        as_csv = options.out.suffix.lower() == ".csv"
        save(options, csv_lines(rows, columns) if as_csv else json_text(summary))
