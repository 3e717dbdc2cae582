"""What is compiled, and how often."""

import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.extending import register_jitable

from engine.game.house import house_of
from engine.game.rules import PRESETS
from engine.learning.runtime import compiled


def doubled(number):
    return 2 * number


def quadrupled(number):
    return doubled(doubled(number))


def test_only_our_own_helpers_get_no_machine_code(tmp_path, monkeypatch):
    @register_jitable
    def users_helper(number):
        return number + 1

    def watched(library):
        emitted.append(library.name)
        emit(library)

    emitted, emit = [], JITCodeLibrary._finalize_specific
    monkeypatch.setattr(JITCodeLibrary, "_finalize_specific", watched)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    assert compiled.compiled(quadrupled, 0)(3) == 12
    assert numba.njit(lambda number: users_helper(doubled(number)))(3) == 7
    names = " ".join(emitted)
    assert "quadrupled" in names and "users_helper" in names and "doubled" not in names


def test_types_are_worked_out_once_and_never_mixed_up():
    def examples():
        grid = np.zeros((4, 4))
        arrays = grid, grid.T, grid[::2], grid[0], grid.astype(int), np.frombuffer(bytes(8))
        house = house_of(PRESETS["textbook"])
        houses = house, tuple(house), house._replace(cut_card=house.cut_card + 1)
        return [(each,) for each in (*arrays, *houses, 1, 1.0, True)]

    signatures = [compiled._signature(each) for each in examples()]
    assert len(set(signatures)) == len(signatures)
    for signature, example in zip(signatures, examples(), strict=True):
        assert compiled._signature(example) is signature
