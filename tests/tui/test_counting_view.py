"""Train's Counting view."""

import re
from dataclasses import replace

import pytest

from engine.charts.system_files import load_system
from engine.common.folders import agents_path
from engine.game.cards import parse_cards
from engine.game.cards_left import cards_left
from engine.game.moves import HIT, STAND
from engine.game.rules import TEXTBOOK
from engine.learning.counting.estimates import Learning
from engine.learning.counting.worth import at_counts, worth_of
from engine.live.memory import Memory
from engine.live.report import Phase
from tests.counting_run import SETTINGS, whole_run
from tests.hasty import hasty
from tests.tui.driver import count, make_app, press, running, screen_text, settle
from tests.tui.test_zooming import on_screen
from tui.drawing.columns import Column, Slots, chip, draw_columns
from tui.drawing.palette import DARK
from tui.screens.train.counting.edge import draw_edge
from tui.screens.train.counting.indices import draw_indices
from tui.screens.train.counting.stages import draw_stages
from tui.screens.train.counting.view import _draw_cards
from tui.screenshots import picture_of
from tui.widgets.canvas import Room

PANELS = ["cards", "indices", "edge", "winnings"]


async def show(pilot, report):
    counter, phase = (
        pilot.app.session.counter,
        Phase.SETTLED if report.known.settled else Phase.PAUSED,
    )
    counter.status = replace(counter.status, report=report, phase=phase)
    pilot.app.main.show()
    await settle(pilot)


def drawn(draw, *data, size=(78, 18)):
    return "\n".join(line.plain for line in draw(Room(*size, DARK), *data))


async def test_it_needs_a_shoe_and_has_the_training_keys_only_while_it_is_open():
    async with running() as pilot:
        app, session = pilot.app, pilot.app.session
        await press(pilot, "2", "c", *"vvvv")
        assert "Counting" not in screen_text(app) and "grid" in on_screen(app)
        app.restart(SETTINGS)
        await press(pilot, "v", "v", "v")
        assert "c Counting" in screen_text(app) and session.counter._held
        await press(pilot, "v", "minus", "space", "l")
        assert list(on_screen(app)) == PANELS and screen_text(app).count("will") == 4
        assert (session.trainer._held, session.counter._held) == (True, False)
        assert (session.trainer.status.speed, session.counter.status.speed) == (1, 0.5)
        assert (session.trainer._paused, session.counter._paused) == (False, True)
        assert session.preferences.level == session.counter.level == 2
        await press(pilot, "1")
        assert (session.trainer._held, session.counter._held) == (False, True)
        await press(pilot, "2", "question_mark")
        assert "Under rules with a shoe, c on Train" in screen_text(app)
        await press(pilot, "escape", "z")
        app.restart(replace(SETTINGS, rules=TEXTBOOK))
        await settle(pilot)
        assert list(on_screen(app)) == ["grid"] and session.watched is session.trainer
        assert session.counter._held and session.learned_system() is None


async def test_a_remembered_count_is_back_zooms_exports_and_0_relearns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, known = tmp_path / "saved.sqlite3", whole_run().reports[-1].known
    Memory(agents_path(path)).of_counting(1).keep(SETTINGS, whole_run().saved)
    with hasty():
        async with running(rules="downtown", path=path, size=(120, 36)) as pilot:
            app = pilot.app
            await press(pilot, "2", "c")
            await count(pilot, 0)
            assert "remembered" in screen_text(app)
            assert f"SCORE {known.worth.score.value:.1f} ±" in screen_text(app)
            assert not re.search("[▀-█]", picture_of(app)) and "█" in screen_text(app)
            await press(pilot, "z")
            for name in PANELS:
                assert on_screen(app) == {name: (120, 34)}
                await press(pilot, "tab")
            await press(pilot, "e", "escape", "0")
            assert load_system(next(tmp_path.glob("blackjack-count*.toml"))).bets == known.bets
            await count(pilot, 1)
            assert "● Card values" in screen_text(app) and "remembered," not in screen_text(app)
            assert app.session.learned_system().system.indices == known.indices


