"""Each first move of a start, played on the same cards. Plain Python within numba's subset.

The dealer draws from the back of the shoe, and so ends with the same hand however many cards the
player takes. Any place in a shuffled shoe is as good as another, so each episode is a fair one.
"""

from engine.game.episode import Records
from engine.game.house import House
from engine.game.round import Choose, Outcome, play_round
from engine.game.shoe import STRIP, Shoe, shuffle, swap
from engine.game.states import INSURANCE_STATE
from engine.learning.choices import lowest_move
from engine.learning.method import Learner
from engine.learning.returns import step_return
from engine.learning.runtime.dealing import Workspace, arrange_start, hole_at, setup_of
from engine.learning.runtime.loops import Learn

_MOST_DRAWS = 12  # of a dealer. That leaves 40 cards of one deck, and four hands take 29 at most


def dealer_place(house: House) -> int:
    return (house.shoe_size or STRIP) - _MOST_DRAWS


def _first_return(episode: Records, outcome: Outcome, gamma: float) -> float:
    if gamma == 1 and episode[0]["state"] != INSURANCE_STATE:
        return outcome.result  # the same, and it saves a sixth of the time
    g = 0.0
    for t in range(outcome.steps - 1, -1, -1):
        g = step_return(episode, t, gamma)
    return g


def _gather(house: House, shoe: Shoe, own: int, end: int, draws: int) -> None:
    """Shuffle the player's draws and the dealer's back in."""
    for index in range(draws):
        swap(shoe.cards, end + index, dealer_place(house) + index)
    shuffle(house, shoe, own, end + draws)


def play_deals(
    choose: Choose[Learner],
    learn: Learn,
    house: House,
    workspace: Workspace,
    learner: Learner,
    plan: Records,
    returns: Records,
) -> Outcome:
    """Play until `returns` is full, learning nothing. The last round is left on the table."""
    shoe, episode, hands = workspace.shoe, workspace.episode, workspace.hands
    t, outcome = 0, Outcome(0.0, 0, 0, 0, 0, False)
    for start in plan:
        own, top = arrange_start(house, shoe, start), hole_at(start)
        for _ in range(start["repeats"]):
            swap(shoe.cards, top, own)
            moves, first = int(start["moves"]), t
            end, draws = own + 3, 3  # at least: a steady length is predicted better
            while moves:
                move, moves = lowest_move(moves), moves & (moves - 1)
                setup = setup_of(start, move, dealer_place(house))
                outcome = play_round(house, shoe.cards, top, setup, choose, learner, episode, hands)
                noted, held_to = returns[t], int(hands[outcome.played - 1]["end"])
                noted["state"], noted["move"], noted["earlier"] = start["state"], move, t - first
                noted["g"] = _first_return(episode, outcome, learner.gamma)
                noted["made"] = outcome.steps > 0
                t, end, draws = t + 1, max(end, held_to), max(draws, outcome.end - held_to)
                if t == len(returns):
                    return outcome
            swap(shoe.cards, top, own)
            _gather(house, shoe, own, end, draws)
    return outcome


def learn_returns(
    choose: Choose[Learner], learn: Learn, learner: Learner, returns: Records, begin: int, end: int
) -> None:
    for t in range(begin, end):
        if returns[t]["made"]:
            learn(learner, returns, t)
