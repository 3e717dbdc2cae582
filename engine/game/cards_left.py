"""A shoe part of the way through: the cards left of each value, in the order of VALUES."""

from collections.abc import Iterable, Sequence

from engine.common.errors import InputError
from engine.common.parsing import parse_count, split_list
from engine.game.cards import ACE, DECK, VALUES, index_of, parse_cards, value_name
from engine.game.holdings import LOW_VALUES, Floats, fresh_shoe, set_of
from engine.game.rules import Rules

CardsLeft = tuple[int, ...]

_MOST_CARDS = 8 * len(DECK)
_LAST_HIT, _DEALER_DONE = 20, 17  # the most that a player may hit; what any dealer stands above


def check_finite(rules: Rules, trouble: str) -> None:
    if not rules.shoe_size:
        raise InputError(
            f"{rules.name} deals from an infinite deck, so {trouble}; "
            "choose rules with a shoe, such as vegas-strip"
        )


def check_supply(
    rules: Rules, wanted: Iterable[int], saying: str = "that takes", shoe: Floats | None = None
) -> None:
    """`wanted` counts the cards of each value. The shoe is fresh unless it is given."""
    name = f"a {rules.decks}-deck shoe" if shoe is None else "the shoe"
    supplies = fresh_shoe(rules) if shoe is None else shoe
    for value, count, supply in zip(VALUES, wanted, supplies, strict=True):
        if rules.shoe_size and count > supply:
            raise InputError(
                f"{saying} {count} card{'s' * (count != 1)} worth {value_name(value)}, "
                f"but {name} holds {supply:g}"
            )


def _counts_in(shoe: str) -> CardsLeft:
    words = split_list(shoe)
    if len(words) != len(VALUES):
        raise InputError(
            f"a shoe is ten counts, of the cards left from 2 to 9, tens and aces, not {len(words)}"
        )
    return tuple(
        parse_count(word, f"the shoe's count of cards worth {value_name(value)}", 0, _MOST_CARDS)
        for value, word in zip(VALUES, words, strict=True)
    )


def cards_left(rules: Rules, seen: str | None = None, shoe: str | None = None) -> CardsLeft | None:
    """From the cards `seen` since the shuffle, or the ten counts of a `shoe`. None for neither."""
    if seen is None and shoe is None:
        return None
    if seen is not None and shoe is not None:
        raise InputError("give either the cards seen or the shoe that is left, not both")
    check_finite(rules, "no cards leave it")
    if shoe is not None:
        counts = _counts_in(shoe)
        check_supply(rules, counts, "that shoe has")
        return counts
    gone = set_of([card.value for card in parse_cards(seen or "", limit=_MOST_CARDS)])
    check_supply(rules, gone.tolist(), "you have seen")
    return tuple(int(count) for count in fresh_shoe(rules) - gone)


def check_enough(
    rules: Rules, shoe: Floats, pairs: Sequence[int] = VALUES, up: int | None = None
) -> None:
    """Refuse a shoe that a round might outrun, if these `pairs` may be split in it.

    With aces as 1, a hand takes at most 20 points and one card more. A card can be wanted only
    while the last hand has 20 or less, and the dealer two cards or 17 or less.
    """
    largest, points = LOW_VALUES[shoe > 0].max(initial=0), shoe @ LOW_VALUES
    shown = largest if up is None else LOW_VALUES[index_of(up)]
    one_hand = _LAST_HIT + max(_DEALER_DONE, shown + largest)
    too_small = f"the shoe is too small for a round, with {shoe.sum():g} left"
    if points <= one_hand:
        raise InputError(f"{too_small}: it could run out")
    for pair in pairs:
        most = rules.max_hands if pair != ACE or rules.resplit_aces else min(rules.max_hands, 2)
        each = largest + (_LAST_HIT if pair != ACE or rules.hit_split_aces else 1)
        if points <= one_hand + each * (min(most, shoe[index_of(pair)]) - 1):
            raise InputError(
                f"{too_small}: it could run out after a split of {value_name(pair)}s; "
                "a lower max_hands needs fewer cards"
            )
