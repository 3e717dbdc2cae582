"""Whether the coach is fair to good players, far down the shoe."""

from engine.game.rules import rules_named
from tests.benchmarks.measure import fresh_seed
from tests.engine.shoe_players import play_shoes

ROUNDS = {"vegas-strip cut_card=286": 4000, "single-deck cut_card=44": 2000}


def run(report):
    for name, rounds in ROUNDS.items():
        for counts, player in enumerate(("flat by the chart", "Hi-Lo, every index, 1 to 12")):
            record = play_shoes(rules_named(name), fresh_seed(), rounds, counts=bool(counts))
            totals, counting, who = record.totals, record.counting, f"`{name}`, {player}"
            mistakes = totals.mistakes + counting.bets_missed
            judged = (
                f"{mistakes} in {record.shoes} shoes: {totals.decisions:,} moves"
                f" ({counting.indices_played} by an index), {counting.bets_made:,} bets"
            )
            report.row(f"Mistakes: {who}", judged, "0", not mistakes)
            luck = (
                f"{record.luck:+.3f} ±{record.stderr:.3f} (edge {totals.edge / rounds:+.4f},"
                f" skill {totals.skill / rounds:+.4f})"
            )
            fair = abs(record.luck) < 4 * record.stderr
            report.row(f"Luck, units a round: {who}", luck, "0, within 4 errors", fair)
