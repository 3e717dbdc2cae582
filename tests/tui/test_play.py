"""Playing hands through the keyboard and the mouse."""

import asyncio
from dataclasses import replace
from fractions import Fraction

import pytest
from textual import events
from textual.geometry import Size

from engine.game.moves import MOVE_NAMES
from engine.game.rules import rules_named
from engine.live.report import Phase
from engine.live.training import Training
from engine.storage.progress import progress_of
from tests.tui.driver import (
    LARGE,
    click_on,
    make_app,
    play_hands,
    press,
    running,
    screen_text,
    settle,
    train,
)
from tui.config import read_keymap

VEGAS = "vegas-strip"


async def test_a_hand_is_played_with_the_dealers_draws_shown_one_by_one():
    async with running(hand=("T,4", "6,5", "5,2,3,K")) as pilot:
        app = pilot.app
        assert "hard 14" in screen_text(app) and "shows 6" in screen_text(app)
        await press(pilot, "n", "h", "s")
        assert "hard 11" in screen_text(app) and "WIN" not in screen_text(app)
        app.main.pane.felt.turn_next_card()
        await settle(pilot)
        assert "hard 13" in screen_text(app)
        await press(pilot, "n")  # skips ahead, and does not deal
        assert "WIN +1  dealer busts with 26" in screen_text(app)
        await press(pilot, "h", "enter")
        assert app.session.game.counts


async def test_the_tally_waits_for_the_dealer_and_then_counts():
    async with running(seed=3) as pilot:
        game = pilot.app.session.game
        while game.table.tally.total() < 6:
            before = game.table.tally.copy()
            await press(pilot, "s")
            if len(game.round.dealer.cards) > 2:
                assert f"won {before[1]} lost {before[-1]}" in screen_text(pilot.app)
            await press(pilot, "x")
            assert f"won {game.table.tally[1]} lost {game.table.tally[-1]}" in screen_text(
                pilot.app
            )
            await press(pilot, "n")


async def test_the_mouse_plays_and_changes_tab():
    async with running(hand=("T,4", "9,8", "5")) as pilot:
        await click_on(pilot, "h Hit")
        await click_on(pilot, "s Stand")
        assert "19 beats 17" in screen_text(pilot.app)
        await click_on(pilot, "2 Train")
        await click_on(pilot, "18 ·", right=3)
        assert "Cell: hard 18 v 2" in screen_text(pilot.app)


async def test_casino_moves_and_insurance():
    async with running(rules=VEGAS, hand=("8,8", "A,6", "3,9,T")) as pilot:
        await press(pilot, "h", "p")
        assert "Insurance?" in screen_text(pilot.app)
        await press(pilot, "i")
        assert "✗ Decline was best" in screen_text(pilot.app)
        await press(pilot, "p", "r", "p", "d", "s")
        moves = [MOVE_NAMES[move] for move in pilot.app.session.game.round.moves]
        assert moves == ["insure", "split", "double", "stand"]
        assert "WIN +25" in screen_text(pilot.app)


async def test_bets_and_a_rebuy():
    async with running(rules=VEGAS, hand=("T,6", "T,9", "")) as pilot:
        table = pilot.app.session.game.table
        await press(pilot, "]", "r", "]", "]", "[", "b")
        assert (table.bet, table.next_bet, table.bankroll) == (10, 20, 1000)
        table.bankroll = Fraction(1, 2)
        await press(pilot, "n")
        assert table.round.finished
        await press(pilot, "b", "n")
        assert table.bankroll == 1000 and table.from_shoe


async def test_parked_hands_keep_their_stakes():
    async with running(rules=VEGAS) as pilot:
        app, session = pilot.app, pilot.app.session

        async def go_to(name):
            app.restart(replace(session.settings, rules=rules_named(name)))
            await settle(pilot)
            return screen_text(app)

        assert "bank 990" in screen_text(app)
        session.history.database.remember("bankroll", "20")
        text = await go_to("european")
        assert "bank 0" in text and "10 staked on an unfinished hand: vegas-strip" in text
        assert "A practice hand. You have 20 staked" in await go_to("single-deck")
        assert session.history.bankroll() == 20 and not session.game.counts
        assert "left unfinished" in await go_to(VEGAS) and session.game.table.bet == 10


async def test_the_suggestion_is_learned_and_says_when_it_is_not():
    async with running(hand=("T,3", "T,7", "")) as pilot:
        await train(pilot, 1)
        assert "has not visited" in screen_text(pilot.app)
        await train(pilot, 2_000_000)
        assert "HIT   sure" in screen_text(pilot.app) and "[H]" in screen_text(pilot.app)


@pytest.mark.parametrize("size", [(80, 24), LARGE])
async def test_the_coachs_three_modes(size):
    async with running(size=size, hand=("2,3", "6,T", "2,2,2")) as pilot:
        await train(pilot, 100_000)
        await press(pilot, "c")
        assert not any(word in screen_text(pilot.app).lower() for word in ("suggests", "learned"))
        await press(pilot, "h")
        assert "✓ Hit is right: Always hit 11 or less." in screen_text(pilot.app)
        await press(pilot, "c", "h")
        assert "is right" not in screen_text(pilot.app)
        await press(pilot, "c")
        assert "Agent suggests" in screen_text(pilot.app)


