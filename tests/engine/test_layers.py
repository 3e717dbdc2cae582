"""Who may import whom. Imports inside functions and under TYPE_CHECKING count too."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# From the top. A part imports only from the layers below it, and never from one beside it.
LAYERS = [
    "tui.cli",
    "tui.arguments",
    "tui.commands",
    "tui.launch",
    "tui.app",
    "tui.screens tui.screenshots",
    "tui.exports",
    "tui.background tui.saving_notices",
    "tui.session tui.widgets tui.config tui.themes tui.notices tui.garbage",
    "tui.drawing tui.keys tui.key_names",
    "engine",  # its __init__, which names the Python API
    "engine.api",
    "engine.gym engine.figures engine.lessons",
    "engine.play",
    "engine.live",
    "engine.storage",
    "engine.analysis",
    "engine.learning engine.solver",
    "engine.charts",
    "engine.game",
    "engine.common",
]
DEPTHS = {part: depth for depth, layer in enumerate(LAYERS) for part in layer.split()}


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


PATHS = {name_of(path): path for top in ("engine", "tui") for path in (ROOT / top).rglob("*.py")}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                module = f"{node.module}.{alias.name}"
                yield module if module in PATHS else node.module


IMPORTS = {name: set(imports_of(path)) for name, path in PATHS.items()}
OURS = [(name, other) for name in PATHS for other in sorted(IMPORTS[name]) if other in PATHS]


def part_of(module, levels=2):
    return ".".join(module.split(".")[:levels])


def test_every_part_has_a_layer():
    assert set(map(part_of, PATHS)) - DEPTHS.keys() == {"tui"}


def test_a_part_imports_only_from_below():
    upward = [
        f"{name} imports {other}"
        for name, other in OURS
        if part_of(name) != part_of(other) and DEPTHS[part_of(name)] >= DEPTHS[part_of(other)]
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter(IMPORTS).prepare()  # its CycleError lists them


def test_no_learner_can_reach_a_named_count():
    reached = {name for name in PATHS if name.startswith("engine.learning")}
    while more := {other for name, other in OURS if name in reached} - reached:
        reached |= more
    named = {"engine.charts.named_systems", "engine.charts.system_files"}
    assert named <= PATHS.keys() and not named & reached


def test_no_tab_imports_another():
    tabs = {name_of(path) for path in ROOT.glob("tui/screens/*/__init__.py")}
    crossing = [
        f"{name} imports {other}"
        for name, other in OURS
        if part_of(name, 3) != part_of(other, 3) and {part_of(name, 3), part_of(other, 3)} <= tabs
    ]
    assert tabs and crossing == []


def test_screens_and_widgets_leave_storage_to_the_session():
    """They may name its plain records, but all that reads or writes needs one of these."""
    access = re.compile(r"\b(Database|History|Drills|sqlite3)\b|session\.(database|history)\b")
    views = [path for name, path in PATHS.items() if re.match(r"tui\.(screens|widgets)", name)]
    assert [path for path in views if access.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("libraries", "home"),
    [
        ("textual rich", "tui."),
        ("numba", "engine.learning.runtime.machine_code"),
        ("matplotlib mpl_toolkits", "engine.figures."),
        ("plotext", "tui.drawing.plot"),
        ("sqlite3", "engine.storage."),
    ],
)
def test_a_library_stays_in_its_place(libraries, home):
    users = [
        name
        for name, others in IMPORTS.items()
        if any(part_of(other, 1) in libraries.split() for other in others)
    ]
    assert users and [name for name in users if not name.startswith(home)] == []
