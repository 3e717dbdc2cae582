"""One hasty counting run, as the app would make it, for tests to share."""

from functools import cache
from typing import NamedTuple

from engine.game.rules import PRESETS
from engine.learning.saving import Saved
from engine.learning.settings import Settings
from engine.live.count_report import CountReport
from engine.live.count_trainer import CountTrainer
from engine.live.trainer import Trainer
from tests.hasty import hasty

SETTINGS = Settings(PRESETS["downtown"], seed=1)


class Run(NamedTuple):
    reports: list[CountReport]  # one for each batch
    saved: Saved

    def during(self, learning):
        return [report for report in self.reports if report.known.learning == learning]


def new_counter(settings=SETTINGS, memory=None, level=1, changed=lambda: None, **options):
    trainer = Trainer(settings, lambda: None, memory, **options)
    return CountTrainer(trainer, level, changed, memory, **options)


@cache
@hasty()
def whole_run():
    counter, reports = new_counter(Settings(SETTINGS.rules, "sarsa", gamma=0.5, seed=1)), []
    while not (reports and reports[-1].known.settled):
        counter.play(1, refereed=True)
        reports.append(counter.status.report)
    return Run(reports, counter._run.agent.saved())