async def test_a_count_learned_in_the_view_is_played_and_bet_at_the_table(tmp_path):
    path, saved = tmp_path / "saved.sqlite3", whole_run().saved
    with hasty():
        async with running(rules="downtown", path=path) as pilot:
            session, game = pilot.app.session, pilot.app.session.game
            await press(pilot, "u")
            assert "cannot count yet" in screen_text(pilot.app)
            # The shared run stands in for one of its own, which would take ten seconds.
            Memory(agents_path(path)).of_counting(1).keep(SETTINGS, saved)
            await press(pilot, "2", "c")
            await count(pilot, 0)
            await press(pilot, "1")
            learned = session.learned_system()
            assert "cannot count" not in screen_text(pilot.app)

            # 16 v 10, in a shoe that has lost small cards and in one that has lost tens.
            for seen, move, units in (("3,4,5,6," * 5, STAND, -1), ("T," * 12, HIT, 0)):
                game.table.stack(cards_left(game.rules, seen[:-1]), parse_cards("7,T,T,6"))
                game.deal(for_agent=True)
                game.agent_moves()
                assert game.round.moves == (move,)
                assert game.table.bet == max(10 * learned.system.bets[units], 1)
            assert learned.system.bets[-1] > learned.system.bets[0]


def test_guesses_look_like_guesses_until_they_are_final():
    run = whole_run()
    for learning, draw in (
        (Learning.CARD_VALUES, _draw_cards),
        (
            Learning.INDICES,
            lambda room, r: draw_indices(room, r.known.indices, r.exact, r.known.learning),
        ),
        (Learning.BETS, draw_edge),
        (Learning.SCORE, draw_stages),
    ):
        assert "?" in drawn(draw, run.during(learning)[-1])
        assert "?" not in drawn(draw, run.during(learning + 1)[0])


@pytest.mark.parametrize("width", [110, 160])
def test_the_last_sentence_is_whole(width):
    sentence = drawn(draw_stages, whole_run().reports[-1], size=(width, 2)).splitlines()[1]
    assert len(sentence) <= width and ("play alone" in sentence) == (width == 160)


def test_a_bar_is_solid_only_as_far_as_it_is_sure():
    columns = [Column(chip("a", 4, ""), 3, 2, 4), Column(chip("b", 4, ""), -1, 0, -2)]
    lines = draw_columns(columns, (-2, 4), "", Slots(7, 0, 5), 7, replace(DARK, mono=True))
    assert [line.plain[7:].rstrip() for line in lines] == [
        "░░░░",
        "░▒▒░",
        "░▒▒░",
        "░██░",
        "  a    b",
        "     ░██░",
        "     ░░░░",
    ]


def test_a_game_that_loses_is_said_to_and_every_moment_fits_any_room():
    last = whole_run().reports[-1]
    tally = last.known.tally.copy()
    tally[..., 1] -= 0.05 * tally[..., 0]
    known = replace(last.known, worth=worth_of(tally, (1,)), bets=(1,), indices=())
    lost = replace(
        last, known=known, by_count=tuple(a for a in at_counts(tally, (1,)) if not a.count)
    )
    text = drawn(draw_stages, lost)
    assert "cannot be beaten" in text and "SCORE" not in text and "it loses" in text
    for size in ((1, 1), (9, 3), (30, 7), (46, 9), (298, 96)):
        for report in (lost, last):
            for draw in (_draw_cards, draw_edge):
                lines = drawn(draw, report, size=size).splitlines()
                assert size[0] < 30 or len(lines) == size[1]
                assert size[0] < 30 or max(len(line.rstrip()) for line in lines) <= size[0]


@pytest.mark.parametrize(
    ("learning", "size", "theme"),
    [
        (Learning.CARD_VALUES, (120, 36), "light"),
        (Learning.INDICES, (80, 24), "light"),
        (Learning.NOTHING, (80, 24), "dark"),
        (Learning.NOTHING, (160, 48), "dark"),
    ],
    ids=["early", "middle", "settled-small", "settled-large"],
)
def test_screen(snap_compare, learning, size, theme):
    reports = whole_run().during(learning)

    async def set_the_scene(pilot):
        await press(pilot, "2", "c")
        await show(pilot, reports[len(reports) // 2])

    app = make_app(rules="downtown", theme=theme)
    assert snap_compare(app, terminal_size=size, run_before=set_the_scene)
