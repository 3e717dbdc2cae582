"""Quitting at an awkward moment. `run_test` would close the app in a way of its own."""

import asyncio

from tests.tui.driver import make_app


async def exit_status(press):
    app = make_app()
    await app.run_async(headless=True, auto_pilot=lambda _: press(app))
    app.session.database.close()
    return app.return_code


async def test_with_another_key_on_its_way():
    async def press(app):
        app.simulate_key("q")
        app.simulate_key("3")

    assert await exit_status(press) == 0


async def test_while_a_dialog_is_half_mounted():
    async def press(app):
        app.simulate_key("o")
        while not app.screen.query("Select"):
            await asyncio.sleep(0)
        await app.run_action("quit")

    assert await exit_status(press) == 0
