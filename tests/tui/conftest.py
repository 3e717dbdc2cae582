import pytest


@pytest.fixture(autouse=True)
def no_clocks(monkeypatch):
    """The dealer and the agent move only when a test tells them to."""
    monkeypatch.setattr("tui.screens.play.live_table.REVEAL_SECONDS", 3600)
    monkeypatch.setattr("tui.screens.play.pane.AUTOPLAY_SECONDS", 3600)
