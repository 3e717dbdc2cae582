"""Early surrender and original bets only: in the round, the solver, the learners and Gymnasium."""

import numpy as np
import pytest

import engine
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.game.cards import parse_cards
from engine.game.hands import is_pair, pair_of
from engine.game.moves import SPLIT, SURRENDER, allows, parse_moves
from engine.game.playback import replay
from engine.game.rules import PRESETS, rules_named
from engine.game.states import cell_of
from engine.gym.environment import BlackjackEnv
from engine.learning.starts import starts_of
from engine.solver.optimal import evaluate, solve
from engine.storage.filing import key_of
from tui.drawing.words import why

NO_PEEK = "vegas-strip peek=false"
ORIGINAL = f"{NO_PEEK} original_bets_only=true"
EARLY, EARLY_10 = f"{NO_PEEK} surrender=early", f"{NO_PEEK} surrender=early-10"
SPLITS_ALL = Chart.from_function(lambda row, up: "P" if is_pair(row) else "D" if row < 12 else "S")


def replayed(name, player, dealer, draws, moves):
    return replay(rules_named(name), *map(parse_cards, (player, dealer, draws)), parse_moves(moves))


@pytest.mark.parametrize(
    ("hand", "results", "total", "reason"),
    [
        ((EARLY, "T,6", "A,T", "", "decline,surrender"), [-0.5], -0.5, "you surrendered"),
        ((EARLY, "T,6", "A,T", "", "insure,surrender"), [-0.5], 0.5, "you surrendered"),
        ((EARLY_10, "T,6", "T,A", "", "surrender"), [-0.5], -0.5, "you surrendered"),
        ((ORIGINAL, "T,6", "T,A", "", "surrender"), [-1], -1, "dealer's blackjack"),
        ((ORIGINAL, "5,6", "T,A", "T", "double"), [-1], -1, "double returned"),
        ((ORIGINAL, "5,6", "A,T", "T", "insure,double"), [-1], 0, "double returned"),
        ((ORIGINAL, "A,T", "A,T", "", "decline"), [0], 0, "both have blackjack"),
        ((ORIGINAL, "A,A", "T,A", "T,T", "split"), [-1, 0], -1, "bet returned"),
        ((ORIGINAL, "8,8", "T,A", "7,T,7,T", "split,hit,double"), [-1, 0], -1, "bet returned"),
        ((ORIGINAL, "8,8", "T,9", "7,T,7,T", "split,hit,double"), [-1, -2], -3, "you bust"),
        ((ORIGINAL, "5,6", "T,6", "9,5", "double"), [-2], -2, "20 loses to 21"),
    ],
)
def test_known_hands(hand, results, total, reason):
    played = replayed(*hand)
    assert [each.result for each in played.hands] == results and played.result == total
    assert reason in why(played, played.hands[-1])
    assert played.episode["reward"].sum() == total


def test_early_10_is_not_offered_against_an_ace():
    rules = rules_named(f"{EARLY_10} decks=infinite")
    with pytest.raises(InputError, match="surrender is not legal"):
        replayed(EARLY_10, "T,6", "A,9", "", "decline,surrender")
    for up, seen in ((9, 9), (10, 10), (11, 1)):
        offered = up != 11
        q = engine.advise("T,6", "A" if up == 11 else up, rules=rules).q
        assert ("surrender" in q) == offered
        assert allows(starts_of(rules).legal[cell_of(16, up)], SURRENDER) == offered
        _, info = BlackjackEnv(rules).reset(seed=1, options={"observation": (16, seen, 0)})
        assert info["action_mask"][SURRENDER] == offered


@pytest.mark.parametrize(
    "setting", ["surrender=early", "surrender=early-10", "original_bets_only=on"]
)
def test_they_need_a_dealer_who_does_not_peek(setting):
    with pytest.raises(InputError, match="needs a dealer who does not peek"):
        rules_named(f"vegas-strip {setting}")


def test_late_is_true_and_each_new_game_has_its_own_record():
    assert rules_named("vegas-strip surrender=late") == PRESETS["vegas-strip"]
    games = [rules_named(name) for name in (NO_PEEK, ORIGINAL, EARLY, EARLY_10)]
    assert len(set(map(key_of, games))) == 4 and all(rules.surrender for rules in games)


def test_the_published_worth_of_early_surrender_and_original_bets_only():
    def points(name):
        return 100 * solve(rules_named(f"{name} decks=8")).expected_return

    none, ten, all_ups = (points(f"{ORIGINAL} surrender={s}") for s in ("no", "early-10", "early"))
    assert (ten - none, all_ups - none) == pytest.approx((0.24, 0.63), abs=0.01)
    assert none == pytest.approx(points("vegas-strip surrender=false"), abs=1e-5)


def test_a_returned_bet_is_discounted_as_its_split_is():
    """In an infinite deck a natural leaves the hands alone, so the refund is a plain recursion."""
    gamma, again = 0.5, 1 / 13

    def q(name):
        rules = rules_named(f"{name} decks=infinite max_hands=3 double=none")
        return evaluate(rules, SPLITS_ALL, gamma).dealt.q[cell_of(pair_of(8), 11), SPLIT]

    returned = 4 / 13 * (1 + gamma * (1 - (1 - again) ** 2))
    assert q(ORIGINAL) - q(NO_PEEK) == pytest.approx(returned, abs=1e-12)


@pytest.mark.parametrize("name", [f"{ORIGINAL} surrender=early", f"{EARLY_10} double=9-10"])
@pytest.mark.parametrize("policy", ["optimal", SPLITS_ALL], ids=["optimal", "splits-all"])
def test_simulation_agrees_with_the_solver(name, policy):
    rules = rules_named(f"{name} decks=infinite")
    played = engine.simulate(policy, rules=rules, episodes=2_000_000, seed=1)
    exact = engine.solve(policy, rules=rules).expected_return
    assert abs(played.mean_return - exact) < 4 * played.stderr


def test_the_environment_pays_one_bet_in_all():
    env = BlackjackEnv(rules_named(ORIGINAL))
    env.reset(seed=1, options={"player": "8,8", "dealer": "T,A", "draws": "3,T,7,T"})
    steps = [env.step(move) for move in parse_moves("split,double,hit")]
    assert np.sum([step[1] for step in steps]) == -1 and steps[-1][2]
