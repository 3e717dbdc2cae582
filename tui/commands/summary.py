"""The opening lines of a report on a learning run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tui.drawing.numbers import counted, value_text

if TYPE_CHECKING:
    from engine.api.results.learned import Learned


def print_summary(what: str, result: Learned[Any], epsilon: float | str | None = None) -> None:
    print(f"{what} on {result.env or result.rules}")
    alpha = f", α {result.alpha:g}" if result.alpha else ""
    exploring = "" if epsilon is None else f", ε {epsilon}"
    took = f"{counted(result.episodes, 'episode')} in {result.seconds:.2f} s"
    print(f"{took}, γ {result.gamma:g}{alpha}{exploring}, seed {result.seed}")
    if result.env:
        print(f"Mean return {value_text(result.mean_return)}; {result.truncated:,} were cut short")
