"""Numbered blocks on threads."""

import threading
from itertools import count, islice

import pytest

from engine.learning.runtime.blocks import BLOCK, in_blocks, in_order


def test_results_come_in_order_though_a_later_block_ends_first():
    second_done = threading.Event()

    def play(block, rounds):
        assert block or second_done.wait(30)
        second_done.set()
        return block, rounds

    assert list(in_blocks(play, 2 * BLOCK + 7, 2)) == [(0, BLOCK), (1, BLOCK), (2, 7)]


def test_an_endless_run_stops_when_it_is_left():
    played = []
    assert len(list(islice(in_order(played.append, count(5), 2), 20))) == 20
    assert min(played) == 5 and len(played) < 30


def test_a_fault_in_a_block_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_order(lambda block: 1 / block, range(-9, 9), 2))


def test_the_caller_is_one_of_the_threads():
    together = threading.Barrier(3)

    def play(block):
        together.wait(30)
        return threading.get_ident()

    threads = set(in_order(play, range(3), 3))
    assert len(threads) == 3 and threading.get_ident() in threads
