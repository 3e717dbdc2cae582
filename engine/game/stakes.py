"""What a round has at stake."""

from collections.abc import Sequence
from fractions import Fraction

from engine.game.cards import Card
from engine.game.hands import BLACKJACK, hand_of
from engine.game.playback import Round
from engine.game.rules import Rules


def is_natural(cards: Sequence[Card]) -> bool:
    """Whether a round with these cards deals the player one."""
    return hand_of(card.value for card in cards[2:4]) == BLACKJACK


def insurance_is_even_money(rules: Rules, cards: Sequence[Card]) -> bool:
    """At 3:2 alone, an insured natural wins one bet whatever the hole card, so it risks nothing."""
    return rules.blackjack_pays == Fraction(3, 2) and is_natural(cards)


def stake_of(played: Round) -> Fraction:
    """The money on the table, in bets."""
    bets = sum(hand.stake for hand in played.hands) + Fraction(played.insurance is not None, 2)
    return bets * played.rules.casino
