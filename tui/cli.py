"""The entry point: reads the arguments, runs a command or the app, and reports bad input."""

import codecs
import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.common.errors import InputError
from engine.learning.runtime import compiling
from tui.arguments import PROGRAM, build_parser
from tui.garbage import seldom_collected

_COMPILING = "Compiling for first use, which takes a few seconds."
_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)
_ASCII = str.maketrans(
    {"ε": "eps", "α": "alpha", "γ": "gamma", "±": "+/-", "≤": "<", "·": ".", "–": "-", "−": "-"}
    | {"×": "x", "²": "^2", "⁶": "^6"}
    | dict(zip("─━│┤┬└█", "--|+++#", strict=True))
)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """What a terminal that is not UTF-8 gets for symbols and plots."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_ASCII)
    return "".join(char if char.isascii() else "*" for char in text), error.end


@cache  # once is enough, however many loops it takes
def _say_compiling() -> None:
    over_progress = "\r\x1b[K" * sys.stderr.isatty()
    with suppress(OSError):
        print(f"{over_progress}{_COMPILING}", file=sys.stderr, flush=True)


def _dispatch(arguments: Sequence[str]) -> None:
    options = build_parser().parse_args(arguments)
    misplaced = [key for key, value in vars(options).items() if key.startswith("app_") and value]
    if options.command and misplaced:
        raise InputError(f"put --{misplaced[0][4:]} after the command {options.command}")
    options.run(options)


def run(arguments: Sequence[str]) -> int:
    try:
        try:
            _dispatch(arguments)
        finally:  # --help leaves by SystemExit
            sys.stdout.flush()
    except InputError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr, flush=True)
        return 2
    return 0


@seldom_collected()
def main() -> None:
    # The solver's matrices are small: BLAS threads would only slow start-up and spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Textual rests for up to two frames after it draws: at its usual 60, 33 ms of a key's time.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    # Ctrl+C ends a command at once, even inside the compiler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    codecs.register_error("in_ascii", _in_ascii)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by 2>&-
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="in_ascii")
    compiling.watch(lambda _: _say_compiling())
    try:
        sys.exit(run(sys.argv[1:]))
    except BrokenPipeError:
        os._exit(141)
    except OSError as error:
        if error.errno not in _WRITE_FAULTS:
            raise
        with suppress(OSError):
            target = error.filename or "the output"
            print(
                f"{PROGRAM}: cannot write {target}: {error.strerror}", file=sys.stderr, flush=True
            )
        os._exit(2)  # an ordinary exit would try the write again, and complain again
