"""What the app's tabs share: the trainer, the table, the saved data and the preferences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.charts.systems import Index, Tags
from engine.common.errors import InputError
from engine.common.folders import agents_path
from engine.common.writing import csv_lines
from engine.game.cards import Card
from engine.game.cards_left import CardsLeft
from engine.game.money import USUAL_BET, whole_amount
from engine.game.rules import TEXTBOOK, Rules, rules_named
from engine.learning.settings import Settings
from engine.live.count_trainer import LEVELS, CountTrainer
from engine.live.memory import Memory
from engine.live.report import Report
from engine.live.trainer import Trainer
from engine.play.chosen_count import ChosenCount, remembered_count
from engine.play.own_agent import AgentReader
from engine.play.practice import Practice, practice_of
from engine.play.table_game import TableGame
from engine.storage.counting import COUNT_DRILLS, CountRecord
from engine.storage.database import Database
from engine.storage.drills import DECKS, Drills, DrillScore
from engine.storage.history import History
from engine.storage.progress import (
    HAND_COLUMNS,
    PastHand,
    Progress,
    hand_rows,
    past_hands,
    progress_of,
)

if TYPE_CHECKING:
    from engine.live.count_report import LearnedSystem
    from engine.play.drill import Drill

COACH_MODES = ("suggestion", "feedback", "no help")
_LEARNING = ("method", "prediction", "epsilon", "alpha", "gamma", "every_visit")


class HandedDeck(NamedTuple):
    """Flash hands that another tab has chosen for Drill."""

    title: str  # a word or two, beside the other decks' names
    states: Sequence[int]


@dataclass(frozen=True)
class Preferences:
    theme: str = "dark"
    coach: str = COACH_MODES[0]
    count: bool = False
    quiz: bool = False
    whole_screen: bool = False
    bet: int = USUAL_BET
    deck: str = "hard"
    hints: bool = True  # in the counting drills
    level: int = LEVELS[0]


_CHOICES: dict[str, tuple[object, ...]] = {
    "theme": ("dark", "light"),
    "coach": COACH_MODES,
    "count": (False, True),
    "quiz": (False, True),
    "whole_screen": (False, True),
    "deck": DECKS + COUNT_DRILLS,
    "hints": (False, True),
    "level": LEVELS,
}


def _remembered_preferences(database: Database) -> Preferences:
    def choice(key: str, value: object) -> Any:
        if key == "bet":
            return whole_amount(key, value)
        return _CHOICES[key][_CHOICES[key].index(value)]

    defaults = asdict(Preferences()).items()
    return Preferences(**{k: database.setting(k, v, partial(choice, k)) for k, v in defaults})


def remembered_rules(database: Database) -> Rules:
    return database.setting("rules", TEXTBOOK.name, rules_named)


class Session:
    def __init__(
        self,
        database: Database,
        rules: Rules,
        seed: int,
        cards: Sequence[Card] = (),
        *,
        left: CardsLeft | None = None,
        recall: bool = True,
        read_agent: AgentReader | None = None,
    ) -> None:
        """The first hand is these cards, or the one left unfinished, or a new deal.

        With the cards `left` in a shoe, that is dealt from until it is shuffled.
        Without `recall`, every agent starts from nothing, as a seed that was asked for demands.
        """
        self.database, self.history, self._drills = database, History(database), Drills(database)
        self.handed_deck: HandedDeck | None = None  # in place of the preferred deck
        self.on_training: Callable[[], object] = lambda: None
        self.preferences = _remembered_preferences(database)
        self.chosen_count = remembered_count(database)
        self.solved_indices: dict[tuple[Rules, Tags], tuple[Index, ...]] = {}
        self.on_judging: Callable[[], object] = lambda: self.game.coach.work_now()
        self.on_counting: Callable[[], object] = lambda: None  # the count may have come on
        self.on_indices_wanted: Callable[[], object] = lambda: None
        settings = database.setting(
            "learning", {}, lambda saved: Settings.checked(rules, seed=seed, **saved)
        )
        memory = Memory(agents_path(database.path)) if database.path else None
        self._recall = recall
        self.trainer = Trainer(settings, lambda: self.on_training(), memory, recall=recall)
        self.counter = CountTrainer(
            self.trainer, self.preferences.level, lambda: self.on_training(), memory, recall=recall
        )
        self.watched: Trainer | CountTrainer = self.trainer  # the one that runs, and has the keys
        self._games, self._read_agent = 0, read_agent
        self.agent_problem = ""  # why the user's own agent cannot play these rules
        self._start_game(cards, left)

    @property
    def settings(self) -> Settings:
        return self.trainer.status.settings

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def report(self) -> Report | None:
        return self.trainer.status.report

    @property
    def agent_is_learning(self) -> bool:
        """Of the agent that plays your cards too: its chart, and its count while yours is on."""
        has_count = not self._count_on or self.game.learned_count
        return not (
            self.game.own_agent or (has_count and self.report and self.report.control.settled)
        )

    def watch_counting(self, counting: bool) -> None:
        """One waits while the other runs, so that together they never take every core."""
        self.watched = self.counter if counting and self.rules.shoe_size else self.trainer
        for runner in (self.trainer, self.counter):
            runner.hold(runner is not self.watched)

    @property
    def keeps_nothing(self) -> bool:
        return self.database.keeps_nothing

    @property
    def compiling(self) -> bool:
        return self.trainer.status.compiling

    def note_compiling(self, compiling: bool) -> None:
        for runner in (self.trainer, self.counter):
            runner.note_compiling(compiling)

    def next_level(self) -> None:
        self.counter.next_level()
        self.prefer(level=self.counter.level)

    def learned_system(self) -> "LearnedSystem | None":
        """The count that the agent has learned for these rules. Ask on a worker's thread."""
        return self.counter.learned_system() if self.rules.shoe_size else None

    def stop_training(self, patience: float = 0.0) -> None:
        """Waits up to that many seconds for what is running to be saved."""
        for runner in (self.trainer, self.counter):
            runner.stop(patience if runner is self.watched else patience / 2)

    def _start_game(self, cards: Sequence[Card] = (), left: CardsLeft | None = None) -> None:
        # Each table gets its own cards, even when the rules go back to what they were.
        self.game = TableGame(self.rules, self.settings.seed + self._games, self.history)
        self._games += 1
        self.game.chosen_count, self.game.count_on = self.chosen_count, self._count_on
        self.game.coach.on_work = lambda: self.on_judging()
        self._seat_own_agent()
        if self.rules.casino:
            self.game.table.next_bet = self.preferences.bet
        # A hand is about to be dealt, and needs a stake. Money on other tables is not yet lost.
        if self.game.table.broke and not self.game.staked_elsewhere:
            self.game.rebuy()
        if cards:
            self.game.set_up(cards, left)
        else:
            if left:
                self.game.table.stack(left)
            self.game.deal()
        self.database.remember("rules", self.rules.name)
        self.on_counting()

    def _seat_own_agent(self) -> None:
        self.agent_problem = ""
        try:
            self.game.own_agent = self._read_agent(self.rules) if self._read_agent else None
        except InputError as error:
            self.agent_problem = f"{error}. The learning agent has its place at this table."

    def progress(self) -> Progress | None:
        """None until past hands have been read."""
        return progress_of(self.database, self.rules) if self.database.loaded else None

    def practice(self) -> Practice:
        return practice_of(self.database, self.rules, self.chosen_count.system, self.indices)

    def past_hand(self, number: int) -> PastHand | None:
        return next(iter(past_hands(self.database, self.rules, number, number)), None)

    def awaits_review(self) -> bool:
        return self.history.awaits_review(self.rules)

    def hands_as_csv(self, count: int) -> Iterator[str]:
        """Any thread may go through the lines."""
        return csv_lines(hand_rows(self.database, self.rules, count), HAND_COLUMNS)

    def new_drill(self) -> "Drill | None":
        """None until the rules have been solved."""
        from engine.play.drill import Drill  # loads fsrs, which the first frame does not need

        judge = self.game.judge
        return Drill(judge, self._drills, self.settings.seed) if judge else None

    @property
    def flash_decks(self) -> tuple[str, ...]:
        return tuple(deck for deck in DECKS if deck != "pairs" or self.rules.splits)

    @property
    def deck(self) -> str:
        """What Drill asks. An infinite deck has nothing to count."""
        if self.handed_deck:
            return self.handed_deck.title
        deck = self.preferences.deck
        applies = self.rules.shoe_size if deck in COUNT_DRILLS else deck in self.flash_decks
        return deck if applies else DECKS[0]

    def choose_deck(self, deck: str) -> None:
        self.handed_deck = None
        self.prefer(deck=deck)

    def drill_score(self) -> DrillScore:
        return self._drills.score(self.rules)

    @property
    def count_record(self) -> CountRecord:
        return CountRecord(self.database, self.rules, self.chosen_count.system.tags)

    def record_count(self, kind: str, right: bool, seconds: float) -> None:
        """An answer in a counting drill, or to a SPOT_CHECK at the table."""
        self.count_record.answer(kind, right, seconds)

    @property
    def _count_on(self) -> bool:
        """Whether the count is shown, or the player keeps it unaided."""
        return bool(self.rules.shoe_size) and (self.preferences.count or self.preferences.quiz)

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.game.count_on = self._count_on
        self.on_counting()
        for key, value in changes.items():
            self.database.remember(key, value)

    def choose_count(self, chosen: ChosenCount) -> None:
        """The system, ramp and unit that the table, the coach and the drills go by."""
        self.chosen_count = self.game.chosen_count = chosen
        self.database.remember("chosen_count", chosen.record())

    def indices(self) -> tuple[Index, ...] | None:
        """The chosen system's own, or else the solver's for these rules.

        None while those are worked out, after which the open tab is shown again.
        """
        system = self.chosen_count.system
        if not self.rules.shoe_size:
            return ()
        if system.indices is not None:
            return system.indices
        if (solved := self.solved_indices.get((self.rules, system.tags))) is None:
            self.on_indices_wanted()
        return solved

    def restart(self, settings: Settings) -> None:
        """Other settings bring back their own agent; the same again, or a new seed, start afresh.

        New rules also bring a new table, and an unfinished round waits.
        """
        recall = self._recall and settings != self.settings and settings.seed == self.settings.seed
        new_rules = settings.rules != self.rules
        new_count = new_rules or settings.seed != self.settings.seed
        self.game.action_values = None
        self.trainer.restart(settings, recall=recall)
        if new_count:
            self.watch_counting(self.watched is self.counter)  # there may be no shoe now
            self.counter.restart(settings, recall=recall)
        if new_rules:
            self.handed_deck = None
            self.game.coach.judge = None  # its arrays are large, and the game may linger
            self._start_game()
        self.database.remember("learning", {key: getattr(settings, key) for key in _LEARNING})
