"""The file of saved tables, as plain text: each user's name for a table, and its `Rules.name`."""

import json
import os
import unicodedata
from collections.abc import Iterable, Mapping

from engine.common.errors import InputError
from engine.common.folders import tables_path
from engine.common.parsing import read_text

VERSION = 1


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def find_name(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that it is, apart from letter case and spacing."""
    wanted = tidy_name(name).casefold()
    return next((each for each in names if tidy_name(each).casefold() == wanted), None)


def read_tables() -> dict[str, str]:
    path = tables_path()
    if not os.path.lexists(path):
        return {}
    text = read_text(path)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        saved = None
    match saved:
        case {"version": int(version)} if version > VERSION:
            raise InputError(f"{path} was saved by a newer version of blackjack-tui")
        case {"version": int(), "tables": dict(tables)} if all(
            name.isprintable() and isinstance(rules, str) for name, rules in tables.items()
        ):
            return tables
    raise InputError(f"the saved tables in {path} are damaged; mend or delete that file")


def write_tables(tables: Mapping[str, str]) -> None:
    from engine.common.writing import write_file  # loading rules should not wait for it

    path = tables_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    text = json.dumps({"version": VERSION, "tables": tables}, indent=2, ensure_ascii=False)
    write_file(path, text + "\n", overwrite=True)
