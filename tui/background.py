"""Work that must not keep a key waiting."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textual.dom import DOMNode

from engine.charts.systems import Index
from engine.common.cores import give_way
from engine.play.coach import Job
from engine.play.counter import AgentCount, Counter
from engine.play.judge import Judge, judge_of
from engine.play.table_game import TableGame
from tui.notices import tell
from tui.session import Session
from tui.widgets.right_of_way import yielding

Result = TypeVar("Result")


def work(
    node: DOMNode,
    job: Callable[[], Result],
    done: Callable[[Result], object] = lambda _: None,
    failed: Callable[[], object] = lambda: None,
) -> None:
    """Do a job on a thread, and hand its result back on this one."""

    # A worker can linger long after it ends, and a job may hold all of a table's solution.
    waiting = [(job, done, failed)]

    def run() -> None:
        job, done, failed = waiting.pop()
        give_way()
        try:
            result = job()
        except Exception as error:
            tell(node, f"Background work failed: {type(error).__name__}: {error}", problem=True)
            node.call_later(failed)
        else:
            node.call_later(done, result)

    node.run_worker(run, thread=True)


class Latest(Generic[Result]):
    """Answers only the latest question, one job at a time: one passed over is never worked on."""

    def __init__(self, node: DOMNode, show: Callable[[Result | None], object]) -> None:
        """`show` is given None while there is no answer."""
        self._node, self._show = node, show
        self._question: object = None
        self._job: Callable[[], Result] | None = None
        self._busy = False

    def ask(self, question: object, job: Callable[[], Result] | None) -> None:
        if question != self._question:
            self._question, self._job = question, job
            self._show(None)
            self._start()

    def forget(self) -> None:
        self.ask(None, None)

    def _start(self) -> None:
        if self._job and not self._busy:
            self._busy, done = True, partial(self._done, self._job)
            work(self._node, yielding(self._job), done, done)

    def _done(self, job: object, answer: Result | None = None) -> None:
        self._busy = False
        if job is self._job:
            self._show(answer)
        else:
            self._start()


class Solving:
    """Gets the game its judge, one job at a time: rules that came and went are never solved."""

    def __init__(self, node: DOMNode, session: Session, on_solved: Callable[[], object]) -> None:
        self._node, self._session, self._on_solved = node, session, on_solved
        self._busy = False

    def start(self) -> None:
        session, rules = self._session, self._session.rules

        def solve() -> Judge:
            session.trainer.wait_for_room()  # or two tables' solutions would be held at once
            return judge_of(rules)

        def done(judge: Judge | None = None) -> None:
            self._busy = False
            if rules != session.rules:
                self.start()
            elif judge:
                session.game.set_judge(judge)
                self._on_solved()
                if own := session.game.own_agent:
                    work(self._node, own.grade, lambda _: self._on_solved())

        if not (self._busy or session.game.judge):
            self._busy = True
            work(self._node, solve, done, done)


class Indexing:
    """Gets the session the solver's indices when they are asked for, one job at a time."""

    def __init__(self, node: DOMNode, session: Session, on_solved: Callable[[], object]) -> None:
        self._node, self._session, self._on_solved = node, session, on_solved
        self._busy = False

    def start(self) -> None:
        rules, tags = self._session.rules, self._session.chosen_count.system.tags

        def solve() -> tuple[Index, ...]:
            from engine.analysis.counting import exact_indices

            return exact_indices(rules, tags)

        def done(indices: tuple[Index, ...] = ()) -> None:
            self._busy, self._session.solved_indices[rules, tags] = False, indices
            self._on_solved()

        if not self._busy:
            self._busy = True
            work(self._node, yielding(solve), done, done)


class Judging:
    """Does the coach's jobs, one at a time. Rounds wait in the saved data, not in a queue here."""

    def __init__(self, node: DOMNode, session: Session, on_judged: Callable[[], object]) -> None:
        self._node, self._session, self._on_judged = node, session, on_judged
        self._busy = False

    def start(self) -> None:
        coach = self._session.game.coach
        if not self._session.rules.shoe_size:  # every answer is only looked up
            coach.work_now()
        elif not self._busy and (job := coach.next_job()):
            self._busy = True
            work(self._node, yielding(job.work), partial(self._done, job), self._failed)

    def _done(self, job: Job, result: object) -> None:
        self._busy, awaited = False, self._session.game.coach.thinking
        job.done(result)
        self.start()
        if awaited or not self._busy:  # not after each round of many
            self._on_judged()

    def _failed(self) -> None:
        self._busy = False


class Counting:
    """With the count on, gets the game what the agent has learned, and has the indices solved."""

    def __init__(self, node: DOMNode, session: Session, on_learned: Callable[[], object]) -> None:
        self._session, self._on_learned = session, on_learned
        self._game: TableGame | None = None
        self._learned = Latest[AgentCount | None](node, self._take)

    def start(self) -> None:
        session = self._session
        if session.game.count_on:
            session.indices()
            report = session.counter.status.report
            settled = report.level if report and report.known.settled else None
            self._game = session.game
            self._learned.ask((self._game, settled), self._fetch)

    def _fetch(self) -> AgentCount | None:
        if not (learned := self._session.learned_system()):
            return None
        system = learned.system
        counter = Counter(learned.chart, system.tags, system.indices or ())
        return AgentCount(counter, system.bets or (1,))

    def _take(self, learned: AgentCount | None) -> None:
        if learned and self._game is self._session.game:
            self._session.game.learned_count = learned
            self._on_learned()
