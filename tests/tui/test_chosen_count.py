from engine.analysis.counting import exact_indices
from engine.charts.system_files import load_system
from engine.charts.systems import Index, System
from engine.game.moves import DECLINE, INSURE
from engine.game.rules import PRESETS
from engine.play.chosen_count import ChosenCount
from engine.storage.counting import SPOT_CHECK, CountRecord
from engine.storage.database import Database
from tests.tui.driver import press, running, screen_text
from tui.session import Session

HALVES, HI_LO = load_system("halves").tags, load_system("hi-lo").tags


async def test_the_table_follows_the_chosen_count_and_it_is_remembered(tmp_path):
    path, insurance = tmp_path / "saved.sqlite3", (Index(0, 3.0, INSURE, DECLINE),)
    chosen = ChosenCount(System("mine", HALVES, insurance), 25).with_bets((1, 3))
    async with running(rules="single-deck", seed=5, path=path) as pilot:
        session = pilot.app.session
        assert session.chosen_count.system.name == "hi-lo"
        assert session.chosen_count.bets == (1, 2, 4, 8, 12)
        session.choose_count(chosen)
        await press(pilot, "u")
        played = session.game.round
        seen = (played.dealer.cards[0], *played.hands[0].cards)
        count = sum(HALVES[card.value - 2] for card in seen)
        assert f"Count {count:+g}, true {count * 52 / 49:+.1f}" in screen_text(pilot.app)
    async with running(rules="single-deck", path=path) as pilot:
        assert pilot.app.session.chosen_count == chosen
        assert pilot.app.session.indices() == insurance


def test_answers_count_for_the_chosen_system():
    session = Session(Database(None), PRESETS["single-deck"], 1)
    session.choose_count(ChosenCount(System("mine", HALVES, ())))
    session.record_count(SPOT_CHECK, True, 1.0)
    records = (CountRecord(session.database, session.rules, tags) for tags in (HALVES, HI_LO))
    assert [record.scores()[SPOT_CHECK].answers for record in records] == [1, 0]


async def test_a_system_without_indices_gets_the_solvers_in_the_background():
    async with running(rules="vegas-strip") as pilot:
        session = pilot.app.session
        assert session.indices() is None
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        assert session.indices() == exact_indices(session.rules, session.chosen_count.system.tags)
