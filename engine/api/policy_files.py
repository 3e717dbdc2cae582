"""A policy from a file. Files are data: nothing in one is ever run or unpickled."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from engine.api.results.views import cell_at
from engine.charts.cells import Cells, read_cells
from engine.charts.chart import open_cells_of
from engine.charts.conventions import read_array, read_columns, read_mapping
from engine.charts.files import chart_from
from engine.charts.reading import Reading
from engine.charts.table_rows import table_in
from engine.common.archives import PickledError, array_in, unpacked
from engine.common.errors import InputError, quote
from engine.common.parsing import read_bytes, read_json
from engine.game.moves import PLAYS
from engine.game.rules import Rules
from engine.learning.saving import blaming, read_saved
from engine.learning.verdicts import Certainty

MAX_ARRAY_BYTES = 10_000_000
_INSTEAD = (
    "Save it with numpy.save as an array of shape (32, 11, 2, 2), or as JSON: "
    "json.dump({str(s): [float(x) for x in q] for s, q in Q.items()}, file)"
)


def _noting(reading: Reading, note: str) -> Reading:
    return replace(reading, notes=[note, *reading.notes])


def _one_of(named: dict[str, Any]) -> str:
    """Which of a file's parts is its table."""
    for wanted in ("q", "q_values", "q_table", "policy", "pi", "v", "values"):
        if found := [name for name in named if name.lower() == wanted]:
            return found[0]
    if len(named) == 1:
        return next(iter(named))
    raise InputError(f"it holds {quote(', '.join(named))}; name the table Q, policy or V")


def _from_agent(path: Path, rules: Rules) -> Reading:
    from engine.learning.runtime.agents import recalled
    from engine.learning.runtime.control import Control

    saved = read_saved(path)
    if saved.facts.get("kind") == "environment":
        raise InputError(
            f"{path} learned in an environment; use --resume with --out to save what it learned"
        )
    with blaming(path):
        agent = recalled(saved)
    learned, own = agent.snapshot(), agent.settings.rules
    notes = [
        f"Read as a saved {agent.method.name} agent: {agent.episodes:,} episodes of {own.name}."
    ]
    if not isinstance(agent, Control):
        return Reading(None, notes, values=learned.values)
    if rules.splits and not own.splits:
        raise InputError(f"{path} learned {own.name}, and so knows nothing of pairs")
    control = agent.snapshot()
    lacking = [c for c in open_cells_of(own) if control.certainty[c] == Certainty.UNVISITED]
    notes += [f"It never visited {len(lacking)} cells, which stand."] * bool(lacking)
    return Reading(control.chart, notes, lacking, control.values[:, :PLAYS])


def _from_numpy(content: bytes, rules: Rules) -> Reading:
    name = ""
    try:
        if content.startswith(b"PK"):
            parts = unpacked(io.BytesIO(content), MAX_ARRAY_BYTES)
            parts = {name.removesuffix(".npy"): part for name, part in parts.items()}
            content = parts[name := _one_of(parts)]
        if not content.startswith(b"\x93NUMPY"):
            raise InputError(f"it was not written by numpy.save. {_INSTEAD}")
        array = array_in(content)
    except InputError:
        raise
    except PickledError:
        cause = "it holds Python objects, which are never unpickled"
        raise InputError(f"{cause}. {_INSTEAD}") from None
    except Exception:  # zipfile, zlib and numpy have a dozen ways to say so
        raise InputError("it is damaged") from None
    return _noting(
        read_array(array, rules), f"Took the array {name + ' ' * bool(name)}of shape {array.shape}."
    )


def _from_results(states: list[Any], rules: Rules) -> Reading:
    """What our own commands save: an environment's policy, or a chart's cells."""
    try:
        if "observation" in states[0]:
            moves = {tuple(row["observation"]): row["action"] for row in states}
            return read_mapping(moves, rules)
        rows = [[row["hand"], row["dealer"], row["code"] or "s"] for row in states]
        lines = [["hand", "dealer", "action"], *([text.lower() for text in row] for row in rows)]
        lacking = [cell_at(row) for row in states if row["code"] is None]
    except (LookupError, TypeError, AttributeError):
        raise InputError("its states are not those that train or solve saves") from None
    notes = ["Read as the results of train or solve."]
    notes += [f"It never visited {len(lacking)} cells, which stand."] * bool(lacking)
    return Reading(chart_from(Cells(lines, "JSON"), rules).chart, notes, lacking)


def _from_json(data: Any, rules: Rules) -> Reading:
    if isinstance(data, list):
        try:
            return read_array(np.array(data, float), rules)
        except (TypeError, ValueError, OverflowError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"its lists are not an array of numbers. {_INSTEAD}") from None
    if not isinstance(data, dict) or not data:
        raise InputError(f"it holds no table. {_INSTEAD}")
    if isinstance(data.get("states"), list):
        return _from_results(data["states"], rules)
    if any(key.lower().startswith(("hard", "soft", "pair")) for key in data):
        raise InputError(
            "it is a chart by hand and dealer's card, and JSON is read only by observation; "
            "save it as CSV, with the header hand,2,3,4,5,6,7,8,9,10,A"
        )
    if not any(character.isdigit() for key in data for character in key):
        name = _one_of(data)
        return _noting(_from_json(data[name], rules), f"Took its part {quote(name)}.")
    return read_mapping(data, rules)


def _from_cells(cells: Cells, rules: Rules) -> Reading:
    if (table := table_in(cells)) is not None:
        reading = read_columns(table, rules)
        return _noting(reading, f"Took a row for each observation, from {cells.form}.")
    chart, notes = chart_from(cells, rules)
    return Reading(chart, [f"{note[0].upper()}{note[1:].rstrip('.')}." for note in notes])


def _is_agent(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "header.npy" in archive.namelist()
    except Exception:  # reading it as arrays will say what is wrong
        return False


def _from_file(path: Path) -> Callable[[Rules], Reading]:
    """Errors in reading it name the file already; those in making sense of it do not."""
    if path.suffix.lower() in (".npy", ".npz"):
        return partial(_from_numpy, read_bytes(path, MAX_ARRAY_BYTES))
    if path.suffix.lower() == ".json":
        return partial(_from_json, read_json(path))
    return partial(_from_cells, read_cells(path))


def read_policy_file(path: Path, rules: Rules) -> Reading:
    if path.suffix.lower() == ".npz" and _is_agent(path):
        return _from_agent(path, rules)
    understand = _from_file(path)
    try:
        return understand(rules)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
