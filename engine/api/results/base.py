"""What every result has."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from engine.api.results.display import result_html
from engine.common.errors import InputError
from engine.common.writing import Content, json_text, write_file

Files = dict[str, Callable[[], Content]]  # by suffix, what makes that file

UNLISTED = {"json": False}  # the metadata of a field that the JSON leaves out


@dataclass(frozen=True, kw_only=True)
class Result:
    """What every result has. `rules` is None in an environment that is not Blackjack."""

    rules: str | None
    notes: list[str] = field(default_factory=list, repr=False)  # how a given policy was read

    def as_dict(self) -> dict[str, Any]:
        """Plain data: just what the command prints with `--json`."""
        return {
            each.metadata.get("key", each.name): getattr(self, each.name)
            for each in fields(self)
            if each.name not in ("chart", "agent") and each.metadata != UNLISTED
        }

    def files(self) -> Files:
        """What `save` and the command's `--out` can write."""
        return {".json": lambda: json_text(self.as_dict())}

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the kind of file that the name ends in, as the command's `--out` does."""
        files, suffix = self.files(), Path(path).suffix.lower()
        if suffix not in files:
            raise InputError(f"{path} must end in {' or '.join(files)}")
        write_file(Path(path), files[suffix](), overwrite=overwrite)

    def _repr_html_(self) -> str:
        return result_html(type(self).__name__, self.as_dict())
