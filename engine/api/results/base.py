"""What every result has."""

from dataclasses import dataclass, field, fields
from typing import Any

from engine.api.results.display import result_html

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

    def _repr_html_(self) -> str:
        return result_html(type(self).__name__, self.as_dict())
