"""What a learning run is asked to do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.common.errors import InputError, unknown
from engine.common.parsing import parse_count, parse_seed, parse_share
from engine.game.rules import TEXTBOOK, Rules, rules_named
from engine.learning.method import Method
from engine.learning.methods import control_methods, prediction_methods
from engine.learning.schedule import Schedule, parse_epsilon

BOOK_METHOD = "epsilon-soft"  # the default where an ε is given, or there are no exploring starts
DEFAULT_EPISODES = 500_000
EPISODE_CAP = 1_000_000_000  # where a run that has not settled gives up
UNSETTLING_CAP = 50_000_000  # the same in the app, for settings that are unlikely ever to settle
_SMALLEST_ALPHA = 1e-15  # 1 − α is all but 1 in floating point


def _parse_alpha(value: object) -> float:
    if (alpha := parse_share(value, "alpha", allow_zero=False)) < _SMALLEST_ALPHA:
        raise InputError(f"alpha must be at least {_SMALLEST_ALPHA:g}, or nothing is learned")
    return alpha


@dataclass(frozen=True)
class Settings:
    """Make them with `checked`, which takes typed text too."""

    rules: Rules = TEXTBOOK
    method: str = "adaptive"  # of control
    prediction: str = "first-visit"
    epsilon: float | str = 0.1  # the chance of a random move, or a schedule of it
    alpha: float | None = None  # a constant step size in place of the running mean
    gamma: float = 1.0
    every_visit: bool = False  # of control
    seed: int = 0
    episodes: int = UNSETTLING_CAP  # the length of the run, over which ε may fall

    @classmethod
    def checked(
        cls,
        rules: Rules = TEXTBOOK,
        *,
        method: str | None = None,
        prediction: str = "first-visit",
        epsilon: object = None,
        alpha: object = None,
        gamma: object = 1.0,
        every_visit: bool = False,
        seed: object = None,
    ) -> "Settings":
        """An ε with no method means `epsilon-soft`, and no seed means a fresh one."""
        method = (method or (cls.method if epsilon is None else BOOK_METHOD)).lower()
        for kind, name, known in (
            ("method", method, control_methods()),
            ("prediction method", prediction.lower(), prediction_methods()),
        ):
            if name not in known:
                raise unknown(kind, name, known)
            if alpha is not None and not known[name].takes_alpha:
                raise InputError(f"{name} weighs each return itself, so it takes no alpha")
        epsilon = cls.epsilon if epsilon is None else parse_epsilon(epsilon)
        if isinstance(epsilon, str) and control_methods()[method].steer:
            raise InputError(
                f"{method} lowers epsilon by itself, so it takes a number, not {epsilon}"
            )
        return cls(
            rules=rules,
            method=method,
            prediction=prediction.lower(),
            epsilon=epsilon,
            alpha=None if alpha is None else _parse_alpha(alpha),
            gamma=parse_share(gamma, "gamma"),
            every_visit=every_visit,
            seed=parse_seed(seed),
        )

    def with_method(self, name: str) -> "Settings":
        """Without the settings that the method would refuse."""
        method = control_methods()[name]
        epsilon = (
            Settings.epsilon if method.steer and isinstance(self.epsilon, str) else self.epsilon
        )
        alpha = self.alpha if method.takes_alpha else None
        return replace(self, method=name, epsilon=epsilon, alpha=alpha)

    def facts(self) -> dict[str, Any]:
        """For JSON; `from_facts` reads them back."""
        return vars(self) | {"rules": self.rules.name}

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> "Settings":
        rest = {key: value for key, value in facts.items() if key not in ("rules", "episodes")}
        settings = cls.checked(rules_named(facts["rules"]), **rest)
        episodes = parse_count(facts["episodes"], "episodes")
        return replace(settings, episodes=episodes, every_visit=bool(settings.every_visit))

    @property
    def control_method(self) -> Method:
        return control_methods()[self.method]

    @property
    def prediction_method(self) -> Method:
        return prediction_methods()[self.prediction]

    def settles(self, method: Method) -> bool:
        """Whether the method can be left to run until it has settled."""
        return method.settles and self.alpha is None

    def epsilon_of(self, method: Method) -> float | str:
        return self.epsilon if method.takes_epsilon else 0.0

    def schedule(self, method: Method) -> Schedule:
        return Schedule.of(self.epsilon_of(method), self.episodes)

    def visits_every(self, method: Method) -> bool:
        return self.every_visit if method.every_visit is None else method.every_visit
