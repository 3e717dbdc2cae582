"""A counting agent, a batch at a time, with all that is shown beside it."""

from collections.abc import Callable

from engine.analysis.bankrolls import Bankrolls
from engine.charts.chart import open_cells_of
from engine.learning.counting.agent import CountingAgent
from engine.learning.counting.estimates import CountEstimates, Learning
from engine.learning.counting.worth import at_counts, worth_of
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.learning.verdicts import Certainty
from engine.live.count_report import BANKROLL_ROUNDS, CountReport
from engine.live.referee import Referee

_CHART_BATCH = 1_000_000
_BATCHES_TO_DEAL = 40  # of the last stage, over which the bankrolls are drawn out


class CountTraining:
    def __init__(
        self, agent: CountingAgent, refereed: Callable[[], object], *, remembered: bool = False
    ) -> None:
        self.agent, self._remembered = agent, remembered
        self.referee = Referee(agent.settings.rules, refereed)
        self._bankrolls: Bankrolls | None = None
        self._scoring_batches = 0

    @property
    def episodes(self) -> int:
        return self.agent.episodes

    @property
    def settled(self) -> bool:
        return self.agent.learning is Learning.NOTHING

    @property
    def done(self) -> bool:
        return self.settled

    def play_batch(self) -> None:
        agent = self.agent
        charted = agent.learning is not Learning.CHART
        if charted or agent.learn_chart(_CHART_BATCH):
            agent.advance(1)
        self._scoring_batches += agent.learning is Learning.SCORE

    def _decided(self) -> float:
        if self.agent.learning is not Learning.CHART:
            return 1.0
        cells = self.agent.control.snapshot().certainty[open_cells_of(self.agent.settings.rules)]
        return float((cells >= Certainty.TOO_CLOSE).mean())

    def _bankrolls_so_far(self, known: CountEstimates) -> Bankrolls | None:
        """The seed's first rounds, whatever they bring. They had no part in the learning."""
        if not (known.learning >= Learning.SCORE and known.tags and known.bets):
            return None
        if not self._bankrolls:
            rules, seed = self.agent.settings.rules, self.agent.settings.seed
            player = CountedSimulator(rules, known.chart, known.tags, known.indices, seed)
            self._bankrolls = Bankrolls.dealt(player, known.bets, BANKROLL_ROUNDS)
        share = 1 if known.settled else self._scoring_batches / _BATCHES_TO_DEAL
        return self._bankrolls.first(share)

    def report(self) -> CountReport:
        known = self.agent.snapshot()
        self.referee.follow(known)
        tally = known.tally
        return CountReport(
            settings=self.agent.settings,
            level=self.agent.level,
            known=known,
            exact=self.referee.exact,
            decided=self._decided(),
            by_count=() if tally is None else tuple(at_counts(tally, known.bets or (1,))),
            flat=None if tally is None else worth_of(tally, (1,)),
            bankrolls=self._bankrolls_so_far(known),
            remembered=self._remembered,
        )
