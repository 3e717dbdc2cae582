"""What the subcommands share: rules, progress, columns and saving."""

from __future__ import annotations

import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from engine.common.errors import InputError
from engine.common.writing import Content, check_writable, csv_lines, json_text, write_file
from tui.drawing.numbers import aligned, count_text

if TYPE_CHECKING:
    from engine.figures.page import Page
    from engine.game.rules import Rules

CHART = (".csv", ".txt", "")  # a chart is read under any name
PICTURES = (".png", ".svg", ".pdf")


def rules_from(options: Namespace, *, counting: bool = False) -> Rules:
    from engine.game.rule_sources import load_rules
    from engine.game.rules import usual_rules

    source = usual_rules(counting=counting) if options.rules is None else options.rules
    return load_rules(source, options.set)


def rules_if_given(options: Namespace, *, counting: bool = False) -> Rules | None:
    """None leaves them to the API, since a saved agent has its own."""
    is_given = options.rules is not None or options.set
    return rules_from(options, counting=counting) if is_given else None


def print_notes(notes: Iterable[str]) -> None:
    """How a policy was read, where a report has no place for it."""
    for note in notes:
        print(note, file=sys.stderr)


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


def _kind(path: Path, suffixes: Collection[str]) -> str:
    suffix = path.suffix.lower()
    return ".csv" if suffix in ("", ".txt") and suffix in suffixes else suffix


def check_out(options: Namespace, *suffixes: str) -> None:
    """With CHART among the suffixes, .txt and none stand for .csv too."""
    kinds = [_kind(path, suffixes) for path in options.out]
    for path, kind in zip(options.out, kinds, strict=True):
        if kind not in suffixes:
            named = " or ".join(each for each in suffixes if each not in ("", ".txt"))
            raise InputError(f"--out {path} must end in {named}")
        if kinds.count(kind) > 1:
            raise InputError(f"--out names two {kind} files; give each kind once")
        check_writable(path, overwrite=options.force)
    if getattr(options, "figure", None) and not set(kinds) & set(PICTURES):
        raise InputError("--figure chooses what --out draws; add --out FILE.png, .svg or .pdf")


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


def save(
    options: Namespace,
    makers: Mapping[str, Callable[[], Content]],
    draw: Callable[[], Page] | None = None,
) -> None:
    """Write each --out with what its suffix makes. The kinds that may be refused come last."""
    for path in sorted(options.out, key=lambda path: _kind(path, CHART) in (*PICTURES, ".toml")):
        kind = _kind(path, CHART)
        content = draw().file_bytes(kind[1:]) if draw and kind in PICTURES else makers[kind]()
        with _tidy_when_stopped():
            write_file(path, content, overwrite=options.force)
        if not options.json:
            print(f"Saved {path}", file=sys.stderr)


def save_data(
    options: Namespace,
    summary: Mapping[str, object],
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str] | None = None,
    draw: Callable[[], Page] | None = None,
) -> None:
    save(
        options,
        {".csv": lambda: csv_lines(rows, columns), ".json": lambda: json_text(summary)},
        draw,
    )


def chart_rules(env: str | None, rules: Rules, max_steps: object) -> Rules | None:
    """Those of the chart that a run will have, or None outside plain Blackjack."""
    if env is None:
        return rules
    from engine.gym.opening import blackjack_rules, opened  # loads Gymnasium

    with opened(env, rules, max_steps) as (made, limit):
        return blackjack_rules(made, limit)


def check_figure(options: Namespace, rules: Rules | None, *, learning: bool = False) -> None:
    if options.figure:
        from engine.api.results.drawing import check_kind  # loads matplotlib

        check_kind(options.figure, rules, learning=learning)
