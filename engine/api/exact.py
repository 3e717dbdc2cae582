"""The API's exact answers."""

import time
from collections.abc import Sequence
from pathlib import Path

from engine.api.arguments import card_text, list_text, load_rules
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.exact import Advised, Solved
from engine.api.results.rows import SolvedRow, known, place_of
from engine.charts.chart import cells_of, shown_state
from engine.common.errors import InputError
from engine.common.parsing import parse_share
from engine.game.cards import ACE, parse_cards, value_name
from engine.game.cards_left import CardsLeft, cards_left
from engine.game.hands import BLACKJACK, hand_name, hand_of
from engine.game.moves import INSURANCE_ANSWERS, INSURE, MOVE_NAMES, PLAYS, STAND
from engine.game.playback import Question
from engine.game.rules import Rules
from engine.game.states import DRAWN, INSURANCE_STATE, hand_and_up, state_at
from engine.solver import grading, optimal
from engine.solver.advice import advisor_for, question_for
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of

Listed = str | Sequence[str | int]


def _solved_row(evaluation: Evaluation, cell: int) -> SolvedRow:
    chart, rules = evaluation.played_chart, evaluation.graph.rules
    # A shoe that lacks some cards may deal a total only as a drawn hand, or not at all.
    states = shown_state(rules, cell), state_at(cell, DRAWN)
    state = next((each for each in states if known(evaluation.shown.v[each]) is not None), None)
    if state is None:
        return {**place_of(cell), "action": None, "code": None, "value": None, "q": {}}
    values = [known(value) for value in evaluation.shown.q[state, :PLAYS]]
    legal = sum(1 << move for move, value in enumerate(values) if value is not None)
    return {
        **place_of(cell),
        "action": MOVE_NAMES[chart.move(state, legal)],
        "code": chart.code(cell),
        "value": known(evaluation.shown.v[state]),
        "q": {MOVE_NAMES[move]: value for move, value in enumerate(values) if value is not None},
    }


def _shoe_left(rules: Rules, seen: Listed | None, shoe: Listed | None) -> CardsLeft | None:
    cards = 'cards, such as "5,K" or [5, "K"]'
    return cards_left(
        rules,
        None if seen is None else list_text("seen", cards, seen, card_text),
        None if shoe is None else list_text("shoe", "ten counts, from 2 to 9, tens and aces", shoe),
    )


def solve(
    policy: Policy = "optimal",
    *,
    rules: Rules | str | Path = "textbook",
    gamma: float | str = 1.0,
    epsilon: float | str = 0.0,
    seen: Listed | None = None,
    shoe: Listed | None = None,
) -> Solved:
    """Exact V and Q of the best chart or of a policy; with ε, as played ε-greedily.

    `policy` is a name, a file, a result's `chart`, a function or a Q-table, and `gamma` is the
    discount. Nothing is sampled, so this is what estimates should tend to. For a shoe that is not
    fresh, give the cards `seen` since the shuffle, or in `shoe` how many are left of 2 to 9, tens
    and aces.

        engine.solve("stick-20").V[13, 2, True]    # −0.277, the book's Example 5.4
        engine.solve(rules="vegas-strip").plot()   # basic strategy
    """
    rules, began = load_rules(rules), time.perf_counter()
    gamma, epsilon, printed = parse_share(gamma, "gamma"), parse_share(epsilon, "epsilon"), None
    notes: list[str] = []
    left, best = _shoe_left(rules, seen, shoe), policy_name(policy).lower() == "optimal"
    graph = graph_of(rules, left)
    if best:
        evaluation = optimal.solve_graph(graph, gamma, epsilon)
        printed = Evaluation(graph, grading.as_printed(evaluation), gamma, epsilon)
    else:
        from engine.api.policies import playable  # it loads every reader of files

        chart, notes = playable(policy, rules)
        evaluation = Evaluation(graph, chart, gamma, epsilon)
    chart, cells = evaluation.played_chart, cells_of(rules)
    states = [_solved_row(evaluation, cell) for cell in cells.tolist()]
    if best and len(undealt := cells[[row["code"] is None for row in states]]):
        chart = chart.corrected(undealt, optimal.optimal_chart(rules))  # a chart has every cell
    return Solved(
        rules=rules.name,
        policy_name=policy_name(policy),
        notes=notes,
        gamma=gamma,
        epsilon=epsilon,
        expected_return=evaluation.expected_return,
        printed_return=printed.expected_return if printed else None,
        perfect_return=Evaluation(graph, None, gamma).expected_return,
        shoe=list(left) if left else None,
        chart=chart,
        states=states,
        seconds=time.perf_counter() - began,
    )


def advise(
    player: Listed,
    dealer: str | int,
    *,
    rules: Rules | str | Path = "textbook",
    seen: Listed | None = None,
    shoe: Listed | None = None,
) -> Advised:
    """The exact value of each legal move for these very cards, with the best play after it.

    `player` is the cards held, such as "A,7" or [10, 6], and `dealer` is the up card. The number
    1 is an ace. `seen` or `shoe` is as for `solve`: the shoe before the deal, so with these cards
    still in it.

        engine.advise("8,8", "A", rules="vegas-strip").action
    """
    rules, shown = load_rules(rules), parse_cards(card_text(dealer))
    wanted = 'the cards held, such as "10,6" or [10, 6]'
    held = parse_cards(list_text("player", wanted, player, card_text))
    if len(shown) != 1:
        raise InputError(f"advice needs the dealer's one up card, not {len(shown)} cards")
    question = question_for(rules, [card.value for card in held], shown[0].value)
    left = _shoe_left(rules, seen, shoe)
    advisor, insurance, notes = advisor_for(rules, question, left), None, []
    if rules.casino and rules.insurance and question.up == ACE and len(question.cards) == 2:
        offer = Question(INSURANCE_STATE, INSURANCE_ANSWERS, question.cards, ACE)
        insurance = advisor.values(offer)[INSURE]
    q = {MOVE_NAMES[move]: value for move, value in advisor.values(question).items()}
    if advisor.ends_at_the_peek(question):
        if len(held) > 2:
            raise InputError("every card left gives the dealer a natural, so no card was drawn")
        notes = ["Every card left gives the dealer a natural, so the round ends at the peek."]
        q = {MOVE_NAMES[STAND]: 0.0 if hand_of(question.cards) == BLACKJACK else -1.0}
    return Advised(
        notes=notes,
        shoe=list(left) if left else None,
        rules=rules.name,
        hand=hand_name(hand_and_up(question.state)[0]),
        dealer=value_name(question.up),
        action=max(q, key=q.__getitem__),
        q=q,
        insurance=insurance,
    )
