"""What is compiled, and how often."""

import errno

import numba
import numpy as np
import pytest
from numba.core.codegen import JITCodeLibrary
from numba.extending import register_jitable

from engine.game.house import house_of
from engine.game.rules import PRESETS
from engine.game.shoe import swap
from engine.learning.runtime import compiled, compiler_process, machine_code
from tests.learners import eventually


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


def test_types_are_worked_out_once_and_never_mixed_up(monkeypatch):
    def examples():
        grid = np.zeros((4, 4))
        arrays = grid, grid.T, grid[::2], grid[0], grid.astype(int), np.frombuffer(bytes(8))
        house = house_of(PRESETS["textbook"])
        houses = house, tuple(house), house._replace(cut_card=house.cut_card + 1)
        return [(each,) for each in (*arrays, *houses, 1, 1.0, True)]

    monkeypatch.setattr(compiled, "_by_outline", {})
    monkeypatch.setattr(compiled, "_fetch", machine_code.order_for)
    orders = [compiled.compiled(doubled, *each) for each in examples()]
    assert len(set(orders)) == len(orders)
    for order, example in zip(orders, examples(), strict=True):
        assert compiled.compiled(doubled, *example) is order


@pytest.fixture
def swapped(tmp_path, monkeypatch):
    """Swaps two cards as a new process would, and says whether that took a compile."""

    def run(kind):
        cards, compiles = np.array([1, 300], int).astype(kind), []
        wanted = cards[::-1].tolist()
        with monkeypatch.context() as patch:
            patch.setattr(compiled, "_by_outline", {})
            patch.setattr(compiled, "_by_order", {})
            patch.setattr(machine_code, "pack", lambda order: compiles.append(pack(order)))
            compiled.compiled(swap, cards, 0, 0)(cards, 0, 1)
        assert cards.tolist() == wanted
        return bool(compiles)

    pack = machine_code.pack
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    return run


def test_a_failed_crossed_or_damaged_write_harms_no_later_run(swapped, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full)
        assert swapped(np.uint8)
    assert swapped(np.uint8) and swapped(np.int64)
    assert not swapped(np.uint8) and not swapped(np.int64)

    one, other = tmp_path.rglob("*.nbc")
    one.write_bytes(other.read_bytes())
    assert swapped(np.uint8) != swapped(np.int64)

    for path in (one, other):
        damaged = bytearray(path.read_bytes())
        damaged[500] ^= 1
        path.write_bytes(damaged)
    assert swapped(np.uint8) and not swapped(np.uint8)


@pytest.fixture
def elsewhere(monkeypatch):
    monkeypatch.setattr(compiled, "_elsewhere", compiler_process.CompilerProcess())
    monkeypatch.setattr(compiler_process, "_LINGER_SECONDS", 0)


def test_another_process_compiles_with_no_folder_to_write_to(swapped, elsewhere, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")  # and none is
    started, start = [], compiler_process.start_module

    def watched(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(compiler_process, "start_module", watched)
    assert not swapped(np.int16)
    [process] = started
    eventually(lambda: process.returncode is not None)


def test_if_no_other_process_will_it_compiles_here(swapped, elsewhere, monkeypatch):
    monkeypatch.setattr("sys.executable", "no-such-python")
    assert swapped(np.uint8)
