"""A widget that costs a frame nothing while it is unchanged."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class _Row(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """An uncut `Strip` caches itself: a cycle, and so a pause for the garbage collector."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Still(Widget):
    """Textual asks every widget for its lines in each frame, and works its styles out again."""

    _rendered: tuple[object, list[Strip]] = (None, [])  # what they are for, and the lines
    _changing: tuple[Region, ...] = ()

    @property
    def base_style(self) -> Style:
        """As `rich_style`, which Textual does not remember."""
        return self.visual_style.rich_style

    @contextmanager
    def only_row(self, y: int) -> Iterator[None]:
        """What changes meanwhile is in this row: Textual would send them all for a new title."""
        self._changing = (Region(0, y, self.outer_size.width, 1) - self.content_offset,)
        yield
        self._changing = ()

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._rendered = None, []
        return super().refresh(*(regions or self._changing), **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (purpose := (crop, self.outer_size, self.app.theme)) != self._rendered[0]:
            self._rendered = purpose, self.render_afresh(crop)
        return self._rendered[1]

    def render_afresh(self, crop: Region) -> list[Strip]:
        return [_Row(row, row.cell_length) for row in super().render_lines(crop)]
