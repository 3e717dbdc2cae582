"""A function that is to be compiled."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Loop(NamedTuple):
    function: Callable[..., Any]
    built_in: tuple[Callable[..., Any], ...] = ()  # a method's `choose` and `learn`

    def plain(self) -> Callable[..., Any]:
        """As Python. With a method built in, it takes its other arguments as one tuple."""
        if not self.built_in:
            return self.function
        function, (choose, learn) = self.function, self.built_in

        def run(arguments: tuple[Any, ...]) -> Any:
            return function(choose, learn, *arguments)

        return run
