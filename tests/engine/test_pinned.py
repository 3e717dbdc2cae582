"""Seeded results, pinned: a change that is meant to alter nothing leaves them as they are.

After one that is meant to, print them anew: python -m tests.engine.test_pinned
"""

import json
import zlib
from pathlib import Path

import pytest

import engine

PINS = Path(__file__).with_name("pinned.json")
RUNS = {
    f"{command} {method} {where}": (command, {"method": method} | options)
    for command, methods in {
        "predict": ("first-visit", "off-policy", "off-policy-ordinary"),
        "train": ("adaptive", "epsilon-soft", "exploring-starts", "off-policy"),
    }.items()
    for method in methods
    for where, options in {
        "textbook": {"episodes": 30_000},
        "single-deck": {"episodes": 30_000, "rules": "single-deck", "gamma": 0.9},
    }.items()
    if command == "train" or method == "first-visit" or where == "textbook"
} | {
    "train lake": ("train", {"env": "FrozenLake-v1", "episodes": 300, "epsilon": 0.5}),
    "train off-policy env": (
        "train",
        {"env": "Blackjack-v1", "episodes": 300, "method": "off-policy"},
    ),
    "predict lake": ("predict", {"env": "FrozenLake-v1", "episodes": 300}),
    "simulate": ("simulate", {"rules": "downtown", "episodes": 300_000}),
    "solve": ("solve", {"rules": "downtown"}),
}


def fingerprint(name):
    command, options = RUNS[name]
    result = getattr(engine, command)(**options, **{"seed": 1} if command != "solve" else {})
    if command == "simulate":
        return [round(result.mean_return, 9), result.win_rate]
    values = [v for s in result.states for v in (s["q"].values() if "q" in s else [s["value"]])]
    counts = json.dumps([state.get("visits", state.get("code")) for state in result.states])
    return [round(sum(filter(None, values)), 7), zlib.crc32(counts.encode())]


@pytest.mark.parametrize("name", RUNS)
def test_a_seed_gives_what_it_gave(name):
    assert fingerprint(name) == pytest.approx(json.loads(PINS.read_text())[name], abs=2e-7)


if __name__ == "__main__":
    lines = (f"  {json.dumps(name)}: {fingerprint(name)}" for name in RUNS)
    PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
