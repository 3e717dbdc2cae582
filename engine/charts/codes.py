"""The words that people write in a chart's cells. All text here is already in lower case."""

import re
from functools import lru_cache

from engine.charts.chart import CODE_NAMES

# Beside a chart's own codes, tables of pairs and of surrenders answer a question.
YES, NO = "yes", "no"
# Split if doubling is allowed afterwards; otherwise play this.
SPLIT_IF_DOUBLING = {"Ph": "H", "Pd": "D", "Ps": "S", "Y/N": NO}
SPLITS = ("P", "Rp", *SPLIT_IF_DOUBLING)
SURRENDERS = ("R", "Rs", "Rp")

_WORDS = {"surrender": "r", "double": "d", "split": "p", "stand": "s", "stick": "s", "stay": "s"}
_WORDS |= {"hit": "h"}
_FILLERS = "otherwise|else|or|down|if|allowed|possible"
_WORD = re.compile(rf"{'|'.join(_WORDS)}|{_FILLERS}|[ /_,()-]")
_CODES = {code.lower(): code for code in (*CODE_NAMES, "Ph", "Pd", "Ps")} | {"dh": "D", "rh": "R"}
_SHORT = {
    "st": "S", "std": "S", "sp": "P", "spl": "P", "dd": "D", "db": "D", "dbl": "D",
    "sr": "R", "su": "R", "sur": "R", "surr": "R", "uh": "R", "us": "Rs", "usp": "Rp",
    "y": YES, "yes": YES, "true": YES, "n": NO, "no": NO, "false": NO, "don't split": NO,
    "y/n": "Y/N", "yn": "Y/N",
}  # fmt: skip


@lru_cache(maxsize=1024)
def code_named(text: str) -> str | None:
    """A code, a short name, or moves in order of preference, such as "double down/hit"."""
    if text in _SHORT or len(text) > 60:
        return _SHORT.get(text)
    letters = _WORD.sub(lambda word: _WORDS.get(word[0], ""), text)
    return _CODES.get(letters) or (_SHORT.get(letters) if letters in ("uh", "us", "usp") else None)


def holds_moves(cells: list[str]) -> bool:
    """A key to the codes does not: it names each once."""
    moves = [text for text in cells if code_named(text)]
    return len(moves) > 2 and len(set(moves)) < len(moves)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?(\d+|\d*[.,]\d+)(e[-+]?\d+)?%?", text))
