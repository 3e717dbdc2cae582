"""Good files, spoiled at random: each is read or refused. Any other exception fails the test."""

import io
import json
import random
from contextlib import suppress

import numpy as np
import openpyxl
import pytest

import engine
from engine.api.policies import read_policy
from engine.game.rules import TEXTBOOK
from engine.learning.saving import Saved, read_saved, saved_bytes

Q = {(total, 7, 0): [total / 20 - 1, -0.5] for total in range(12, 22)}
ODD = [None, True, -1, 7, 10**400, 1e308, float("nan"), "", "hit", "\ud800", [], {}, [[1], 2]]
ROWS = [["sum", "dealer", "ace", "stand", "hit"], *([*state, *q] for state, q in Q.items())]


def with_odd_bytes(content, luck, within=None):
    spoiled = bytearray(content)
    for _ in range(luck.randint(1, 3)):
        spoiled[luck.randrange(within or len(content))] = luck.choice(b'\0\xff019(),;"\n-e')
    return spoiled


def with_an_odd_part(data, luck):
    if not (isinstance(data, dict | list) and data):
        return luck.choice(ODD)
    data, key = data.copy(), luck.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[key] = luck.choice(ODD) if luck.random() < 0.3 else with_an_odd_part(data[key], luck)
    return data


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def workbook(luck):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append([luck.choice(ODD[:4]) if luck.random() < 0.02 else each for each in row])
    content = written(book.save)
    return with_odd_bytes(content, luck) if luck.random() < 0.5 else content


def json_table(luck):
    states = [{"observation": list(state), "action": 1} for state in Q]
    cells = [{"hand": "hard 16", "dealer": "7", "code": "H"}]
    tables = [{str(state): q for state, q in Q.items()}, {"states": states}, {"states": cells}]
    return json.dumps(with_an_odd_part(luck.choice(tables), luck)).encode()


CSV = "\n".join(",".join(map(str, row)) for row in ROWS)
ARRAY = np.ones((32, 11, 2), int)
SPOILERS = {
    "npy": lambda luck: with_odd_bytes(written(lambda file: np.save(file, ARRAY)), luck, 80),
    "npz": lambda luck: with_odd_bytes(written(lambda f: np.savez_compressed(f, ARRAY)), luck),
    "csv": lambda luck: with_odd_bytes(CSV.encode(), luck),
    "json": json_table,
    "xlsx": workbook,
}


@pytest.mark.parametrize("ending", SPOILERS)
def test_a_policy(ending, tmp_path):
    luck, path, refused = random.Random(1), tmp_path / f"policy.{ending}", 0
    for _ in range(12 if ending == "xlsx" else 40):
        path.write_bytes(SPOILERS[ending](luck))
        try:
            assert read_policy(path, TEXTBOOK).notes
        except engine.InputError as error:
            assert str(path) in str(error) and "\n" not in str(error)
            refused += 1
    assert refused > 3


def test_an_agent_whose_checksum_was_made_to_fit(tmp_path):
    luck, path = random.Random(1), tmp_path / "agent.npz"
    engine.train(count=True, rules="single-deck", episodes=10, seed=1).save(path)
    saved = read_saved(path)
    for _ in range(30):
        path.write_bytes(saved_bytes(Saved(with_an_odd_part(saved.facts, luck), saved.arrays)))
        with suppress(engine.InputError):
            assert read_policy(path, TEXTBOOK).chart
