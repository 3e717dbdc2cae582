"""Random rules, and random play, for property tests."""

from hypothesis import strategies as st

from engine.game.moves import moves_in
from engine.game.rules import Rules, change_rules


@st.composite
def casino_rules(draw):
    decks = draw(st.sampled_from([1, 1, 2, 6, 8, "infinite"]))
    max_hands = draw(st.integers(1, 4))
    flags = ("hit_soft_17", "peek", "double_after_split", "surrender", "insurance")
    settings = {flag: draw(st.booleans()) for flag in flags} | {
        "decks": decks,
        "cut_card": 0 if decks == "infinite" else draw(st.integers(0, 52 * decks - 1)),
        "blackjack_pays": draw(st.sampled_from(["3:2", "6:5", "1:1", "4:3", "1.33", "9.99"])),
        "double": draw(st.sampled_from(["any", "9-11", "9-10", "10-11", "none"])),
        "max_hands": max_hands,
        "resplit_aces": max_hands > 2 and draw(st.booleans()),
        "hit_split_aces": max_hands > 1 and draw(st.booleans()),
    }
    if not settings["peek"]:
        settings["surrender"] = draw(st.sampled_from([False, True, "early", "early-10"]))
        settings["original_bets_only"] = draw(st.booleans())
    return change_rules(Rules(), settings)


def play_out(table, luck):
    """Finish the round at random. Works on a Table or a TableGame."""
    while question := table.round.question:
        table.move(luck.choice(moves_in(question.legal)))
    return table.round
