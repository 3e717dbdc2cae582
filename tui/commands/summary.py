"""Lines that the reports of several commands share."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from tui.drawing.counting import signed_bar
from tui.drawing.numbers import aligned, counted, value_text

if TYPE_CHECKING:
    from engine.api.results.learned import Learned
    from engine.api.results.simulated import Simulated


def print_summary(what: str, result: Learned[Any], epsilon: float | str | None = None) -> None:
    print(f"{what} on {result.env or result.rules}")
    alpha = f", α {result.alpha:g}" if result.alpha else ""
    exploring = "" if epsilon is None else f", ε {epsilon}"
    took = f"{counted(result.episodes, 'episode')} in {result.seconds:.2f} s"
    print(f"{took}, γ {result.gamma:g}{alpha}{exploring}, seed {result.seed}")
    if result.env:
        print(f"Mean return {value_text(result.mean_return)}; {result.truncated:,} were cut short")


def rounds_line(result: Simulated) -> str:
    return (
        f"{counted(result.episodes, 'round')} of {result.policy} play on {result.rules}"
        f" in {result.seconds:.2f} s, seed {result.seed}"
    )


def effect_lines(table: Sequence[Sequence[str]], effects: Collection[float]) -> list[str]:
    """The table has a heading and a row for each card, and gains a bar for each effect."""
    largest = max(map(abs, effects)) or 1
    bars = ["", *(signed_bar(effect / largest) for effect in effects)]
    lines = [f"{line}  {bar}".rstrip() for line, bar in zip(aligned(table), bars, strict=True)]
    return ["\nWhat one card's leaving the full shoe does for the player", *lines]
