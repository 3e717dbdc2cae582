import os

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS"):  # they change what is drawn
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's saved data."""
    monkeypatch.setenv("BLACKJACK_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
