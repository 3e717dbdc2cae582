"""Running the app in a terminal, and making sure that it always ends."""

import asyncio
import ctypes
import gc
import io
import os
import platform
import select
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.game.cards import Card
from engine.game.cards_left import CardsLeft
from engine.game.rules import Rules
from engine.learning.runtime import compiling
from engine.learning.runtime.compiled import compile_elsewhere
from engine.play.own_agent import AgentReader
from engine.solver.graph import fresh_graphs
from engine.storage.database import Database
from tui.keys import Keymap
from tui.session import Session

if TYPE_CHECKING:
    from tui.app import BlackjackApp

_GRACE_SECONDS = 0.8
_AGENT_SECONDS = 0.4  # to save it; failing that, the one of a few seconds ago is kept
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may have gone
        print(text, flush=True)


def _wind_up(session: Session) -> None:
    from tui.exports import finish_exports  # like the app, it loads Textual

    if unsaved := session.database.stop():
        _say(unsaved)
    session.stop_training(_AGENT_SECONDS)
    finish_exports(_say)


def _save_and_exit(session: Session, status: int) -> None:
    """With the terminal gone, there is no screen to put back."""
    _wind_up(session)
    os._exit(status)


def _exit_when_terminal_closes(session: Session) -> None:
    """SIGHUP usually does it, but is not always sent."""
    watch = select.poll()
    watch.register(sys.stdin, select.POLLHUP)
    if watch.poll()[0][1] & select.POLLHUP:
        _save_and_exit(session, 129)


def _exit_on_signals(app: "BlackjackApp", loop: asyncio.AbstractEventLoop) -> None:
    from tui.exports import abandon_exports

    def leave(number: int, _frame: object) -> None:
        abandon_exports()
        threading.Timer(_GRACE_SECONDS, os._exit, [128 + number]).start()
        loop.call_soon_threadsafe(lambda: app.call_later(app.leave, 128 + number))

    def hang_up(number: int, _frame: object) -> None:
        # On another thread, because this one may have been stopped half way through a change.
        threading.Thread(target=_save_and_exit, args=[app.session, 128 + number]).start()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, leave)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, hang_up)
    if hasattr(select, "poll"):
        threading.Thread(target=_exit_when_terminal_closes, args=[app.session], daemon=True).start()


def _return_memory_when_freed() -> None:
    """glibc would keep the solver's freed arrays, in a separate heap for each thread."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _draw_on_the_terminal() -> None:
    """Textual draws on `sys.__stderr__`, even after `2>log`, and whatever the locale says."""
    screen = sys.stderr if sys.stderr and sys.stderr.isatty() else sys.stdout
    if isinstance(screen, io.TextIOWrapper):
        screen.reconfigure(encoding="utf-8", errors="replace")
    sys.__stderr__ = screen  # type: ignore[misc, assignment]


def launch(
    database: Database,
    rules: Rules,
    seed: int,
    cards: Sequence[Card],
    keymap: Keymap,
    *,
    left: CardsLeft | None,
    recall: bool,
    read_agent: AgentReader | None,
) -> None:
    _draw_on_the_terminal()
    _return_memory_when_freed()
    fresh_graphs.keep(0)  # the coach holds the table's, and no other is asked for again soon
    sys.setswitchinterval(0.0005)  # so that Python in the background delays no key for long

    gc.disable()  # start-up makes no garbage to speak of; the app turns it back on
    from tui.app import BlackjackApp

    session = Session(database, rules, seed, cards, left=left, recall=recall, read_agent=read_agent)
    app, loop = BlackjackApp(session, keymap), asyncio.new_event_loop()
    compile_elsewhere()
    compiling.watch(session.note_compiling)
    _exit_on_signals(app, loop)
    loop.run_until_complete(app.run_async())
    _wind_up(app.session)
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(app.return_code or 0)  # without waiting for threads, which may be solving
