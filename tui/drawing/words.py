"""Rules and rounds in plain words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.game.cards import VALUES, value_name
from engine.game.hands import hand_name
from engine.game.moves import MOVE_NAMES
from engine.game.playback import Hand, Round
from engine.game.rules import Rules, casino_phrases, rules_that_apply
from engine.game.states import DRAWN, INSURANCE_STATE, stage_in, state_name

if TYPE_CHECKING:
    from engine.storage.progress import Habit

_GYMNASIUM = {
    "textbook": "a natural beats 21",
    "gym-v0": "a natural is just 21",
    "gym-natural": "a natural pays 3:2",
}


def rule_phrases(rules: Rules) -> list[str]:
    if not rules.casino:
        return ["hit or stand", "infinite deck", _GYMNASIUM[rules.game]]
    return casino_phrases(rules)


def off_the_top(rules: Rules) -> str:
    """What to add to an exact return, where a cut card makes it differ from the game as dealt."""
    return " off the top" * (rules.casino and rules.cut_card > 0)


def shoe_text(shoe: Sequence[int]) -> str:
    counts = (f"{value_name(value)}×{count}" for value, count in zip(VALUES, shoe, strict=True))
    return f"{sum(shoe)} cards left before the deal: {' '.join(counts)}"


def rules_shorthand(rules: Rules) -> str:
    """As casino guides write them; the help explains it."""
    if not rules.casino:
        return "hit or stand"
    words = (rule.shorthand(rules) for rule in rules_that_apply(rules).values())
    return " ".join(filter(None, words))


def total_text(hand: Hand) -> str:
    if hand.natural or len(hand.cards) < 2:
        return "blackjack" if hand.natural else "waiting"
    return f"bust {hand.total}" if hand.total > 21 else hand_name(hand.code)


def why(played: Round, hand: Hand) -> str:
    """What decided a finished hand."""
    dealer, result = played.dealer, hand.result or 0
    if dealer.natural and played.rules.original_bets_only and result > -hand.stake:
        if hand.stake > 1 and result:
            return "dealer's blackjack, double returned"
        if not (result or hand.natural):
            return "dealer's blackjack, bet returned"
    if hand.surrendered and result > -1:
        return "you surrendered"
    if hand.total > 21:
        return f"you bust with {hand.total}"
    if hand.natural and result > 0:
        return "blackjack"
    if dealer.natural and (result < 0 or hand.natural):
        return "both have blackjack" if hand.natural else "dealer's blackjack"
    if dealer.total > 21:
        return f"dealer busts with {dealer.total}"
    if not result:
        return f"both have {hand.total}"
    return f"{hand.total} {'beats' if result > 0 else 'loses to'} {dealer.total}"


def habit_text(habit: "Habit") -> str:
    if habit.state == INSURANCE_STATE:
        return f"{MOVE_NAMES[habit.move]} against an ace"
    drawn = " (3+ cards)" * (stage_in(habit.state) == DRAWN)
    return (
        f"{state_name(habit.state)}{drawn}: {MOVE_NAMES[habit.move]}, not {MOVE_NAMES[habit.best]}"
    )
