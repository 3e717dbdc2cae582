"""Where dialogs sit, and the two pages of the options."""

from textual.containers import VerticalScroll

from engine.common.folders import tables_path
from engine.game.rules import rules_named
from engine.game.saved_tables import save_table
from tests.tui.driver import SMALL, click_on, press, running, screen_text
from tests.tui.test_tabs import fill
from tui.screens.dialog import Confirm
from tui.screens.play.money_dialog import MoneyDialog

INFINITE = "vegas-strip decks=infinite max_hands=1"


async def test_a_dialog_sits_whole_in_the_middle_of_the_screen_behind_it():
    async with running() as pilot:
        app, table = pilot.app, pilot.app.session.game.table
        money = MoneyDialog(table.next_bet, table.limits, table.bankroll)
        for opener in (["o"], Confirm("Sure?", "Really?", "Yes"), money, ["?"], ["3", "s"]):
            if isinstance(opener, list):
                await press(pilot, *opener)
            else:
                await app.push_screen(opener)
                await pilot.pause()
            box = app.screen.query(VerticalScroll).first()
            x, y, width, height = box.region
            assert abs(2 * x + width - SMALL[0]) <= 1 and abs(2 * y + height - SMALL[1]) <= 1
            assert x > 0 and y > 0 and (opener == ["?"] or box.max_scroll_y == 0)
            assert 0 < app.screen.styles.background.a < 1
            await press(pilot, "escape")


async def test_rules_and_learning_have_a_page_each_and_a_fault_turns_to_its_own():
    async with running() as pilot:
        app = pilot.app

        def box():
            x, y, width, height = app.screen.query(VerticalScroll).first().region
            lines = screen_text(app).splitlines()[y : y + height]
            return "".join(line[x : x + width] for line in lines)

        await press(pilot, "o")
        assert "fixed game" in box() and "Decks" not in box() and "ε" not in box()
        await press(pilot, "right")
        assert "ε epsilon" in box() and "fixed game" not in box()
        await fill(pilot, preset="vegas-strip", surrender="early")
        assert "does not peek" in box() and "Decks" in box() and "ε" not in box()
        await press(pilot, "escape", "2", "o")
        assert "ε epsilon" in box()


async def test_a_rule_shows_when_it_applies_and_is_off_when_it_does_not():
    async with running(rules=INFINITE) as pilot:
        app = pilot.app
        await press(pilot, "o")
        assert "Original bets" not in screen_text(app) and "Cut card" not in screen_text(app)
        for label in ("Dealer peeks", "Original bets only"):
            await click_on(pilot, label)
        await fill(pilot, surrender="early-10")
        changes = "peek=false original_bets_only=true surrender=early-10"
        assert app.session.rules == rules_named(f"{INFINITE} {changes}")
        await press(pilot, "o")
        await click_on(pilot, "Dealer peeks")
        await fill(pilot, surrender="true", decks="2", cut_card="0.5 decks")
        assert app.session.rules == rules_named("vegas-strip decks=2 max_hands=1")


async def test_a_setting_shows_only_for_a_method_that_takes_it():
    async with running() as pilot:
        app = pilot.app

        async def shown_for(method):
            app.screen.query_one("#method").value = method
            await pilot.pause()
            fields = ("ε epsilon", "α alpha", "Every-visit", "a schedule")
            return [each in screen_text(app) for each in fields]

        await press(pilot, "2", "o")
        assert await shown_for("adaptive") == [True, True, False, False]
        assert await shown_for("exploring-starts") == [False, True, True, False]
        await click_on(pilot, "Every-visit")
        assert await shown_for("off-policy") == [True, False, False, True]
        await fill(pilot, alpha="0.5")
        settings = app.session.settings
        assert settings.method == "off-policy" and not (settings.alpha or settings.every_visit)


async def test_a_saved_table_is_chosen_by_its_name():
    name, rules = "[red]Ours[/b]", rules_named("european max_hands=1 cut_card=233")
    save_table(name, rules)
    async with running() as pilot:
        await press(pilot, "o")
        await fill(pilot, preset=name)
        assert pilot.app.session.rules == rules
        await press(pilot, "o")
        assert name in screen_text(pilot.app)
        tables_path().write_text("{")
        await press(pilot, "escape", "o")
        assert "damaged" in screen_text(pilot.app)


async def test_the_palette_begins_no_search_once_its_list_has_gone():
    async with running() as pilot:
        await press(pilot, "ctrl+p")
        matches = pilot.app.screen.query_one("CommandList")
        assert matches.option_count
        await matches.remove()
        pilot.app.screen.query_one("Input").value = "theme"
        await press(pilot, "z")
        assert pilot.app.is_running


async def test_a_page_key_in_a_list_that_has_no_rows_yet_does_nothing():
    async with running() as pilot:
        await press(pilot, "o")
        choices = pilot.app.screen.query("SelectOverlay").first()
        choices.highlighted = 3
        await pilot.app.run_action("page_down", choices)
        assert choices.highlighted == 3


async def test_a_page_key_in_the_palette_before_it_is_laid_out_does_nothing():
    async with running() as pilot:
        await press(pilot, "ctrl+p")
        matches = pilot.app.screen.query_one("CommandList")
        matches.display = False
        await press(pilot, "t")
        matches.highlighted = 0
        await press(pilot, "pagedown")
        assert pilot.app.is_running and matches.highlighted == 0
