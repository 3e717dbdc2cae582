"""One way to write each kind of number."""

import math
from collections.abc import Sequence

MISSING = "–"


def _missing(value: float | None) -> bool:
    return value is None or math.isnan(value)


def count_text(count: float) -> str:
    """Three digits at most: 950, 1.2k, 48M."""
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if count >= size * 0.9995:
            return f"{count / size:.{2 if count < 9.95 * size else 3}g}{suffix}"
    return f"{count:.0f}" if count >= 1 or not count else f"{count:.1g}"


def value_text(value: float | None, places: int = 3) -> str:
    return MISSING if _missing(value) else f"{value:+z.{places}f}"


def error_text(error: float | None, places: int = 3) -> str:
    return "±?" if _missing(error) else f"±{error:.{places}f}"


def percent_text(share: float | None, places: int = 1) -> str:
    return MISSING if _missing(share) else f"{share:z.{places}%}"


def seconds_text(seconds: float | None) -> str:
    return MISSING if _missing(seconds) else f"{seconds:.1f} s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def aligned(rows: Sequence[Sequence[str]], left: int = 1, gap: int = 2) -> list[str]:
    """Rows as lines of columns. The first `left` columns are words; the rest are numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        (" " * gap).join(
            text.ljust(width) if index < left else text.rjust(width)
            for index, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
