"""Running one stage of the counting agent by itself."""

from engine.learning.counting.stages.stage import BLOCKS
from engine.learning.runtime.blocks import in_order


def run(stage, batch=4_000_000, batches=200):
    for number in range(batches):
        if not stage.settled:
            play = stage.batch(number, min(batch, 100_000 << number))
            stage.learn(sum(sums for _, sums in in_order(play, range(BLOCKS), 2)))
    return stage
