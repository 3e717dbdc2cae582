"""Compiling in another process: numba would hold this one's GIL for seconds, and 150 MB for good.

Both sides are here. Each message is pickled bytes: an order goes out, and its code comes back.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from engine.common.cores import give_way
from engine.common.processes import start_module

if TYPE_CHECKING:
    from engine.learning.runtime.machine_code import Order

_LINGER_SECONDS = 1.0  # orders come in runs, and a new process takes a second longer


class CompilerProcess:
    """It starts when there is work, and ends soon after, or with us."""

    def __init__(self) -> None:
        self._lock, self._importing = threading.Lock(), threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None

    def import_first(self) -> None:
        """If numba has no bytecode yet, making it here would hold the GIL for half a second."""
        with self._importing:
            spec = None if "numba" in sys.modules else find_spec("numba")
            if spec and spec.cached and not Path(spec.cached).exists():
                self.pack(None)

    def pack(self, order: "Order | None") -> bytes:
        """As `machine_code.pack`, or nothing if that fails. Without an order it only imports."""
        with self._lock:
            try:
                packed = self._ask(pickle.dumps(order))
            except Exception:  # it could not start, was killed, or met a fault that we will too
                self._end()
                return b""
            self._idle = threading.Timer(_LINGER_SECONDS, self._end_if_idle)
            self._idle.daemon = True
            self._idle.start()
            return packed

    def _ask(self, message: bytes) -> bytes:
        self._process = self._process or start_module(__name__, stdout=subprocess.PIPE, quiet=True)
        assert self._process.stdin and self._process.stdout
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()
        return bytes(pickle.load(self._process.stdout))

    def _end_if_idle(self) -> None:
        with self._lock:
            if self._idle is threading.current_thread():
                self._end()

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _listen(messages: SimpleQueue[bytes]) -> None:
    """On a thread of its own, so that we end with the parent even in the middle of a compile."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    give_way()
    gc.set_threshold(100_000)  # the compiler makes millions of objects
    replies, messages = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(2, 1)  # whatever numba prints
    threading.Thread(target=_listen, args=[messages]).start()
    try:
        from engine.learning.runtime import machine_code

        while True:
            order = pickle.loads(messages.get())
            pickle.dump(machine_code.pack(order) if order else b"", replies)
            replies.flush()
    finally:
        os._exit(1)  # the parent then compiles it, and sees the fault for itself


if __name__ == "__main__":
    _serve()