async def test_the_agent_finishes_your_hand_for_money_and_plays_its_own_for_none():
    async with running(rules=VEGAS) as pilot:
        session, seen = pilot.app.session, {}
        await press(pilot, "a")
        assert "still counts" in screen_text(pilot.app)
        for _ in range(12):
            pilot.app.main.pane.agent_step()
            await press(pilot, "s")
            seen[session.game.round.cards] = session.game.round
        won = 10 * next(iter(seen.values())).result
        assert len(seen) > 2 and session.history.bankroll() == 1000 + won != 1000
        totals = progress_of(session.database, session.rules).totals
        assert (totals.hands, totals.decisions) == (1, 0)


async def test_the_count_is_shown():
    async with running(rules="single-deck", seed=5) as pilot:
        played = pilot.app.session.game.round
        seen = [card.value for card in (played.dealer.cards[0], *played.hands[0].cards)]
        await press(pilot, "u")
        assert f"Count {sum(v < 7 for v in seen) - sum(v > 9 for v in seen):+}" in screen_text(
            pilot.app
        )


async def test_everything_is_there_at_the_next_launch(tmp_path):
    path = tmp_path / "saved.sqlite3"
    async with running(rules=VEGAS, path=path) as pilot:
        await play_hands(pilot, 5)
        await press(pilot, "t", "c", "m")
        game = pilot.app.session.game
    async with running(rules=VEGAS, path=path, seed=99) as pilot:
        session = pilot.app.session
        assert session.game.round.cards == game.round.cards
        assert session.game.table.bankroll == game.table.bankroll != 1000
        assert (pilot.app.theme, session.preferences.coach) == ("light", "feedback")
        assert session.settings.method == "epsilon-soft"
        assert session.database.setting("rules", "", str) == VEGAS


async def test_a_damaged_database_gives_one_notice(tmp_path):
    (tmp_path / "saved.sqlite3").write_text("[bold]nonsense" * 99)
    async with running(path=tmp_path / "saved.sqlite3") as pilot:
        await play_hands(pilot, 3)
        [notice] = pilot.app._notifications
        assert "damaged" in notice.message and pilot.app.session.game.table.tally


async def test_keys_can_be_swapped(tmp_path):
    (tmp_path / "config.toml").write_text('[keys]\nhit = "s"\nstand = ["h", "F2"]\ndeal = ";"\n')
    async with running(
        hand=("T,4", "9,8", "5"), keymap=read_keymap(tmp_path / "config.toml")
    ) as pilot:
        assert "s Hit  h Stand  ; Deal" in screen_text(pilot.app)
        await press(pilot, "s", "h", "n")
        assert "19 beats 17" in screen_text(pilot.app)
        await press(pilot, ";")
        assert pilot.app.session.game.counts


@pytest.mark.parametrize("size", [(60, 20), (40, 12), (30, 7)])
async def test_a_small_terminal_is_playable(size):
    async with running(size=size, hand=("T,4", "9,8", "5")) as pilot:
        assert "hard 14" in screen_text(pilot.app) and "shows 9" in screen_text(pilot.app)
        await press(pilot, "h", "s")
        assert "WIN" in screen_text(pilot.app)


async def test_two_sizes_in_the_queue_do_not_chase_each_other():
    async with running() as pilot:
        screen, layouts = pilot.app.main, []
        screen.screen_layout_refresh_signal.subscribe(screen, layouts.append, immediate=True)
        for size in (Size(100, 30), Size(80, 24)):
            screen.post_message(events.Resize(size, size))
            screen.call_later(lambda: None)
        async with asyncio.timeout(60):
            await settle(pilot)
        assert len(layouts) < 5 and screen.size == (80, 24)


async def until(pilot, phase):
    async with asyncio.timeout(120):
        while pilot.app.session.trainer.status.phase is not phase:
            await pilot.pause(0.05)
    await settle(pilot)


async def test_the_real_worker_settles(monkeypatch):
    monkeypatch.setattr("engine.learning.estimates._SETTLED_ERROR", 0.02)  # of prediction
    async with running(make_app(trains=True)) as pilot:
        await pilot.press("f")
        await until(pilot, Phase.SETTLED)
        await press(pilot, "2")
        assert "280/280 decided" in screen_text(pilot.app) and "Keep going" in screen_text(
            pilot.app
        )


async def test_a_failed_worker_says_why_and_the_game_goes_on(monkeypatch):
    def fail(*_):
        raise MemoryError("[no] room")

    monkeypatch.setattr(Training, "__init__", fail)
    async with running(make_app(trains=True, hand=("T,9", "9,8", ""))) as pilot:
        await until(pilot, Phase.FAILED)
        await press(pilot, "s")
        assert "MemoryError: [no] room" in screen_text(pilot.app) and "WIN" in screen_text(
            pilot.app
        )
