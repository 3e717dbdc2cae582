"""A program in a real pseudo-terminal, for the tests and the benchmark. POSIX only."""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("blackjack-tui"))
_ESCAPES = re.compile(r"\x1b\[[\d;?<>=$ ]*[A-Za-z]")


class Terminal:
    def __init__(self, *command, size=(80, 24), controlling=True, cwd=None, **environment):
        import fcntl
        import termios

        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self.output = b""
        self.process = subprocess.Popen(
            command or [COMMAND],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        self.output = b""
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """Returns whether anything came."""
        try:
            ready = select.select([self.master], [], [], seconds)[0]
            chunk = os.read(self.master, 1 << 20) if ready else b""
        except OSError:  # the program has ended
            chunk = b""
        self.output = self.output[-400_000:] + chunk
        return bool(chunk)

    def drain(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)

    @property
    def text(self):
        return _ESCAPES.sub("", self.output.decode(errors="replace"))

    def wait_for(self, pattern, seconds=120):
        """Looks only at what has been drawn since the last key."""
        end = time.monotonic() + seconds
        while not (found := re.search(pattern, self.text)):
            alive = self.read(0.5) or self.process.poll() is None
            assert alive and time.monotonic() < end, f"no {pattern!r} in {self.text[-3000:]}"
        return found

    def wait_for_exit(self, seconds=30):
        end = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < end, "it did not end"
            self.read(0.005) if self.master is not None else time.sleep(0.005)
        return self.process.returncode


ENDINGS = {
    "q": lambda terminal: terminal.send("q"),
    "ctrl+c": lambda terminal: terminal.send("\x03"),
    "SIGTERM": lambda terminal: terminal.process.terminate(),
    "closed terminal": Terminal.hang_up,
}
