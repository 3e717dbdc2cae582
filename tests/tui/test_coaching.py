"""The coach on the screen, with a shoe."""

import re
import threading
import time
from types import SimpleNamespace

import pytest

from engine.charts.systems import Index, System
from engine.game.cards import parse_cards
from engine.game.moves import DOUBLE, HIT
from engine.game.states import cell_of
from engine.live.count_report import LearnedSystem
from engine.play.chosen_count import ChosenCount
from engine.play.judge import Judge
from engine.solver.optimal import optimal_chart
from tests.engine.shoe_players import HI_LO
from tests.tui.driver import LARGE, SMALL, make_app, press, running, screen_text, settle

RICH = ",".join("23456" * 7 + "22")
NINE_V_7 = Index(cell_of(9, 7), 3.4, DOUBLE, HIT)
NOON = time.mktime((2027, 1, 2, 12, 0, 0, 0, 0, -1))


def app_at_plus_7(rules="vegas-strip", *, learned=False, count=True):
    """A 20 has been set up. After it comes 9 v 7 at a true count of +7, with a ten to draw."""
    app = make_app(rules, hand=("T,T", "9,9", ""), seen=RICH + ",2,2")
    session = app.session
    session.choose_count(ChosenCount(System("hi-lo", HI_LO, (NINE_V_7,))))
    session.prefer(count=count)
    if learned:
        own = System("learned", HI_LO, (NINE_V_7,), (1, 3, 7))
        session.learned_system = lambda: LearnedSystem(own, optimal_chart(session.rules), None)
    session.game.move(0)
    left = list(session.game.table.left)
    left[7:9] = left[7] - 2, left[8] - 2
    session.game.table.stack(tuple(left), parse_cards("T,7,5,4,K"))
    return app


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def test_it_teaches_the_index_and_judges_the_bet_and_progress_says_the_same():
    async with running(app_at_plus_7()) as pilot:
        await press(pilot, "n")
        assert "Count +39, true +7.6" in words(pilot)
        assert "✗ Your ramp bets 120 at a true count of +7, not 10." in words(pilot)
        assert "Bet 10, 20, 40, 80, 120 at true counts from 0 to +4." in words(pilot)
        assert "cannot count yet: c on Train teaches it" in words(pilot)
        await press(pilot, "h")
        lesson = "Double 9 v 7 from +3; you are at +7. Double makes"
        assert "✗ Double was best" in words(pilot) and lesson in words(pilot)
        await press(pilot, "s", "5")
        while "To replay it" not in words(pilot):
            await press(pilot, "v")
        assert "✗ Double was best" in words(pilot) and lesson in words(pilot)


async def test_the_bet_keys_go_along_the_ramp_and_still_reach_the_limits():
    async with running(app_at_plus_7()) as pilot:
        game = pilot.app.session.game

        def bets(*steps):
            return [game.change_bet(step) or game.table.next_bet for step in steps]

        await press(pilot, "right_square_bracket")
        assert bets(1, 1, 1, 1) == [40, 80, 120, 130] and bets(*[1] * 40)[-1] == 500
        game.table.choose_bet(45)
        assert bets(-1, -1, -1, -1) == [40, 20, 10, 9] and bets(*[-1] * 9)[-1] == 1
        assert bets(1) == [10]
        await press(pilot, "u")
        assert bets(1, 1, -1, -1, -1, -1, 1, 1) == [20, 30, 20, 10, 9, 8, 9, 10]


async def test_keys_go_on_while_the_judge_is_busy(monkeypatch):
    release, edge_of = threading.Event(), Judge.edge_of
    monkeypatch.setattr(Judge, "edge_of", lambda *given: release.wait(20) and edge_of(*given))
    async with running(app_at_plus_7(count=False)) as pilot:
        session = pilot.app.session
        await pilot.press("n", "d", "y", "n")
        assert session.game.round.cards[:4] != parse_cards("T,7,5,4")
        assert session.awaits_review() and len(session.game.totals) == 1
        release.set()
        await settle(pilot)
        assert not session.awaits_review() and session.game.totals[1].edge > 0.2


async def test_the_agent_plays_suggests_and_bets_by_its_own_count():
    async with running(app_at_plus_7(learned=True)) as pilot:
        game = pilot.app.session.game
        await press(pilot, "n")
        assert "DOUBLE by an index that it learned" in words(pilot)
        assert "It is at +7, and its bet was 70." in words(pilot)
        await press(pilot, "h", "s")
        assert game.totals[-1][4:7] == (10, 2 * 70, 2 * 120)  # you, the agent and perfect
        await press(pilot, "u")
        assert "that it learned" not in words(pilot)


async def test_the_agents_own_hands_leave_the_judge_nothing_to_do():
    async with running(app_at_plus_7(learned=True)) as pilot:
        game = pilot.app.session.game
        game.deal(for_agent=True)
        game.agent_moves()
        assert (game.round.moves, game.table.bet, game.table.next_bet) == ((DOUBLE,), 70, 10)
        assert game.coach.next_job() is None


async def test_a_counted_shoe_is_graded_when_it_ends():
    async with running(app_at_plus_7("vegas-strip cut_card=46")) as pilot:
        await press(pilot, "n", "h", "s", "y")
        grade = "plays 1 of 1, index plays 0 of 1, bets 0 of 1 right."
        assert f"End of the shoe: {grade}" in words(pilot) and "shuffle next" in words(pilot)
        await press(pilot, "n")
        assert f"The last shoe: {grade}" in words(pilot)
        assert "✓ 10 is the right bet at a true count of 0." in words(pilot)


@pytest.mark.parametrize("size", [SMALL, (120, 36)])
async def test_a_bet_or_a_grade_cuts_no_sentence_short(size):
    async with running(app_at_plus_7("vegas-strip cut_card=46"), size) as pilot:
        await press(pilot, "n", "u", "u")
        assert "at true counts from 0 to +4." in words(pilot) and "ramp bets 120" in words(pilot)
        await press(pilot, "d", "y")
        assert re.search(r"you are at \+7\. (Double makes .*%\. )?End of the shoe", words(pilot))
        assert size != SMALL or "Double makes" in words(pilot)


async def test_a_long_reason_keeps_its_two_values():
    async with running(rules="vegas-strip", hand=("7,2", "T,7", "7,5")) as pilot:
        await press(pilot, "h", "h")
        assert re.search(r"favour standing\. \w+ makes -0\.\d+, \w+ -0\.\d+\. ", words(pilot))


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("--rules textbook --seen 5", "infinite deck"),
        ("--rules single-deck --seen 5,5,5,5 --player 5,4", "worth 5, but the shoe holds 0"),
        ("--rules single-deck --shoe 0,0,0,0,0,0,0,0,3,0", "takes 4 cards, but the shoe holds 3"),
    ],
)
def test_a_shoe_that_cannot_be_dealt_is_refused(command, options, problem):
    assert problem in command(options, status=2)


@pytest.mark.parametrize(
    ("keys", "size"),
    [("n h", SMALL), ("n h", LARGE), ("n d y", SMALL), ("n h s 5 v v v", SMALL)],
    ids=["index-small", "index-large", "grade-small", "replay-small"],
)
def test_screen(snap_compare, monkeypatch, keys, size):
    async def set_the_scene(pilot):
        await settle(pilot)
        await press(pilot, *keys.split())

    monkeypatch.setattr("engine.storage.history.time", SimpleNamespace(time=lambda: NOON))
    app = app_at_plus_7("vegas-strip cut_card=46", learned=True)
    assert snap_compare(app, terminal_size=size, run_before=set_the_scene)
