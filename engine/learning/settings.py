"""What a learning run is asked to do."""

import math
from dataclasses import dataclass

from engine.errors import InputError, unknown
from engine.game.rules import TEXTBOOK, Rules
from engine.parsing import parse_seed, parse_share

METHODS = ("adaptive", "epsilon-soft", "exploring-starts", "off-policy")
PREDICTION_METHODS = ("first-visit", "every-visit", "off-policy", "off-policy-ordinary")
DEFAULT_EPISODES = 500_000
EPISODE_CAP = 1_000_000_000  # where a run that has not settled gives up


@dataclass(frozen=True)
class Settings:
    """Make them with `checked`, which takes typed text too."""

    rules: Rules = TEXTBOOK
    method: str = "adaptive"  # of control
    prediction: str = "first-visit"
    epsilon: float = 0.1  # the chance of a random move; `adaptive` starts there and decays
    alpha: float | None = None  # a constant step size in place of the running mean
    gamma: float = 1.0
    every_visit: bool = False  # of control
    seed: int = 0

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
        method = (method or ("adaptive" if epsilon is None else "epsilon-soft")).lower()
        if method not in METHODS:
            raise unknown("method", method, METHODS)
        if prediction.lower() not in PREDICTION_METHODS:
            raise unknown("prediction method", prediction, PREDICTION_METHODS)
        if alpha is not None and "off-policy" in (method, prediction.lower()):
            raise InputError("off-policy weighs each return itself, so it takes no alpha")
        return cls(
            rules=rules,
            method=method,
            prediction=prediction.lower(),
            epsilon=cls.epsilon if epsilon is None else parse_share(epsilon, "epsilon"),
            alpha=None if alpha is None else parse_share(alpha, "alpha", allow_zero=False),
            gamma=parse_share(gamma, "gamma"),
            every_visit=every_visit,
            seed=parse_seed(seed),
        )

    @property
    def uses_starts(self) -> bool:
        return self.method in ("adaptive", "exploring-starts")

    @property
    def settles(self) -> bool:
        """Whether control runs until settled when it is given no number of episodes."""
        return self.method == "adaptive" and self.alpha is None

    @property
    def visits_every(self) -> bool:
        """Off-policy control is every-visit in the book, whatever is asked for."""
        return self.every_visit or self.method == "off-policy"

    def weight_at(self, episodes: int) -> float:
        return math.sqrt(max(episodes, 1)) if self.method == "adaptive" else 1.0

    def epsilon_at(self, episodes: int) -> float:
        if self.method == "adaptive":
            return self.epsilon * min(1.0, 20_000 / max(episodes, 1))
        return 0.0 if self.method == "exploring-starts" else self.epsilon
