"""Numbers, lists and small files as people type and save them."""

import json
import math
import re
import secrets
import tomllib
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

from engine.common.binary import binary_kind
from engine.common.errors import InputError, quote

MAX_EPISODES = 10**12
MAX_SEED = 2**63 - 1
MAX_FILE_BYTES = 1_000_000
MAX_NUMBER = 1e100  # in a file or a table, so that sums and squares cannot overflow
MAX_DEPTH = 20  # of lists and tables, one inside another

_COUNT = re.compile(r"(\d{1,3}(?:,\d{3}){1,6}|\d[\d_]{0,25})(\.\d{1,12})?(e\+?\d{1,2})?([kmb]?)")
# Each dot in a TOML key is another level, and tomllib's time grows with the square of them.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){100}""")
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def _decimal(value: object) -> Decimal | None:
    match = _COUNT.fullmatch(str(value).strip().lower())
    if not match:
        return None
    digits = re.sub("[,_]", "", match[1]) + (match[2] or "") + (match[3] or "")
    return Decimal(digits) * _SUFFIXES[match[4]]


def parse_amount(value: object, name: str, high: int = 10**12) -> float:
    """Read 2.5, $25, 10,000 or 10k."""
    text = f"{value:.12f}" if isinstance(value, float) else str(value).strip().lstrip("$£€")
    amount = _decimal(re.sub(r"^\.", "0.", text))
    if amount and amount <= high:
        return int(amount) if amount == int(amount) else float(amount)
    raise InputError(f"{name} must be a number above 0 and at most {high:,}, not {quote(value)}")


def parse_count(value: object, name: str, low: int = 1, high: int = MAX_EPISODES) -> int:
    """Read 500000, 500_000, 500,000, 5e5 or 500k."""
    count = _decimal(value)
    if count is not None and count == int(count) and low <= count <= high:
        return int(count)
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}")


def parse_share(value: object, name: str, *, allow_zero: bool = True) -> float:
    """Read a number from 0 to 1, such as ε or γ."""
    try:
        share = float(str(value))
    except ValueError:
        share = math.nan
    if 0 < share <= 1 or (share == 0 and allow_zero):
        return share
    span = "from 0 to 1" if allow_zero else "above 0 and at most 1"
    raise InputError(f"{name} must be a number {span}, not {quote(value)}")


def parse_seed(value: object | None) -> int:
    """The given seed, or a fresh one that is short enough to type again."""
    return secrets.randbelow(10**6) if value is None else parse_count(value, "seed", 0, MAX_SEED)


def split_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    # Past the limit a picture is still a picture, and that is the more useful thing to be told.
    if len(content) > limit:
        kind = binary_kind(path, content)
        named = f"{kind.name}, and " if kind else ""
        raise InputError(f"{path} is {named}larger than the limit of {limit:,} bytes")
    return content


def read_text(path: Path) -> str:
    """For TOML and JSON, whose standards ask for UTF-8."""
    content = read_bytes(path)
    if kind := binary_kind(path, content):
        raise InputError(f"{path} is {kind.name}, where a text file is needed")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it again as UTF-8") from None


def _parts_of(data: object) -> Iterable[object]:
    return data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()


def _read_nested(path: Path, form: str, parse: Callable[[str], Any]) -> Any:
    text = read_text(path)
    too_deep = InputError(f"{path} is nested deeper than the limit of {MAX_DEPTH} levels")
    if form == "TOML" and _DEEP_KEY.search(text):
        raise too_deep
    try:
        data = parse(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"{path} is not valid {form}: {error}") from None
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        level = [part for each in level for part in _parts_of(each)]
        if any(isinstance(each, int) and abs(each) > MAX_NUMBER for each in level):
            raise InputError(f"{path} has a whole number beyond the limit of {MAX_NUMBER:g}")
    if level:
        raise too_deep
    return data


def read_toml(path: Path) -> dict[str, Any]:
    return dict(_read_nested(path, "TOML", tomllib.loads))


def read_json(path: Path) -> Any:
    return _read_nested(path, "JSON", json.loads)
