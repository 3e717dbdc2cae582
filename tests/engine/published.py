"""Published strategies, typed in."""

from engine.charts.systems import INSURANCE_CELL, Index
from engine.game.hands import pair_of
from engine.game.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER
from engine.game.states import cell_of

# The lowest total to stand on against 2 to A: Sutton & Barto, 2nd edition, Figure 5.2.
FIGURE_5_2 = {
    "hard": (13, 13, 12, 12, 12, 17, 17, 17, 17, 17),
    "soft": (18, 18, 18, 18, 18, 18, 18, 19, 19, 19),
}


def book_action(state):
    kind, total = state["hand"].split()
    column = 9 if state["dealer"] == "A" else int(state["dealer"]) - 2
    return "stand" if int(total) >= FIGURE_5_2[kind][column] else "hit"


# Six decks, S17, DAS, late surrender: https://github.com/hhoppe/blackjack
VEGAS_STRIP_CHART = """\
hand,2,3,4,5,6,7,8,9,10,A
hard 5-8,H,H,H,H,H,H,H,H,H,H
hard 9,H,D,D,D,D,H,H,H,H,H
hard 10,D,D,D,D,D,D,D,D,H,H
hard 11,D,D,D,D,D,D,D,D,D,H
hard 12,H,H,S,S,S,H,H,H,H,H
hard 13-14,S,S,S,S,S,H,H,H,H,H
hard 15,S,S,S,S,S,H,H,H,R,H
hard 16,S,S,S,S,S,H,H,R,R,R
hard 17+,S,S,S,S,S,S,S,S,S,S
soft 13-14,H,H,H,D,D,H,H,H,H,H
soft 15-16,H,H,D,D,D,H,H,H,H,H
soft 17,H,D,D,D,D,H,H,H,H,H
soft 18,S,Ds,Ds,Ds,Ds,S,S,H,H,H
soft 19-21,S,S,S,S,S,S,S,S,S,S
pair 2,P,P,P,P,P,P,H,H,H,H
pair 3,P,P,P,P,P,P,H,H,H,H
pair 4,H,H,H,P,P,H,H,H,H,H
pair 5,D,D,D,D,D,D,D,D,H,H
pair 6,P,P,P,P,P,H,H,H,H,H
pair 7,P,P,P,P,P,P,H,H,H,H
pair 8,P,P,P,P,P,P,P,P,P,P
pair 9,P,P,P,P,P,S,P,P,S,S
pair 10,S,S,S,S,S,S,S,S,S,S
pair A,P,P,P,P,P,P,P,P,P,P
"""

# Hi-Lo, six decks, S17: Schlesinger's Illustrious 18, then the Fab 4, as listed by
# https://github.com/mhluska/blackjack-simulator. Published lists differ by a count.
# Each is (hard total, "pair T" or "insurance"; up card, ace = 11; index; move above; move below).
ILLUSTRIOUS_22 = (
    ("insurance", 11, 3, INSURE, DECLINE),
    (16, 10, 0, STAND, HIT),
    (15, 10, 4, STAND, HIT),
    ("pair T", 5, 5, SPLIT, STAND),
    ("pair T", 6, 4, SPLIT, STAND),
    (10, 10, 4, DOUBLE, HIT),
    (12, 3, 2, STAND, HIT),
    (12, 2, 3, STAND, HIT),
    (11, 11, 1, DOUBLE, HIT),
    (9, 2, 1, DOUBLE, HIT),
    (10, 11, 4, DOUBLE, HIT),
    (9, 7, 3, DOUBLE, HIT),
    (16, 9, 5, STAND, HIT),
    (13, 2, -1, STAND, HIT),
    (12, 4, 0, STAND, HIT),
    (12, 5, -2, STAND, HIT),
    (12, 6, -1, STAND, HIT),
    (13, 3, -2, STAND, HIT),
    (14, 10, 3, SURRENDER, HIT),
    (15, 10, 0, SURRENDER, HIT),
    (15, 9, 2, SURRENDER, HIT),
    (15, 11, 1, SURRENDER, HIT),
)


def published_indices():
    """ILLUSTRIOUS_22 as the engine's."""

    def cell(hand, up):
        if hand == "insurance":
            return INSURANCE_CELL
        return cell_of(pair_of(10) if hand == "pair T" else hand, up)

    return tuple(Index(cell(hand, up), *rest) for hand, up, *rest in ILLUSTRIOUS_22)
