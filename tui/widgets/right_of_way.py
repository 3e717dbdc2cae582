"""For a moment after a key, plots and the solver wait, so that its frame goes out at once."""

import sys
from collections.abc import Callable
from time import monotonic, sleep
from typing import TypeVar

Result = TypeVar("Result")

SECONDS = 0.03
_ends = 0.0  # one for the process, as the GIL is


def take() -> None:
    global _ends
    _ends = monotonic() + SECONDS


def is_taken() -> bool:
    return monotonic() < _ends


def _wait(*_: object) -> None:
    if (left := _ends - monotonic()) > 0:
        sleep(left)


def yielding(job: Callable[[], Result]) -> Callable[[], Result]:
    """A worker's job, which now stops at its next call when a key comes, and frees the GIL.

    That costs the solver nothing, as its time goes in numpy. Plain Python would take twice as long.
    """

    def run() -> Result:
        sys.setprofile(_wait)
        try:
            return job()
        finally:
            sys.setprofile(None)

    return run
