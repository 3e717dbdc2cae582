"""Each counting drill, and the drills on Progress, small and large."""

from itertools import count

import pytest

from engine.charts.systems import Index, System
from engine.game.moves import HIT, STAND
from engine.game.states import cell_of
from engine.play.chosen_count import ChosenCount
from tests.tui.counted_record import HI_LO, record_drills, record_table
from tests.tui.driver import LARGE, SMALL, make_app, press, settle

STAND_16 = Index(cell_of(16, 10), 0, STAND, HIT)

# The deck, what is on record, and the keys: those of a word are pressed at once.
SCENES = {
    "tags_empty": ("tags", [], "4"),
    "twos": ("twos", [record_drills], "4 enter,enter"),
    "ones_counted": ("ones", [record_drills], "4 l" + ",enter" * 49 + ",1,enter"),
    "tray": ("tray", [], "4 enter,2,full_stop"),
    "true_count_missed": ("true count", [], "4 enter,minus,9,enter"),
    "index_new": ("indices", [], "4"),
    "progress_no_bets": ("hard", [record_drills], "5"),
    "progress_counting": ("hard", [record_drills, record_table], "5 v"),
}


@pytest.mark.parametrize(
    ("size", "theme"), [(SMALL, "dark"), (LARGE, "light")], ids=["small-dark", "large-light"]
)
@pytest.mark.parametrize("name", SCENES)
def test_drill(snap_compare, monkeypatch, name, size, theme):
    (deck, records, keys), seconds = SCENES[name], count()
    monkeypatch.setattr("tui.screens.drill.pane.monotonic", lambda: next(seconds))
    app = make_app("vegas-strip", theme=theme)
    app.session.choose_count(ChosenCount(System(HI_LO.name, HI_LO.tags, (STAND_16,))))
    app.session.choose_deck(deck)
    for record in records:
        record(app.session.database)

    async def set_the_scene(pilot):
        await settle(pilot)
        for word in keys.split():
            *first, last = word.split(",")
            for key in first:
                app.simulate_key(key)
            await settle(pilot)
            await press(pilot, last)

    assert snap_compare(app, terminal_size=size, run_before=set_the_scene)
