"""Moves are small integers, and a set of legal moves is a bit mask of them."""

from engine.common.errors import unknown
from engine.common.parsing import split_list

STAND, HIT, DOUBLE, SPLIT, SURRENDER, DECLINE, INSURE = range(7)
MOVE_NAMES = ("stand", "hit", "double", "split", "surrender", "decline", "insure")
NO_MOVE = -1
PLAYS = SURRENDER + 1  # the moves that play a hand, which leaves out insurance

HIT_OR_STAND = 1 << STAND | 1 << HIT
INSURANCE_ANSWERS = 1 << DECLINE | 1 << INSURE


def allows(legal: int, move: int) -> bool:
    return legal >> move & 1 == 1


def moves_in(legal: int) -> list[int]:
    return [move for move in range(len(MOVE_NAMES)) if allows(legal, move)]


def parse_move(word: str) -> int:
    if word.lower() == "stick":  # the book's word
        return STAND
    if word.lower() not in MOVE_NAMES:
        raise unknown("move", word, MOVE_NAMES)
    return MOVE_NAMES.index(word.lower())


def parse_moves(text: str) -> tuple[int, ...]:
    return tuple(parse_move(word) for word in split_list(text))
