"""Count systems by name, from typed tags, and as TOML files. No learner may import this."""

import json
import re
import shlex
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from engine.charts.named_systems import NAMED_TAGS, USUAL_SYSTEM, name_of
from engine.charts.system_parts import parse_bets, parse_index, parse_tags
from engine.charts.systems import Index, System
from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import read_toml
from engine.game.cards import VALUES, value_name
from engine.game.moves import MOVE_NAMES

SystemSource = System | str | Path | Iterable[float] | Mapping[str, float]

VERSION = 1
MAX_INDICES, MAX_NAME = 2_000, 60
_KEYS = ("version", "name", "tags", "bets", "indices")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_TYPED_TAGS = re.compile(r"\s*[\[(]?\s*[-+−–]?\.?\d")


def _indices(rows: object) -> tuple[Index, ...]:
    if not isinstance(rows, list) or len(rows) > MAX_INDICES:
        raise InputError(f"indices must be a list of up to {MAX_INDICES:,} tables")
    indices: dict[tuple[int, int, int], Index] = {}
    for number, row in enumerate(rows, 1):
        try:
            index = parse_index(row)
            if indices.setdefault(index.choice, index) is not index:
                raise InputError(f"{' v '.join(index.place)} already has one for those moves")
        except InputError as error:
            raise InputError(f"entry {number} of the indices: {error}") from None
    return tuple(indices.values())


def _system_in(table: Mapping[str, object], file_name: str) -> System:
    keys = {key.strip().lower(): value for key, value in table.items()}
    if len(keys) < len(table):
        raise InputError("a key is given twice, in different spellings")
    if str(keys.get("version", VERSION)) != str(VERSION):
        raise InputError(f"it is of version {quote(keys['version'])}, and only {VERSION} is known")
    if strange := [key for key in keys if key not in _KEYS]:
        raise unknown("key", strange[0], _KEYS)
    if "tags" not in keys:
        raise InputError("it has no tags, such as tags = [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]")
    name = keys.get("name", "")
    if not (isinstance(name, str) and not _CONTROL.search(name) and len(name) <= MAX_NAME):
        raise InputError(f"name must be one line of up to {MAX_NAME} characters, not {quote(name)}")
    return System(
        name.strip() or _CONTROL.sub("", file_name)[:MAX_NAME],
        parse_tags(keys["tags"]),
        _indices(keys["indices"]) if "indices" in keys else None,
        parse_bets(keys["bets"]) if "bets" in keys else None,
    )


def _read_file(path: Path) -> System:
    if path.suffix.lower() == ".npz":
        raise InputError(
            f"{path} is a saved agent, and a system is a .toml file; for a counting agent's, run "
            f"train --resume {shlex.quote(str(path))} --out system.toml"
        )
    table = read_toml(path)
    try:
        return _system_in(table, path.stem)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def system_from_text(text: str) -> System:
    """The reverse of `system_text`."""
    return _system_in(tomllib.loads(text), "custom")


def _spelling(name: str) -> str:
    """The same for hi-opt-2, HiOpt2 and Hi-Opt II."""
    letters = re.sub(r"[-_ ]", "", name.lower())
    return re.sub("i$", "1", re.sub("ii$", "2", letters))


def load_system(source: SystemSource = USUAL_SYSTEM) -> System:
    """A name, a TOML file, or ten tags: typed, in a sequence, or by card."""
    if isinstance(source, System):
        bets = None if source.bets is None else parse_bets(source.bets)
        return replace(source, tags=parse_tags(source.tags), bets=bets)
    if isinstance(source, PathLike):
        return _read_file(Path(source))
    if isinstance(source, str):
        for name, tags in NAMED_TAGS.items():
            if _spelling(source) == _spelling(name):
                return System(name, tags)
        if re.search(r"\.[a-zA-Z]+$", source):
            return _read_file(Path(source))
        if not _TYPED_TAGS.match(source):
            if re.search(r"[./\\]", source):
                return _read_file(Path(source))
            raise unknown("system", source, [*NAMED_TAGS, "ten tags", "a .toml file"])
    tags = parse_tags(source)
    return System(name_of(tags) or "custom", tags)


def _index_lines(indices: Iterable[Index]) -> list[str]:
    rows = [
        [
            f'hand = "{index.place[0]}",',
            f'dealer = "{index.place[1]}",',
            f"index = {float(index.count)},",
            f'above = "{MOVE_NAMES[index.above]}",',
            f'below = "{MOVE_NAMES[index.below]}",',
            f"gain = {index.gain:.7f}",
        ]
        for index in indices
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [f"  {{ {' '.join(map(str.ljust, row, widths))} }}," for row in rows]


def system_text(system: System) -> str:
    tags = [f"{tag:zg}" for tag in system.tags]
    width = max(2, *map(len, tags))
    lines = [
        "# A count system for blackjack-tui: give this file to --system.",
        f"version = {VERSION}",
        f"name = {json.dumps(system.name, ensure_ascii=False)}",
        "",
        "#       " + "  ".join(value_name(card).rjust(width) for card in VALUES),
        f"tags = [{', '.join(tag.rjust(width) for tag in tags)}]",
    ]
    if system.bets is not None:
        lines += ["", "# Units at a true count of 0 or less, 1, 2 and so on. 0 sits out."]
        lines += [f"bets = [{', '.join(f'{bet:.15g}' for bet in system.bets)}]"]
    if system.indices is not None:
        lines += [
            "",
            "# Play `above` from the index up, and `below` under it. Best first.",
        ]
        lines += ["indices = [", *_index_lines(system.indices), "]"]
    return "\n".join(lines) + "\n"
