"""Signs that a table's third axis is not the usable ace, or counts the other way.

None is shown by a table in the right layout merely because it has learned little.
"""

import numpy as np
from numpy.typing import NDArray

from engine.charts.answers import MOVES, has_moves, numbers_of
from engine.charts.lookups import Lookup
from engine.charts.observations import FORM, SIZES
from engine.common.errors import InputError
from engine.common.parsing import MAX_NUMBER
from engine.game.holdings import Floats
from engine.game.moves import HIT, STAND

Flags = NDArray[np.bool_]

ENOUGH = 10  # states, before a pattern among them means anything
_HARD, _SOFT = 0, 1
_LOW, _HIGH = np.s_[4:12, 1:], np.s_[12:22, 1:]  # no hand under 12 is soft
_WEAK, _STRONG = np.s_[13:17, 2:7], np.s_[12:17, [1, 7, 8, 9, 10]]  # stiff hands, by the dealer
_FEW = 5  # different numbers: such a table is a rule written out, and not something learned


def _grid(lookup: Lookup) -> Floats:
    """By total, dealer's card, ace, and stand or hit. A lone entry is filed under hit."""
    grid = np.full((*SIZES, 2), np.nan)
    for key, entry in lookup.items():
        if any(key[3:]):  # a pair, or a later stage of the hand
            continue
        place = tuple(map(int, key[:3]))
        if has_moves(entry):
            numbers = numbers_of(entry, key)
            grid[place] = numbers.get(STAND, np.nan), numbers.get(HIT, np.nan)
        elif isinstance(entry, str):
            grid[place][HIT] = MOVES.get(entry, entry == "h") == HIT
        elif isinstance(entry, int | float) and abs(entry) < MAX_NUMBER:
            grid[place][HIT] = entry
    return grid


def _mostly(holds: Flags, of: Flags, share: float = 0.9) -> bool:
    return bool(holds.sum() >= max(ENOUGH, share * of.sum()))


def _is_set(numbers: Floats) -> Flags:
    return np.asarray(np.nan_to_num(numbers) != 0)


def _is_the_move(lone: Floats) -> bool:
    """Q by (total, dealer's card, move) has V's shape, but on 20 one move wins and one loses."""
    hard, soft = np.nansum(lone[20], axis=0)
    if len(np.unique(lone[_LOW][..., _SOFT])) > 1 and hard * soft < 0:
        return True
    high = lone[_HIGH]  # and chances have a policy's shape, but add up to 1
    return bool(np.allclose(high.sum(axis=2), 1, atol=0.002) and np.ptp(high[..., _HARD]))


def _is_after_the_move(grid: Floats) -> bool:
    high = grid[_HIGH]
    hard, soft = high[..., _HARD, :], high[..., _SOFT, :]
    across_aces, across_moves = (np.isclose(high.sum(axis=each), 1, atol=0.002) for each in (2, 3))
    if _mostly(across_aces, np.asarray(_is_set(high).any(axis=2)), 1) and not across_moves.all():
        return True
    # A rule that tells the aces apart where it does not tell the moves apart. Under 0, a learner
    # may just have lost with both moves.
    undecided = (high[..., STAND] == high[..., HIT]).all(axis=2)
    by_ace = undecided & (hard[..., HIT] != soft[..., HIT]) & (hard[..., HIT] >= 0)
    if len(np.unique(high)) <= _FEW and by_ace.sum() >= 2 * ENOUGH:
        return True
    # Values by which hard 20 and 21 win by hitting, and soft ones lose by standing.
    hit, stand = grid[20:22, 1:, _HARD, HIT], grid[20:22, 1:, _SOFT, STAND]
    return _mostly(hit > 0, _is_set(hit)) and _mostly(stand < 0, _is_set(stand))


def _plays_backwards(grid: Floats, hits: Flags) -> bool:
    """A soft hand cannot bust, so it is hit wherever the hard one is, and in more places."""
    known = np.asarray(~np.isnan(grid).all(axis=3))
    hard, soft = hits[..., _HARD], hits[..., _SOFT]
    differs = (known.all(axis=2) & (hard != soft))[_HIGH]
    backwards = differs & hard[_HIGH]
    if 2 * backwards.sum() < differs.sum():
        return False
    told = _is_set(grid).any(axis=3) & (grid[..., STAND] != grid[..., HIT])
    for marks in (hits[_LOW], told[_LOW]):
        if marks[..., _SOFT].sum() >= ENOUGH and not marks[..., _HARD].any():
            return True
    # A soft hand that was never met stands, so a young learner can look backwards too. But it will
    # not hit nearly every stiff hand against a weak card, nor play soft hands well as hard ones.
    if _mostly(backwards, differs, 0.85) and _mostly(hard[_WEAK], known[_WEAK][..., _HARD], 0.85):
        return True
    as_hard = hits[_STRONG].sum(axis=(0, 1)) - hits[_WEAK].sum(axis=(0, 1))
    as_hard -= hits[17:20].sum(axis=(0, 1))
    return bool(as_hard[_SOFT] >= max(7, as_hard[_HARD] + ENOUGH))


def _values_backwards(grid: Floats, lone: bool) -> bool:
    """Hitting a soft hand is worth more than hitting the hard one."""
    hard, soft = np.moveaxis(grid[12:20, 1:, :, HIT], 2, 0)
    numbers, times = np.unique(soft, return_counts=True)
    untouched = soft == numbers[times.argmax()]  # perhaps what every value began as
    valued = _is_set(hard) & _is_set(soft) & (hard != soft) & ~untouched
    # Values that began too low have risen further in hard hands, which are met more often. But
    # then a hit on hard 21 is still the worst move there is, and V of 20 differs with the ace.
    lead = np.nan_to_num(grid[20 if lone else 21, 1:, :, HIT]).mean(axis=0) @ [1, -1]
    if lead > 0.25 if lone else lead <= 0:
        return False
    return valued.sum() >= 2 * ENOUGH and _mostly(valued & (hard > soft), valued, 0.8)


def numbers_its_ace(lookup: Lookup) -> bool:
    """An ace given as True or False, or in words, is never doubted."""
    return not all(isinstance(key[2], bool) for key in lookup)


def check_ace_axis(lookup: Lookup) -> None:
    if not numbers_its_ace(lookup):
        return
    grid = _grid(lookup)
    lone = bool(np.isnan(grid[..., STAND]).all())
    hits = grid[..., HIT] == HIT if lone else grid[..., HIT] > grid[..., STAND]
    if lone and _is_the_move(grid[..., HIT]):
        sign = "it is by (total, dealer's card, move), with no usable ace"
    elif not lone and _is_after_the_move(grid):
        sign = "the move comes before the usable ace"
    elif hits[20:22, 1:].mean() > 0.75:  # its moves are the wrong way round, which turns every sign
        return
    elif _plays_backwards(grid, hits) or _values_backwards(grid, lone):
        sign = "0 stands for a usable ace, since its hard hands are like soft ones"
    else:
        return
    raise InputError(
        f"it seems from the table that {sign}; index it by {FORM}, and then by move. If it is "
        "as you meant, give it as a dict or a CSV whose usable ace is True or False"
    )
