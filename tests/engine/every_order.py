"""A tiny shoe's exact return, by playing out every order of its cards through the real round.

Orders that begin with the cards that a round used all end alike, so they are played once.
"""

from collections import Counter

from engine.game.cards import DECK, VALUES
from engine.game.moves import DECLINE
from engine.game.playback import play
from engine.game.states import INSURANCE_STATE

CARD_OF = {card.value: card for card in DECK}


def over_next_card(left, value):
    """The mean of `value(card, the cards then left)`."""
    assert left, "the round ran out of cards"
    parts = (count * value(card, left - Counter([card])) for card, count in left.items())
    return sum(parts) / left.total()


def played_out(rules, cards, left, policy, moves=()):
    """`cards` begin with the hole card, the up card and the player's two."""
    played = play(rules, [CARD_OF[card] for card in cards], moves)
    if played.used > len(cards):
        return over_next_card(
            left, lambda card, rest: played_out(rules, (*cards, card), rest, policy, moves)
        )
    if asked := played.question:
        move = DECLINE if asked.state == INSURANCE_STATE else policy(asked)
        return played_out(rules, cards, left, policy, (*moves, move))
    return float(played.result)


def round_return(rules, shoe, *policies):
    """Each deal is played by whichever of the policies does best with it."""

    def dealt(seen, left):
        if len(seen) < 3:
            return over_next_card(left, lambda card, rest: dealt((*seen, card), rest))
        return max(hidden(seen, left, policy) for policy in policies)

    def hidden(seen, left, policy):
        return over_next_card(
            left, lambda hole, rest: played_out(rules, (hole, *seen), rest, policy)
        )

    return dealt((), +Counter(dict(zip(VALUES, shoe, strict=True))))


def move_value(rules, shoe, question, move, policy):
    """Of a two-card hand's first move, given that no peek ends the round."""
    seen = (question.up, *question.cards)
    left = Counter(dict(zip(VALUES, shoe, strict=True))) - Counter(seen)
    holes = Counter({c: n for c, n in left.items() if not (rules.peek and c + question.up == 21)})
    moves = (DECLINE, move) if question.up == 11 else (move,)

    def given(hole, _):
        return played_out(rules, (hole, *seen), left - Counter([hole]), policy, moves)

    return over_next_card(holes, given)
