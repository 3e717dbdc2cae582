"""What the random user types into each field, and the files that it may name there."""

from tests import learners

FILES = {
    "mine.toml": (
        'name = "[b]mine"\ntags = [1, 1, 2, 2, 2, 1, 0, 0, -2, -1]\nbets = [0, 1, 2.5, 8]\n'
        'indices = [{hand = "hard 16", dealer = "T", index = 0, above = "stand", below = "hit"}]\n'
    ),
    "bare.toml": "tags = [0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1]\nindices = []\n",
    "broken.toml": "tags = [1, 1,\n",
    "failing.py": learners.FAILING,
}

_MONEY = ["1", "5", "25", "100", "$1,000", "10k", "2.5", "1000000", "999999999", ".01"]
# By the field's id. Most are taken, and some lie at or just beyond a limit.
_PLAUSIBLE = {
    "decks": ["1", "2", "6", "8", "infinite", "9"],
    "cut_card": ["75%", "1.5 decks", "26", "51", "0", "1", "99%", "415"],
    "blackjack_pays": ["3:2", "6:5", "1:1", "10 to 1", "1.4"],
    "max_hands": ["1", "2", "4", "5"],
    "value": ["1", "2", "4", "8", "infinite", "6:5", "75%", "1.5 decks", "99%", "0"],
    "name": ["club", "Club", "Café 7", "vegas-strip", "[b]x[/]", "a/b", "赌场", "n" * 40],
    "epsilon": ["0", "0.1", "1", "1..0.1", "0..1", "1/n", "1e-300"],
    "alpha": ["", "0.01", "1", "1e-300"],
    "gamma": ["1", "0.9", "0"],
    "seed": ["", "0", "7", "9223372036854775807"],
    "entrant": [
        *("", "adaptive", "sarsa, alpha=0.5", "q-learning,epsilon=1/n", "off-policy,gamma=0"),
        *("epsilon-soft,every-visit,epsilon=1..0", "agent=failing.py:Learner", "agent=no.py:X"),
    ],
    "episodes": ["1", "2", "100", "5k", "20,000", "1e12"],
    "seeds": ["1", "2", "3", "1000"],
    "own": [*FILES, "no.toml", "zen", "12,0,0,0,0,0,0,0,0,-12", "-1 -1 -1 -1 -1 0 0 0 1 1"],
    "bets": ["1", "12", "1-8", "1000", "1,2,4,8,12", "0,0,5", "5,0", "0.01,1000", "1,1"],
    "pace": ["1", "100", "10000", "0.5"],
    "count": ["0", "1", "-2", "+3", "−1", "2.5", "9999"],
    "command": ["drill", "theme", "save", "count", "go to", "zoom", "rules"],
    **dict.fromkeys(["bet", "minimum", "maximum", "bankroll", "unit"], _MONEY),
}
_IMPLAUSIBLE = [
    *("", " ", "-1", "-0", "nan", "inf", "1e999", "1e-999", "0x10", "1/0", "1,,2", "..", "=", "%"),
    *("[/bold]", "[@click=app.quit]x", "{0}", "%s", "\\", "'\"", "\0", "\x1b[31m", "a\nb", "\t"),
    *(
        "²",
        "٣",
        "１２",
        "½",
        "−",
        "🂡🂡",
        "e\u0301" * 30,
        "\u202eabc",
        "9" * 400,
        "1," * 300,
        "x" * 2000,
    ),
]
ANSWERS = ["0", "0", "1", "1", "-1", "-1", "+2", "2.5", "4,5", "-.5", "--", "1.2.3", "99999999", ""]


def text_for(field, luck):
    plausible = _PLAUSIBLE.get(field.rstrip("0123456789"), ["1"])
    roll, text = luck.random(), luck.choice(plausible)
    if roll < 0.7:
        return text
    if roll < 0.9:
        return luck.choice(_IMPLAUSIBLE)
    place = luck.randint(0, len(text))  # a slip in the middle of something good
    return text[:place] + luck.choice(_IMPLAUSIBLE) + text[place + luck.randrange(2) :]
