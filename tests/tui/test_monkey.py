import pytest

from tests.tui.monkey import launches
from tests.tui.monkey.long_run import rough_figures


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_random_user_breaks_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(launches, "_is_working", lambda _: False)  # it waits for no results
    with rough_figures():
        reached = await launches.monkey(300, seed, tmp_path)
    assert reached["events"] == 300
    assert sum(place.startswith("tab: ") for place in reached) >= 2
