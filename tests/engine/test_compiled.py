"""What is compiled, and how often."""

import numba
from numba.core.codegen import JITCodeLibrary
from numba.extending import register_jitable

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
