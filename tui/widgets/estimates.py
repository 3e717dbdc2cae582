"""What the panels that list a state's moves and estimates have in common."""

from engine.learning.verdicts import Certainty

Z_95 = 1.96
MOVE_LETTERS = "SHDPR"  # as on a chart, in the order of MOVE_NAMES
CERTAINTY_WORDS = {
    Certainty.UNVISITED: "not visited yet",
    Certainty.LEARNING: "still learning",
    Certainty.TOO_CLOSE: "too close to call",
    Certainty.DECIDED: "sure",
}


def short_name(move_name: str) -> str:
    return move_name.replace("surrender", "surr.")
