"""Saving a tab's results in the current folder. Quitting waits for those that are under way."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from textual.dom import DOMNode

from engine.common.cores import give_way
from engine.common.errors import InputError
from engine.common.writing import Content, write_new_files
from tui.background import work
from tui.notices import tell

_UNWINDING_SECONDS = 0.2


class _Outcome(NamedTuple):
    written: list[Path]
    words: str


# Not Textual's workers, of which one that has not yet begun is dropped when the app closes.
_threads = ThreadPoolExecutor(initializer=give_way)
_untold: dict[Future[_Outcome], str] = {}  # each with its file's name
_abandoned = threading.Event()


def _write(stem: str, texts: Mapping[str, Content]) -> _Outcome:
    try:
        written = write_new_files(stem, texts)
    except InputError as error:
        return _Outcome([], str(error))
    return _Outcome(written, "Saved " + " and ".join(map(str, written)))


def export(node: DOMNode, stem: str, texts: Mapping[str, Content]) -> None:
    """One file for each suffix, at once."""
    written, words = _write(stem, texts)
    tell(node, words, problem=not written)


def _until_abandoned(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if _abandoned.is_set():
            raise InputError("it was cut short")
        yield line


def export_in_background(
    node: DOMNode,
    name: str,
    make: Callable[[], Content],
    done: Callable[[list[Path]], object] = lambda _: None,
) -> None:
    """For a file that takes time to make. `done` is given what was written."""

    def save() -> _Outcome:
        text, path = make(), Path(name)
        pieces = text if isinstance(text, str | bytes) else _until_abandoned(text)
        return _write(path.stem, {path.suffix: pieces})

    def report(_: object) -> None:
        if _abandoned.is_set() or node.app.return_code is not None:
            return  # a notice would not be seen, so it is left to `finish_exports`
        written, words = _outcome_of(job, _untold.pop(job, name))
        tell(node, words, problem=not written)
        done(written)

    _untold[job := _threads.submit(save)] = name
    work(node, lambda: wait([job]), report)


def _outcome_of(job: Future[_Outcome], name: str) -> _Outcome:
    if job.done() and (error := job.exception()):
        return _Outcome([], f"{name} was not saved: {type(error).__name__}: {error}")
    if job.done() and (job.result().written or not _abandoned.is_set()):
        return job.result()
    return _Outcome([], f"{name} was not saved: the app was stopped before it had finished.")


def is_exporting() -> bool:
    return not all(job.done() for job in _untold)


def abandon_exports() -> None:
    _abandoned.set()


def finish_exports(say: Callable[[str], object]) -> None:
    """Once the app has closed: wait for each, unless they are abandoned, and say how it went."""
    for job, name in _untold.copy().items():
        if not (job.done() or _abandoned.is_set()):
            say(f"Finishing {name}. Ctrl+C gives it up.")
        while not (job.done() or _abandoned.is_set()):
            wait([job], 0.05)
        wait([job], _UNWINDING_SECONDS)  # so that an abandoned one removes its draft
        say(_outcome_of(job, name).words)
