"""How ε changes over a run: not at all, in a line, or with each state's visits."""

from dataclasses import dataclass

from engine.common.errors import InputError, quote
from engine.common.parsing import parse_share

BY_VISITS = "1/n"
_STAIRS = 1000  # a line is followed in this many steps, which the compiled loops need not count


def parse_epsilon(value: object) -> float | str:
    """A number, or a schedule as text in its usual spelling: 1..0.1 or 1/n."""
    text = "".join(str(value).lower().split())
    if text == BY_VISITS:
        return text
    try:
        ends = [parse_share(part, "epsilon") for part in text.split("..", 1)]
    except InputError:
        forms = "a number from 0 to 1, a line such as 1..0.1, or 1/n"
        raise InputError(f"epsilon must be {forms}, not {quote(value)}") from None
    if "..." in text:
        raise InputError(f"epsilon {quote(value)} is ambiguous: write a line as 1..0.1")
    return ends[0] if ends[0] == ends[-1] else "..".join(f"{end:.12g}" for end in ends)


@dataclass(frozen=True)
class Schedule:
    first: float
    last: float
    episodes: int  # until it reaches `last`, where it stays
    by_visits: bool = False

    @classmethod
    def of(cls, epsilon: float | str, episodes: int) -> "Schedule":
        """From what `parse_epsilon` returns."""
        if epsilon == BY_VISITS:
            return cls(0.0, 0.0, episodes, by_visits=True)
        ends = [float(end) for end in str(epsilon).split("..")]
        return cls(ends[0], ends[-1], episodes)

    @property
    def constant(self) -> bool:
        return self.first == self.last and not self.by_visits

    @property
    def _stair(self) -> int:
        return max(self.episodes // _STAIRS, 1)

    def at(self, played: int) -> float:
        """ε after so many episodes."""
        if played >= self.episodes:
            return self.last
        share = (played - played % self._stair) / self.episodes
        return self.first + (self.last - self.first) * share

    def next_change(self, played: int) -> int | None:
        if self.first == self.last or played >= self.episodes:
            return None
        return min(played - played % self._stair + self._stair, self.episodes)
