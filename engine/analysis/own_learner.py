"""A user's own learner as an entrant: how it is named, and the process that each run takes.

A process, unlike a thread, can be ended when it hangs, and keeps its prints and its globals to
itself. `engine.gym.own_run` is the other side.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from engine.charts.chart import Chart
from engine.charts.reading import Reading
from engine.common.errors import InputError, quote
from engine.common.parsing import read_bytes
from engine.common.processes import start_module
from engine.game.rules import Rules

_FORM = "agent=FILE.py:Class,name=value,..."
_NAMED = re.compile(r"(?i)(?:^|[\s,])agent\s*=")
_ENTRANT = re.compile(r"(?is)agent\s*=\s*(.+?\.py)(?::(\w+))?(?:[\s,]+(.*))?")
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class OwnLearner:
    rules: Rules
    file: str
    name: str  # of the class; "" for the file's only learner
    arguments: tuple[tuple[str, str], ...]  # as typed
    gamma: float | None = None  # known once it has run

    @property
    def source(self) -> str:
        return f"{self.file}:{self.name}" if self.name else self.file

    @property
    def text(self) -> str:
        return ",".join([f"agent={self.source}", *map("=".join, self.arguments)])

    def read(self) -> bytes:
        return read_bytes(Path(os.path.expanduser(self.file)))  # noqa: PTH111, as Path's may raise


def parse_own_learner(text: str, rules: Rules) -> OwnLearner | None:
    """None if the text names no file. Nothing of the file is run here."""
    if not (_NAMED.search(text) or ".py" in text):
        return None
    if not (match := _ENTRANT.fullmatch(text.strip(" ,"))):
        raise InputError(f"name your own learner as {_FORM}, not {quote(text)}")
    arguments: dict[str, str] = {}
    for word in re.split(r"[\s,]+(?=\w+\s*=)", match[3]) if match[3] else ():
        key, _, value = map(str.strip, word.partition("="))
        if not (key.isidentifier() and value):
            raise InputError(f"a learner's argument is name=value, not {quote(word)}")
        if arguments.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice in {quote(text)}")
    learner = OwnLearner(rules, match[1], match[2] or "", tuple(arguments.items()))
    learner.read()  # so that a wrong path is told at once
    return learner


@dataclass(frozen=True)
class OwnRun:
    gamma: float
    notes: list[str]
    readings: list[Reading]  # at each mark


def _reading(sent: dict[str, Any]) -> Reading:
    mix, values = (None if sent[key] is None else np.array(sent[key]) for key in ("mix", "values"))
    return Reading(Chart(np.array(sent["codes"], np.uint8), mix), values=values)


@contextmanager
def _started(request: str, reply: IO[bytes], quiet: bool) -> Iterator[subprocess.Popen[bytes]]:
    with start_module(
        "engine.gym.own_run",
        request,
        stdout=reply,
        quiet=quiet,
        PYTHONHASHSEED="0",  # or the order of a set would differ from run to run
        MPLBACKEND="agg",
    ) as process:
        try:
            yield process
        finally:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)  # with any that it has started
            process.kill()


def run_own_learner(
    learner: OwnLearner, seed: int, marks: list[int], check: Callable[[], None], *, quiet: bool
) -> OwnRun:
    """`check` raises to cancel. The learner's prints go to stderr, or if `quiet`, nowhere."""
    request = vars(learner) | {"rules": learner.rules.name, "seed": seed, "marks": marks}
    check()
    with tempfile.TemporaryFile() as file:
        with _started(json.dumps(request), file, quiet) as process:
            while process.returncode is None:
                check()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        file.seek(0)
        lines = file.read().splitlines()
    if (status := process.returncode) or not lines:
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise InputError(f"{learner.source} ended its process on seed {seed} ({how})")
    reply = json.loads(lines[-1])  # a site's start-up code may have printed before it
    if "error" in reply:
        raise InputError(reply["error"])
    return OwnRun(reply["gamma"], reply["notes"], list(map(_reading, reply["readings"])))
