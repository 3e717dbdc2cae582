import gc
import hashlib
import json
import os
import pickle
import shlex
from functools import cache

import pytest
from filelock import FileLock
from hypothesis import settings

from tui.cli import run

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS"):  # they change what is drawn
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared(tmp_path_factory, worker_id):
    """A folder that all the workers of this run see."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def compiled_once(shared):
    """A worker waits for a loop that another is compiling, and then finds it in the cache."""
    from engine.learning.runtime import machine_code

    compile_here = machine_code.compile_here

    def in_turn(order):
        with FileLock(shared / f"{machine_code._name(order)}.lock"):
            return machine_code.unpack(order, machine_code.kept(order)) or compile_here(order)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(machine_code, "compile_here", in_turn)
        yield


@pytest.fixture(scope="session", autouse=True)
def indices_solved_once(shared):
    """A count's exact indices take a second or two, and each worker would want the same ones."""
    from engine.analysis import counting

    solve = counting._cached_indices

    @cache
    def by_any_worker(rules, tags):
        path = shared / hashlib.sha256(repr((rules, tags)).encode()).hexdigest()
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                path.write_bytes(pickle.dumps(solve(rules, tags)))
            return pickle.loads(path.read_bytes())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_cached_indices", by_any_worker)
        yield


@pytest.fixture(scope="session", autouse=True)
def graphs_kept():
    """The product keeps one graph, to save memory. The tests keep coming back to a few rules."""
    from engine.solver.graph import fresh_graphs

    fresh_graphs.keep(12)


@pytest.fixture(autouse=True)
def seldom_collected():
    """The compiler makes millions of objects. Set for each test, because an app sets its own."""
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's saved data."""
    monkeypatch.setenv("BLACKJACK_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its output, JSON or one-line error."""
    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        assert run(shlex.split(line, comments=True)) == status
        output, errors = capsys.readouterr()
        if status:
            assert output == "" and errors.count("\n") == 1
            return errors
        return json.loads(output) if "--json" in line else output

    return call
