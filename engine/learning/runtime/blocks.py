"""Long runs in numbered blocks, on several threads.

A block takes its shoe and its random stream from its number alone, so threads change nothing but
the time.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Played = TypeVar("Played")

BLOCK = 250_000  # rounds
_AHEAD = 3  # blocks for each thread: none is left idle, and memory stays flat


def in_order(
    play: Callable[[int], Played], blocks: Iterable[int], threads: int
) -> Iterator[Played]:
    """What `play` returns for each block. There may be no end to them: leave when satisfied."""
    if threads == 1:
        yield from map(play, blocks)
        return
    pool = ThreadPoolExecutor(threads)
    ahead: deque[Future[Played]] = deque()
    try:
        for block in blocks:
            ahead.append(pool.submit(play, block))
            if len(ahead) >= _AHEAD * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_blocks(play: Callable[[int, int], Played], rounds: int, threads: int) -> Iterator[Played]:
    """What `play(block, its rounds)` returns, for so many rounds in all."""
    blocks = range(-(-rounds // BLOCK))
    return in_order(lambda block: play(block, min(BLOCK, rounds - block * BLOCK)), blocks, threads)
