"""A long run: its seeds are shared among processes, and it ends with where the user has been."""

import asyncio
import gc
import os
import tempfile
import time
import traceback
from collections import Counter
from contextlib import contextmanager, nullcontext
from multiprocessing import get_context
from pathlib import Path

import pytest

from engine.common.cores import thread_count
from tests.hasty import hasty
from tests.tui.monkey.launches import monkey
from tests.tui.monkey.places import PLACES

EVENTS_A_SEED = 2500
_SEEDS_TO_AN_EXACT_ONE = 10


@contextmanager
def rough_figures():
    """Or most of the run would go to figures that the user does not stay to see."""
    with hasty(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("tui.screens.casino.jobs.ROUNDS", 400_000)
        patch.setattr("engine.analysis.counting._TILTS", (0.0, 0.187))
        yield


def _run_seed(job):
    (seed, count), began = job, time.process_time()
    figures = rough_figures() if (seed + 1) % _SEEDS_TO_AN_EXACT_ONE else nullcontext()
    with tempfile.TemporaryDirectory() as folder, figures:
        try:
            reached, fault = asyncio.run(monkey(count, seed, Path(folder))), ""
        except Exception:
            reached, fault = Counter(), traceback.format_exc()
    gc.unfreeze()  # the app froze itself, and would never be freed
    return seed, reached, time.process_time() - began, fault


def main(total, first_seed=0, processes=None):
    """A seed fixes the user's luck, but not when threads report, so a fault may not recur."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("TEXTUAL_FPS", "20")
    counts = [min(EVENTS_A_SEED, total - done) for done in range(0, total, EVENTS_A_SEED)]
    jobs = enumerate(counts, first_seed)
    reached, seconds, failed = Counter(), 0.0, []
    with get_context("spawn").Pool(thread_count(processes), maxtasksperchild=10) as pool:
        for seed, more, cpu, fault in pool.imap_unordered(_run_seed, jobs):
            reached, seconds, failed = reached + more, seconds + cpu, failed + [seed] * bool(fault)
            verdict = f"FAILED\n{fault}" if fault else f"passed in {cpu:.0f} s of CPU"
            print(f"seed {seed} {verdict}", flush=True)
    for place in (*PLACES, "launches", "checks for stale panels"):
        print(f"{reached[place]:>8,}  {place}")
    print(f"{reached['events']:,} events, {reached['events'] / seconds:.0f} a second of CPU")
    print("Never reached:", ", ".join(place for place in PLACES if not reached[place]) or "nothing")
    print("Failed seeds:", ", ".join(map(str, failed)) or "none")
    return bool(failed)
