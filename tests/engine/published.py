"""Published strategies, typed in."""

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
