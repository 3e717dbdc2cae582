"""The Monte Carlo update rules of Sutton & Barto (2nd edition), chapter 5.

Each walks a finished episode backward. The book carries one G; here each step hands its return
to its parent, which is the same thing until a split gives one step two hands to add up.
Plain Python within numba's subset: the lessons run it as it is, the training loops compile it.
"""

from typing import Any

from engine.game.episode import Records
from engine.game.house import House, hands_are_alike
from engine.learning.choices import best_moves, count_moves, epsilon_greedy_chance, lowest_move
from engine.learning.entries import average_in


def step_return(episode: Records, t: int, gamma: float) -> float:
    """G ← R + γG. Call it for t = T − 1, T − 2, …, 0."""
    step = episode[t]
    g: float = step["reward"] + gamma * step["future"]
    episode[step["parent"]]["future"] += g
    return g


def entry_of(table: Records, step: Any) -> Any:
    """V(S) in a table of one column, otherwise Q(S, A)."""
    return table[step["state"], step["move"] * (table.shape[1] > 1)]


def mark_first_visits(table: Records, episode: Records, steps: int) -> None:
    """Going backward, the mark that stays on an entry is its earliest step."""
    for t in range(steps - 1, -1, -1):
        entry_of(table, episode[t])["first_step"] = t


def on_policy_update(
    table: Records,
    episode: Records,
    steps: int,
    gamma: float,
    alpha: float,
    weight: float,
    every_visit: bool,
) -> None:
    """Prediction of V (section 5.1), and the evaluation step of ε-soft control (5.4)."""
    if not every_visit:
        mark_first_visits(table, episode, steps)
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, gamma)
        entry = entry_of(table, episode[t])
        if every_visit or entry["first_step"] == t:
            average_in(entry, g, weight, alpha)


def start_update(
    house: House,
    table: Records,
    episode: Records,
    steps: int,
    gamma: float,
    alpha: float,
    weight: float,
    every_visit: bool,
) -> None:
    """The evaluation step after an exploring start (section 5.3).

    A later step counts only where all the hands of its state are worth the same. Elsewhere its
    cards owe too much to the start to be a fair sample.
    """
    if not every_visit:
        mark_first_visits(table, episode, steps)
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, gamma)
        entry = entry_of(table, episode[t])
        fair = t == 0 or hands_are_alike(house, episode[t]["state"])
        if fair and (every_visit or entry["first_step"] == t):
            average_in(entry, g, weight, alpha)


def off_policy_prediction_update(
    table: Records,
    episode: Records,
    steps: int,
    gamma: float,
    alpha: float,
    weighted: bool,
    every_visit: bool,
) -> None:
    """V of a fixed policy π from an episode of uniformly random moves b (section 5.5).

    With ρ = Π π(A|S) / b(A|S) from t on, ordinary importance sampling averages ρG
    (equation 5.5), and weighted importance sampling averages G with weight ρ (equation 5.6).
    """
    mark_first_visits(table, episode, steps)
    for t in range(steps):
        episode[t]["ratio"] = 1.0
    for t in range(steps - 1, -1, -1):
        step = episode[t]
        g = step_return(episode, t, gamma)
        rho = step["ratio"] * (step["move"] == step["target"]) * count_moves(step["legal"])
        episode[step["parent"]]["ratio"] *= rho
        entry = entry_of(table, step)
        if every_visit or entry["first_step"] == t:
            if not weighted:
                average_in(entry, rho * g, 1.0, alpha)
            elif rho > 0:
                average_in(entry, g, rho, 0.0)


def off_policy_control_update(
    table: Records, episode: Records, steps: int, gamma: float, epsilon: float
) -> None:
    """Q of the greedy policy from an ε-soft episode, by weighted importance sampling (5.7)."""
    for t in range(steps):  # b(A|S) as it was when the move was made
        step = episode[t]
        best = best_moves(table, step["state"], step["legal"])
        step["chance"] = epsilon_greedy_chance(best, epsilon, step["legal"], step["move"])
        step["ratio"] = 1.0
    for t in range(steps - 1, -1, -1):
        step = episode[t]
        g = step_return(episode, t, gamma)
        w = step["ratio"]
        if w > 0:  # the book leaves the loop at the first move that is not greedy
            average_in(entry_of(table, step), g, w, 0.0)
        greedy = lowest_move(best_moves(table, step["state"], step["legal"]))
        episode[step["parent"]]["ratio"] *= w * (step["move"] == greedy) / step["chance"]
