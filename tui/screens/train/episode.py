"""A stepped episode: its cards, then a line for each move and what it taught."""

import math

from rich.text import Text

from engine.game.cards import value_name
from engine.game.hands import hand_of, total_of
from engine.game.moves import MOVE_NAMES
from engine.game.states import INSURANCE_STATE, OPENING, stage_in, state_name
from engine.learning.watching import Update, WatchedEpisode
from tui.drawing.numbers import aligned, count_text
from tui.widgets.canvas import Room
from tui.widgets.estimates import short_name


def _cards_text(cards: tuple[int, ...]) -> str:
    total = total_of(hand_of(cards))
    return f"{','.join(map(value_name, cards))} ({'bust' if total > 21 else total})"


def _is_later_stage(state: int) -> bool:
    """Such a state shares its name with the two cards dealt, but not its values."""
    return state != INSURANCE_STATE and stage_in(state) != OPENING


def episode_key(episode: WatchedEpisode, target: str) -> str:
    starred = any(_is_later_stage(step.state) for step in episode.steps)
    return "* after a hit or split: its own Q   " * starred + f"Q ← Q + step × ({target} − Q)"


def _bets_text(bets: float) -> str:
    return f"{bets:+z.2f}".removesuffix(".00") if abs(bets) > 1e-9 else "0"


def _update_columns(update: Update | None) -> list[str]:
    if update is None:
        return ["", "", "not counted"]
    # Enough decimals to see the change.
    change = abs(update.after - update.before) or 1
    places = min(max(1 - math.floor(math.log10(change)), 3), 7)
    size = update.step_size
    step = "1" if size > 0.999 else f"1/{count_text(1 / size)}" if size < 0.1 else f"{size:.2g}"
    values = f"{update.before:+z.{places}f} → {update.after:+z.{places}f}"
    return [_bets_text(update.target), step, values]


def draw_episode(room: Room, episode: WatchedEpisode, target: str) -> list[Text]:
    """`target` names what the values move toward."""
    palette, hands = room.palette, " and ".join(map(_cards_text, episode.hands))
    mood = palette.good if episode.result > 0 else palette.bad if episode.result else palette.text
    cards = Text.assemble(
        (" Agent ", palette.muted), (hands, "bold"),
        ("  dealer ", palette.muted), (_cards_text(episode.dealer), "bold"),
        ("  reward ", palette.muted), (_bets_text(episode.result), f"bold {mood}"),
    )  # fmt: skip
    if not episode.steps:
        return [cards, Text(" The dealer's blackjack left no move to learn from.", palette.muted)]
    rows = [
        [
            state_name(step.state) + "*" * _is_later_stage(step.state),
            short_name(MOVE_NAMES[step.move]),
            step.reason,
            _bets_text(step.reward),
            *_update_columns(step.update),
        ]
        for step in episode.steps
    ]
    heading, *lines = aligned(
        [["", "", "", "R", target, "step", "Q"], *rows], 3, 1 + (room.width > 72)
    )
    texts = [Text(f" {line}") for line in lines]
    for text, step in zip(texts, episode.steps, strict=True):
        text.highlight_words([short_name(MOVE_NAMES[step.move])], palette.moves[step.move])
        text.highlight_words(
            [step.reason], palette.accent if step.reason == "exploring" else palette.muted
        )
    if len(texts) > (spare := max(room.height - 2, 1)):
        texts[spare - 1 :] = [
            Text(f" and {len(texts) - spare + 1} more moves; zoom in for all", palette.muted)
        ]
    return [
        cards,
        *[Text()] * (room.height > len(texts) + 3),
        Text(f" {heading}", palette.muted),
        *texts,
    ]
