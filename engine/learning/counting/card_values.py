"""What each card is worth: Monte Carlo prediction with linear features (sections 9.3 and 9.4).

The state is the shoe before a round. Its features say how many cards of each value are gone
beyond their share, for the cards that are left, and v̂(s, w) = wᵀx(s) is fitted to the round's
return. A card's weight is then its effect of removal.
"""

import numpy as np

from engine.charts.systems import SHARES
from engine.game.cards import VALUES, index_of
from engine.game.holdings import Floats
from engine.game.house import House
from engine.game.moves import INSURANCE_ANSWERS, NO_MOVE
from engine.game.round import AMPLE_BETS, Setup
from engine.game.shoe import needs_shuffle
from engine.learning.choices import policy_move
from engine.learning.counting.least_squares import Fit, fit
from engine.learning.method import Learner
from engine.learning.runtime.dealing import Workspace, ordinary_deal

CARDS = len(VALUES)
SAMPLE_SIZE = 1 + CARDS + 1


def play(house: House, workspace: Workspace, player: Learner, gone: Floats, z: Floats) -> None:
    """Play a round by the chart for each row of z, and write there x(S) and then G."""
    shoe, size = workspace.shoe, house.shoe_size
    setup = Setup(2, AMPLE_BETS, INSURANCE_ANSWERS, 1, NO_MOVE, 0)
    for sample in z:
        seen = int(shoe.position[0])
        if needs_shuffle(house, seen):
            seen, gone[:] = 0, 0.0
        weight = (size - 1) / (size - seen)  # a card matters more when few are left
        sample[0] = 1.0
        for card in range(CARDS):
            sample[1 + card] = (gone[card] - seen * SHARES[card]) * weight
        outcome = ordinary_deal(house, workspace, setup, policy_move, player)
        sample[1 + CARDS] = outcome.result
        for position in range(seen, outcome.end):
            gone[index_of(shoe.cards[position])] += 1


def effects_from(sums: Floats) -> Fit:
    """The features add up to 0, so a constant in w is free. A card at random has no effect."""
    w, covariance = fit(sums)
    centred = np.eye(CARDS) - SHARES
    return Fit(centred @ w[1:], centred @ covariance[1:, 1:] @ centred.T)
