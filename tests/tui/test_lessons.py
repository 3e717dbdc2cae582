"""The Learn tab."""

from dataclasses import replace

from rich.text import Text

from engine.game.cards import parse_cards
from engine.game.moves import HIT, STAND
from engine.game.playback import replay
from engine.game.rules import TEXTBOOK
from engine.learning.settings import Settings
from engine.lessons.your_hand import beginner
from tui.drawing.palette import DARK
from tui.screens.learn.lesson import Place
from tui.screens.learn.your_hand import YOUR_HAND
from tui.widgets.canvas import Room


def drawn(panel):
    return Text("\n").join(panel.draw(Room(46, 12, DARK))).plain


def test_a_td_agent_goes_forward_through_your_hand_to_its_own_targets():
    hand = replay(TEXTBOOK, *map(parse_cards, ("T,4", "9,T", "6")), [HIT, STAND])
    live = replace(beginner(), settings=Settings(method="sarsa", alpha=0.3))
    panel = YOUR_HAND.page(Place(0, 1, 1, hand, live)).left
    assert "sarsa" in panel.title
    assert "hit: R +0, target +0\n   n 0 → 1, step 0.3\n" in drawn(panel)
    assert "stand: R +1\n" in drawn(panel)
