"""A round as plain text, for the `ansi` render mode."""

from collections.abc import Sequence

from engine.game.cards import value_name
from engine.game.episode import Records
from engine.game.hands import hand_name, hand_of, total_of
from engine.game.moves import INSURE, MOVE_NAMES, moves_in
from engine.game.round import MAX_HANDS, Outcome


def _cards_text(cards: Sequence[int]) -> str:
    hand = hand_of(cards)
    name = "bust" if total_of(hand) > 21 else hand_name(hand)
    return f"{' '.join(map(value_name, cards))} ({name})"


def round_text(
    cards: Sequence[int], start: int, outcome: Outcome, hands: Records, episode: Records
) -> str:
    played, steps = hands[: outcome.played], episode[: outcome.steps]
    hole, up = cards[start : start + 2]
    if outcome.finished:
        lines = [f"Dealer: {_cards_text([up, hole, *cards[played[-1]['end'] : outcome.end]])}"]
    else:
        lines = [f"Dealer: {value_name(up)} ?"]
    for hand in played:
        held = [cards[hand["first"]], *cards[hand["second"] : hand["end"]]]
        note = " doubled" * int(hand["stake"] > 1) + " surrendered" * int(hand["surrendered"])
        lines.append(f"Player: {_cards_text(held)}{note}")
    for hand in hands[MAX_HANDS : MAX_HANDS + outcome.waiting]:
        lines.append(f"Player: {value_name(cards[hand['first']])} (waiting)")
    if INSURE in steps["move"]:
        lines.append("Insured")
    if outcome.finished:
        lines.append(f"Reward: {outcome.result:+g}" if outcome.result else "Reward: 0")
    else:
        moves = moves_in(int(steps[-1]["legal"]))
        lines.append("Actions: " + ", ".join(f"{move} {MOVE_NAMES[move]}" for move in moves))
    return "\n".join(lines) + "\n"
