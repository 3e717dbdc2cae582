"""The example notebook, with fewer episodes."""

import json
from pathlib import Path

NOTEBOOK = Path(__file__).parents[2] / "docs/homework.ipynb"


def test_the_homework_runs_and_stores_no_output():
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            assert cell["outputs"] == []
            exec("".join(cell["source"]), names)
            if "EPISODES" in names:
                names["EPISODES"] = 3000
    exact = names["exact"].V[20, 10, False]
    assert abs(names["V"][20, 10, False] - exact) < 0.2
    assert -0.25 < names["marks"].expected_return < names["marks"].optimal_return
    assert names["race"].episodes == 3000
