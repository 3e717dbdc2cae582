"""How a result looks in Jupyter."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from engine.api.results.rows import AnyRow

_FIRST_ROWS = 10


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_text(each)}" for key, each in value.items())
    if isinstance(value, float):
        return f"{value:.4g}"
    return "" if value is None else str(value)


def _line(values: Iterable[object], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(_text(each))}</{tag}>" for each in values) + "</tr>"


def _table(title: str, rows: list[AnyRow]) -> str:
    columns = list(dict.fromkeys(key for row in rows[:_FIRST_ROWS] for key in row))
    lines = [_line(map(row.get, columns)) for row in rows[:_FIRST_ROWS]]
    count = f"the first {_FIRST_ROWS} of {len(rows):,}" if len(rows) > _FIRST_ROWS else len(rows)
    return f"<p>{title}: {count}</p><table>{_line(columns, 'th')}{''.join(lines)}</table>"


def result_html(name: str, fields: Mapping[str, Any]) -> str:
    """The single facts, and then the head of each list of rows."""
    facts, tables = [], []
    for key, value in fields.items():
        if not isinstance(value, list):
            facts += [_line([key, value])] * (value is not None)
        elif value and isinstance(value[0], Mapping):
            tables.append(_table(key, value))
        elif all(isinstance(each, str) for each in value):
            facts += [_line([key, each]) for each in value[:_FIRST_ROWS]]
    return f"<div><b>{name}</b><table>{''.join(facts)}</table>{''.join(tables)}</div>"
