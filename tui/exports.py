"""Saving a tab's results in the current folder."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from textual.dom import DOMNode

from engine.common.errors import InputError
from engine.common.writing import Content, write_new_files
from tui.notices import tell

_UNWINDING_SECONDS = 0.2

_abandoned = threading.Event()
_running: list[threading.Event] = []  # one for each export, set when it has tidied up


def _until_abandoned(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if _abandoned.is_set():
            raise InputError("The app was closed before the export had finished.")
        yield line


def export(node: DOMNode, stem: str, texts: Mapping[str, Content]) -> list[Path]:
    """One file for each suffix, from any thread. Returns those that were written."""
    written: list[Path] = []
    _running.append(ended := threading.Event())
    try:
        if not _abandoned.is_set():
            pieces = {
                suffix: text if isinstance(text, str | bytes) else _until_abandoned(text)
                for suffix, text in texts.items()
            }
            written = write_new_files(stem, pieces)
            tell(node, "Saved " + " and ".join(map(str, written)))
    except InputError as error:
        tell(node, str(error), problem=True)
    finally:
        _running.remove(ended)
        ended.set()
    return written


def abandon_exports() -> bool:
    """The process exits without waiting for threads, so let each remove its draft first.

    Returns whether there were any.
    """
    _abandoned.set()
    running = _running[:]
    for ended in running:
        ended.wait(_UNWINDING_SECONDS)
    return bool(running)
