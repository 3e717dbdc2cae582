"""What a round has at stake."""

from fractions import Fraction

from engine.game.playback import Round


def stake_of(played: Round) -> Fraction:
    """The money on the table, in bets."""
    bets = sum(hand.stake for hand in played.hands) + Fraction(played.insurance is not None, 2)
    return bets * played.rules.casino
