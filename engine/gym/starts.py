"""Exploring starts for the environment: from `reset`'s options to the cards of a round."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from engine.common.errors import InputError, quote, unknown
from engine.game.cards import ACE, VALUES, parse_cards
from engine.game.hands import BLACKJACK, hand_of, total_of
from engine.game.holdings import Floats, all_holdings, deal_chances
from engine.game.house import drawn_moves, house_of, opening_moves
from engine.game.moves import INSURANCE_ANSWERS
from engine.game.observations import INSURANCE, NO_DECISION, TWO_CARDS
from engine.game.playback import check_shoe_holds
from engine.game.rules import Rules
from engine.gym.stepping import ANY_CARD, NO_NATURAL, Observation, observe

OPTIONS = ("observation", "player", "dealer", "draws")
MAX_NAMED = 32  # even one deck then has a hole card left that makes no natural


class Start(NamedTuple):
    cards: tuple[int, ...]  # the hole card, the up card, the player's, then any draws
    held: int  # how many are the player's
    barred: int = INSURANCE_ANSWERS


class WeightedStarts(NamedTuple):
    """Those that some options allow."""

    starts: list[Start]
    cumulative: Floats  # their weights

    def pick(self, generator: np.random.Generator) -> Start:
        point = generator.random() * self.cumulative[-1]
        return self.starts[int(self.cumulative.searchsorted(point))]


def _open_hole(rules: Rules, player: list[int]) -> int:
    """A hand that is being played has come past the dealer's peek."""
    natural = len(player) == 2 and hand_of(player) == BLACKJACK
    return NO_NATURAL if house_of(rules).peek and not natural else ANY_CARD


@lru_cache(maxsize=4)
def _by_observation(rules: Rules) -> dict[Observation, WeightedStarts]:
    """Each unsplit hand is as likely as it is for a player who always hits."""
    house, holdings = house_of(rules), all_holdings()
    found: dict[Observation, list[tuple[Start, float]]] = defaultdict(list)
    for counts, chances in zip(holdings.held, deal_chances(rules, holdings).tolist(), strict=True):
        player = np.repeat(VALUES, counts).tolist()
        hand, two_cards, hole = hand_of(player), len(player) == 2, _open_hole(rules, player)
        legal = drawn_moves(house, hand)
        if two_cards:
            legal = opening_moves(house, hand, player[0], player[1], 1)
        for up, chance in zip(VALUES, chances, strict=True):
            if not chance or not _in_shoe(rules, [*player, up]):
                continue
            start = Start((hole, up, *player), len(player))
            seen = observe(hand, player[0], two_cards, up, legal)
            if seen[-1] != NO_DECISION and rules.casino:
                found[seen].append((start, chance))
            if seen[-1] == TWO_CARDS or not rules.casino:
                found[seen[:3]].append((start, chance))
            if house.insurance and two_cards and up == ACE:
                seen = observe(hand, player[0], True, up, INSURANCE_ANSWERS)
                found[seen].append((Start((ANY_CARD, up, *player), 2, 0), chance))
    return {
        seen: WeightedStarts(
            [start for start, _ in each], np.cumsum([chance for _, chance in each])
        )
        for seen, each in found.items()
    }


def _in_shoe(rules: Rules, cards: list[int]) -> bool:
    try:
        check_shoe_holds(rules, cards)
    except InputError:
        return False
    return True


def _why_not(rules: Rules, seen: Observation) -> str:
    total, up, usable, *casino = seen
    if casino and not (rules.casino and len(casino) == 2):
        return f"an observation under {rules.name} has {'3 or 5' if rules.casino else 3} parts"
    if not 1 <= up <= 10:
        return "the dealer's card is 1 (an ace) to 10"
    if usable not in (0, 1):
        return "the usable ace is 0 or 1"
    if not (12 if usable else 4) <= total <= 21:
        return "a total with a usable ace is 12 to 21" if usable else "a hard total is 4 to 21"
    if casino[1:] == [INSURANCE]:
        if not rules.insurance:
            return f"{rules.name} has no insurance"
        return "insurance is offered on two cards against an ace, with 0 for the pair"
    if total == 21 or casino[1:] == [NO_DECISION]:
        return "it has no decision to make"
    return f"under {rules.name} no unsplit hand of that total has that pair and stage"


def _from_observation(rules: Rules, observation: Any) -> WeightedStarts:
    try:
        parts = [bool(part) if isinstance(part, np.bool_) else part for part in observation[:6]]
        seen = tuple(map(operator.index, parts))
    except (TypeError, LookupError):
        seen = ()
    if len(seen) < 3:
        raise InputError(
            f"an observation is whole numbers such as (16, 10, 0), not {quote(observation)}"
        )
    if starts := _by_observation(rules).get(seen):
        return starts
    raise InputError(f"cannot start from {seen}: {_why_not(rules, seen)}")


def _values(options: Mapping[str, Any], name: str) -> list[int]:
    """Cards as text, such as "A,6", or one or more ranks or numbers, where an ace is 1 or 11."""
    given = options.get(name, ())
    given = given.tolist() if isinstance(given, np.ndarray) else given
    several = isinstance(given, Iterable) and not isinstance(given, str)
    words = map(str, islice(given, MAX_NAMED + 1) if several else [given])
    try:
        cards = parse_cards(",".join("A" if word in ("1", "11") else word for word in words))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return [card.value for card in cards]


def _from_cards(rules: Rules, options: Mapping[str, Any]) -> Start:
    player, dealer, draws = (_values(options, name) for name in ("player", "dealer", "draws"))
    if len(player + dealer + draws) > MAX_NAMED:
        raise InputError(f"a start names at most {MAX_NAMED} cards")
    if len(player) < 2:
        raise InputError(f"player needs at least two cards, not {len(player)}")
    if len(dealer) not in (1, 2):
        raise InputError(f"dealer needs the up card, or that and the hole card, not {len(dealer)}")
    if total_of(hand_of(player)) > 21:
        raise InputError("the player's cards are over 21: that hand has bust")
    if house_of(rules).peek and hand_of(dealer) == BLACKJACK and len(player) > 2:
        raise InputError("the dealer peeks, so that natural ends the round before the player draws")
    check_shoe_holds(rules, player + dealer + draws)
    hole = dealer[1] if dealer[1:] else _open_hole(rules, player)
    return Start((hole, dealer[0], *player, *draws), len(player))


def starts_from(rules: Rules, options: Mapping[str, Any]) -> WeightedStarts:
    if not isinstance(options, Mapping):
        raise InputError(f"options is a dict with {', '.join(OPTIONS)}, not {quote(options)}")
    for name in options:
        if name not in OPTIONS:
            raise unknown("option", name, OPTIONS)
    if "observation" not in options:
        return WeightedStarts([_from_cards(rules, options)], np.ones(1))
    if len(options) > 1:
        raise InputError("start from an observation or from cards, not both")
    return _from_observation(rules, options["observation"])
