"""`predict`: the values of a given policy."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.analysis.scoring import prediction_truth
from engine.api.arguments import check_run, given
from engine.api.fields import common_fields, predicted_states
from engine.api.policies import playable
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.learned import Predicted
from engine.api.resuming import opened_agent
from engine.api.run_arguments import asked_settings, refuse_step_limit
from engine.common.errors import InputError
from engine.common.parsing import parse_count
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.game_agent import Prediction
from engine.learning.settings import DEFAULT_EPISODES

if TYPE_CHECKING:
    pass


def predict(
    policy: Policy | None = None,
    *,
    rules: Rules | str | Path | None = None,
    episodes: int | str = DEFAULT_EPISODES,
    method: str | None = None,
    gamma: float | str | None = None,
    alpha: float | str | None = None,
    seed: int | str | None = None,
    env: Any = None,
    max_steps: int | str | None = None,
    resume: str | Path | None = None,
    progress: Progress | None = None,
) -> Predicted:
    """Estimate V of a policy (stick-20 by default) from ordinary deals, or in an environment.

    `policy` is a name, a file, a result's `chart`, a function or a Q-table. `method` is
    "first-visit" (the default), "every-visit", "off-policy", "off-policy-ordinary" or "td0".
    `gamma` is the discount, and `alpha` a constant step in place of the running mean. `env` is a
    Gymnasium id or environment, whose episodes are cut at `max_steps`. With `resume`, a saved agent
    plays that many more `episodes`; in an environment it needs its `policy` again. `progress` is
    called with the number played so far.

        engine.predict("stick-20", episodes="500k", seed=1).V[18, 7, False]
    """
    check_run(method=method, progress=progress)
    count = parse_count(episodes, "episodes")
    asked = given(rules=rules, prediction=method, gamma=gamma, alpha=alpha, seed=seed)
    resumed = None if resume is None else opened_agent(resume, asked, predicts=True)
    settings = resumed.saved.settings if resumed else asked_settings(asked, count)
    if env is not None or (resumed and resumed.in_env):
        from engine.api.environments import predict_in  # loads Gymnasium

        return predict_in(env, settings, policy, count, max_steps, progress, resumed)
    notes: list[str] = []
    if resumed:
        if policy is not None:
            raise InputError("a saved agent of the built-in game goes on with its own policy")
        agent, name = resumed.agent(Prediction), str(resumed.saved.facts.get("policy", "custom"))
    else:
        policy = "stick-20" if policy is None else policy
        chart, notes = playable(policy, settings.rules)
        agent, name = Prediction(settings, chart), policy_name(policy)
    refuse_step_limit(max_steps)
    agent.advance(count, progress=progress)
    estimates = agent.snapshot()
    return Predicted(
        **common_fields(estimates),
        policy_name=name,
        chart=agent.chart,
        notes=notes,
        mean_return=agent.outcomes.total / agent.episodes,
        states=predicted_states(estimates, prediction_truth(agent.settings, agent.chart)),
        agent=agent.saved().plus({"policy": name}, {}),
    )
