"""The API's exact answers."""

import time
from collections.abc import Sequence
from pathlib import Path

from engine.api.arguments import is_collection, load_rules, wrong_type
from engine.api.policies import Policy, playable, policy_name
from engine.api.results import Advised, Solved
from engine.api.rows import SolvedRow, known, place_of
from engine.charts.chart import cells_of, shown_state
from engine.common.errors import InputError
from engine.common.parsing import parse_share
from engine.game.cards import ACE, parse_cards, value_name
from engine.game.hands import hand_name
from engine.game.moves import INSURANCE_ANSWERS, INSURE, MOVE_NAMES, PLAYS
from engine.game.playback import Question
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE, hand_and_up
from engine.solver import grading, optimal
from engine.solver.advice import Advisor, question_for
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of


def _solved_row(evaluation: Evaluation, cell: int) -> SolvedRow:
    chart, state = evaluation.played_chart, shown_state(evaluation.graph.rules, cell)
    values = [known(value) for value in evaluation.shown.q[state, :PLAYS]]
    legal = sum(1 << move for move, value in enumerate(values) if value is not None)
    return {
        **place_of(cell),
        "action": MOVE_NAMES[chart.move(state, legal)],
        "code": chart.code(cell),
        "value": known(evaluation.shown.v[state]),
        "q": {MOVE_NAMES[move]: value for move, value in enumerate(values) if value is not None},
    }


def solve(
    policy: Policy = "optimal",
    *,
    rules: Rules | str | Path = "textbook",
    gamma: float | str = 1.0,
    epsilon: float | str = 0.0,
) -> Solved:
    """Exact V and Q of the best chart or of a policy; with ε, as played ε-greedily.

    `policy` is a name, a file, a result's `chart`, a function or a Q-table, and `gamma` is the
    discount. Nothing is sampled, so this is what estimates should tend to.

        engine.solve("stick-20").V[13, 2, True]    # −0.277, the book's Example 5.4
        engine.solve(rules="vegas-strip").plot()   # basic strategy
    """
    rules, began = load_rules(rules), time.perf_counter()
    gamma, epsilon, printed = parse_share(gamma, "gamma"), parse_share(epsilon, "epsilon"), None
    notes: list[str] = []
    if policy_name(policy).lower() == "optimal":
        evaluation = optimal.solve(rules, gamma, epsilon)
        printed = optimal.evaluate(rules, grading.as_printed(evaluation), gamma, epsilon)
    else:
        chart, notes = playable(policy, rules)
        evaluation = optimal.evaluate(rules, chart, gamma, epsilon)
    states = [_solved_row(evaluation, cell) for cell in cells_of(rules).tolist()]
    return Solved(
        rules=rules.name,
        policy_name=policy_name(policy),
        notes=notes,
        gamma=gamma,
        epsilon=epsilon,
        expected_return=evaluation.expected_return,
        printed_return=printed.expected_return if printed else None,
        chart=evaluation.played_chart,
        states=states,
        seconds=time.perf_counter() - began,
    )


def advise(
    player: str | Sequence[str | int], dealer: str | int, *, rules: Rules | str | Path = "textbook"
) -> Advised:
    """The exact value of each legal move for these very cards, with the best play after it.

    `player` is the cards held, such as "A,7" or [10, 6], and `dealer` is the up card.

        engine.advise("8,8", "A", rules="vegas-strip").action
    """
    rules, shown = load_rules(rules), parse_cards(str(dealer))
    if not is_collection(player):
        raise wrong_type("player", 'the cards held, such as "10,6" or [10, 6]', player)
    held = parse_cards(player if isinstance(player, str) else ",".join(map(str, player)))
    if len(shown) != 1:
        raise InputError(f"advice needs the dealer's one up card, not {len(shown)} cards")
    question = question_for(rules, [card.value for card in held], shown[0].value)
    advisor, insurance = Advisor(Evaluation(graph_of(rules), None)), None
    if rules.casino and rules.insurance and question.up == ACE and len(question.cards) == 2:
        offer = Question(INSURANCE_STATE, INSURANCE_ANSWERS, question.cards, ACE)
        insurance = advisor.values(offer)[INSURE]
    q = {MOVE_NAMES[move]: value for move, value in advisor.values(question).items()}
    return Advised(
        rules=rules.name,
        hand=hand_name(hand_and_up(question.state)[0]),
        dealer=value_name(question.up),
        action=max(q, key=q.__getitem__),
        q=q,
        insurance=insurance,
    )
