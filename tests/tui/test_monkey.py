import pytest

from tests.tui.monkey.launches import monkey


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_random_user_breaks_nothing(seed, tmp_path):
    assert (await monkey(400, seed, tmp_path))["events"] == 400
