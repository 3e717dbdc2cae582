"""Background work yields its core to the keys."""

import os
import sys

import pytest

from tests.tui.driver import running
from tui.background import work


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ranks threads")
async def test_a_job_runs_at_a_lower_priority_and_the_keys_keep_theirs():
    before, seen = os.nice(0), []
    async with running() as pilot:
        work(pilot.app, lambda: seen.append(os.nice(0)))
        await pilot.app.workers.wait_for_complete()
    assert seen == [max(before, 5)] and os.nice(0) == before
