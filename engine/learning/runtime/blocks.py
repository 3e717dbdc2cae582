"""Long runs in numbered blocks, on several threads.

A block takes its shoe and its random stream from its number alone, so threads change nothing but
the time.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

Played = TypeVar("Played")

BLOCK = 250_000  # rounds
_AHEAD = 3  # blocks for each thread: none is left idle, and memory stays flat


class Crew(Generic[Played]):
    """Threads that play blocks ahead, and hand them over in order.

    The caller's thread is one of them: it plays a later block rather than wait for the first.
    """

    def __init__(self, threads: int) -> None:
        self._others = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._room = _AHEAD * threads if self._others else 1
        self._waiting: deque[Iterator[Callable[[], Played]]] = deque()
        self._ahead: deque[tuple[Callable[[], Played], Future[Played]]] = deque()

    def __bool__(self) -> bool:
        return bool(self._ahead)

    def add(self, play: Callable[[int], Played], blocks: Iterable[int]) -> None:
        self._waiting.append(partial(play, block) for block in blocks)
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and len(self._ahead) < self._room:
            if play := next(self._waiting[0], None):
                self._ahead.append((play, self._others.submit(play) if self._others else Future()))
            else:
                self._waiting.popleft()

    def first(self) -> Played:
        """What the first block gave. It stays the first until it is dropped."""
        for place, (play, coming) in enumerate(tuple(self._ahead)):
            if coming.cancel():  # no thread had begun it
                played = Future[Played]()
                played.set_result(play())
                self._ahead[place] = play, played
            if self._ahead[0][1].done():
                break
        return self._ahead[0][1].result()

    def drop_first(self) -> None:
        self._ahead.popleft()
        self._hand_out()

    def dismiss(self) -> None:
        """Waits for the blocks that have been begun."""
        if self._others:
            self._others.shutdown(cancel_futures=True)


def in_order(
    play: Callable[[int], Played], blocks: Iterable[int], threads: int
) -> Iterator[Played]:
    """What `play` returns for each block. There may be no end to them: leave when satisfied."""
    crew = Crew[Played](threads)
    try:
        crew.add(play, blocks)
        while crew:
            yield crew.first()
            crew.drop_first()
    finally:
        crew.dismiss()


def in_blocks(play: Callable[[int, int], Played], rounds: int, threads: int) -> Iterator[Played]:
    """What `play(block, its rounds)` returns, for so many rounds in all."""
    blocks = range(-(-rounds // BLOCK))
    return in_order(lambda block: play(block, min(BLOCK, rounds - block * BLOCK)), blocks, threads)
