"""The dialog that sets up a race."""

from itertools import zip_longest

from textual.app import ComposeResult
from textual.widgets import Static

from engine.analysis.entrants import entrant_text
from engine.analysis.race import MAX_ENTRANTS, Race
from engine.common.parsing import parse_seed
from engine.learning.methods import control_methods
from tui.screens.dialog import Dialog, text_field

_LONGEST = 1000  # room for a path and a learner's arguments


def _advice() -> str:
    *others, last = control_methods()
    return (
        f"A method ({', '.join(others)} or {last}), and any of epsilon=, alpha=, gamma= and "
        "every-visit. For example: epsilon-soft, epsilon=0.05, alpha=0.01\n"
        "Or run a class of your own: agent=my.py:Learner, learning_rate=0.01"
    )


class RaceDialog(Dialog[Race]):
    heading, accept_label = "Set up a race", "Race"

    def __init__(self, race: Race) -> None:
        super().__init__()
        self._race = race

    def form(self) -> ComposeResult:
        for index, text in zip_longest(range(MAX_ENTRANTS), map(entrant_text, self._race.entrants)):
            yield text_field(f"Entrant {index + 1}", f"entrant{index}", text, "none", _LONGEST)
        yield Static(_advice(), classes="advice")
        yield text_field("Episodes", "episodes", f"{self._race.episodes:,}")
        yield text_field("Seeds", "seeds", len(self._race.seeds))
        yield text_field("First seed", "seed", self._race.seeds[0], "a fresh one")

    def answer(self) -> Race:
        entrants = [text for index in range(MAX_ENTRANTS) if (text := self.text(f"entrant{index}"))]
        rules, seed = self._race.entrants[0].rules, parse_seed(self.text("seed") or None)
        return Race.checked(rules, entrants, self.text("seeds"), self.text("episodes"), seed)
