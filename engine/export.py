"""Writing results to files without ever replacing one by surprise."""

import csv
import io
import json
import math
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from engine.errors import InputError


def _json_ready(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_text(data: Mapping[str, object]) -> str:
    """Numbers that could not be estimated (NaN) become null."""
    return json.dumps(_json_ready(data)) + "\n"


def csv_text(rows: Iterable[Mapping[str, object]], columns: Iterable[str] | None = None) -> str:
    rows, text = list(rows), io.StringIO()
    writer = csv.DictWriter(text, list(columns or rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _json_ready(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Fail before the work, rather than after it."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not overwrite:
            raise InputError(f"{path} already exists; add --force to replace it")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_file(path: Path, text: str, *, overwrite: bool = False) -> None:
    try:
        with path.open("w" if overwrite else "x", encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_new_files(stem: str, texts: Mapping[str, str]) -> list[Path]:
    """Write one file for each suffix in the current folder, numbering the name until it is free."""
    for number in count(1):
        name = stem if number == 1 else f"{stem}-{number}"
        paths = [Path(name + suffix) for suffix in texts]
        if not any(path.exists() or path.is_symlink() for path in paths):
            break
    for path, text in zip(paths, texts.values(), strict=True):
        write_file(path, text)
    return [path.resolve() for path in paths]
