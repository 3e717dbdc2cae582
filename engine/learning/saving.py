"""Agents as .npz files: a JSON header and plain arrays, so that reading one runs no code."""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.common.archives import array_in, unpacked
from engine.common.errors import InputError
from engine.common.parsing import read_bytes
from engine.game.episode import Records
from engine.learning.settings import Settings

FORMAT, VERSION = "blackjack-tui agent", 1
MAX_UNPACKED_BYTES = 100_000_000  # the largest environment's agent takes 80 MB
FAULTS = (ValueError, LookupError, TypeError, AttributeError, OverflowError)  # of a damaged agent
_KEPT = ("value", "visits", "weight", "scatter", "squared_shares")  # of an entry


class Saved(NamedTuple):
    """All that an agent needs to go on as if it had never stopped."""

    facts: dict[str, Any]  # for JSON
    arrays: dict[str, NDArray[Any]]

    def plus(self, facts: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> "Saved":
        return Saved(
            self.facts | dict(facts),
            self.arrays | {name: each.copy() for name, each in arrays.items()},
        )

    @property
    def settings(self) -> Settings:
        return Settings.from_facts(self.facts["settings"])

    def count(self, name: str) -> int:
        value = self.facts[name]
        require(type(value) is int and 0 <= value < 2**62)
        return int(value)

    @property
    def seconds(self) -> float:
        seconds = float(self.facts["seconds"])
        require(0 <= seconds < np.inf)
        return seconds

    def array(self, name: str, like: NDArray[Any]) -> NDArray[Any]:
        array = self.arrays[name]
        require((array.shape, array.dtype) == (like.shape, like.dtype) and np.isfinite(array).all())
        return array

    def fill(self, entries: Records) -> None:
        for field in _KEPT:
            entries[field] = self.array(field, entries[field])


def arrays_of(entries: Records) -> dict[str, NDArray[Any]]:
    return {field: entries[field] for field in _KEPT}


def require(sound: object) -> None:
    """Compiled code trusts its arrays, so nothing unchecked may reach it."""
    if not sound:
        raise ValueError("not what an agent holds")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """For making sense of what was read from that file."""
    try:
        yield
    except FAULTS as error:
        cause = f": {error}" if isinstance(error, InputError) else ""
        raise InputError(f"{path} is damaged, and its agent cannot be used{cause}") from None


def _checksum(saved: Saved) -> str:
    """The archive's own are made afresh by whatever edits it. An edit may leave every number
    possible, and only this shows that they are no longer what was learned."""
    digest = hashlib.sha256(json.dumps(saved.facts).encode())
    for name, array in sorted(saved.arrays.items()):
        for field in array.dtype.names or [None]:  # the gaps between fields may hold anything
            part = array if field is None else array[field]
            digest.update(f"{name} {part.shape} {part.dtype.str}".encode() + part.tobytes())
    return digest.hexdigest()


def saved_bytes(saved: Saved) -> bytes:
    stamp = {"format": FORMAT, "version": VERSION, "checksum": _checksum(saved)}
    header, content = json.dumps(stamp | saved.facts), io.BytesIO()
    arrays: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8), **saved.arrays}
    np.savez_compressed(content, **arrays)
    return content.getvalue()


def _arrays_in(content: bytes) -> dict[str, NDArray[Any]]:
    """Empty for a file that is something else."""
    parts = unpacked(io.BytesIO(content), MAX_UNPACKED_BYTES) if content[:2] == b"PK" else {}
    if "header.npy" not in parts:
        return {}
    return {name.removesuffix(".npy"): array_in(parts.pop(name)) for name in list(parts)}


def read_saved(path: Path) -> Saved:
    content = read_bytes(path, MAX_UNPACKED_BYTES)
    try:
        arrays = _arrays_in(content)
        header = json.loads(arrays.pop("header").tobytes()) if arrays else None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except Exception:  # zipfile, zlib and numpy have a dozen ways to say so
        raise InputError(f"{path} is damaged, and its agent cannot be used") from None
    if not (arrays and isinstance(header, dict) and header.pop("format", None) == FORMAT):
        raise InputError(f"{path} is not an agent saved by blackjack-tui with --out FILE.npz")
    if header.pop("version", None) != VERSION:
        raise InputError(f"{path} was saved by a newer version of blackjack-tui; upgrade to use it")
    checksum, saved = header.pop("checksum", None), Saved(header, arrays)
    if checksum is not None and checksum != _checksum(saved):  # the first files had none
        raise InputError(f"{path} is damaged, or was edited after it was saved, and cannot be used")
    return saved
