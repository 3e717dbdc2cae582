"""Charts as people save and type them: each is read rightly, or the message names the cause."""

import re

import numpy as np
import openpyxl
import pytest

import engine
from engine.charts.cells import cells_in, read_cells
from engine.charts.files import chart_from, chart_text
from engine.common.errors import InputError
from engine.game.rule_sources import load_rules
from engine.game.rules import PRESETS
from tests.engine.published import VEGAS_STRIP_CHART as CHART

VEGAS = PRESETS["vegas-strip"]


def parse_chart(text, rules):
    return chart_from(cells_in(text), rules).chart


def each_line(change):
    return lambda text: "\n".join(change(line.split(",")) for line in text.splitlines())


def as_cards(text, form):
    text = re.sub(r"pair (\w+)", lambda m: form.format(m[1], m[1]), text)
    text = re.sub(r"soft (\d+)-(?:1\d)", lambda m: f"A{int(m[1]) - 11}-A{int(m[1]) - 10}", text)
    return re.sub(r"soft (1[78])", lambda m: form.format("A", int(m[1]) - 11), text)


def in_sections(text):
    for kind in ("soft", "pair"):
        text = text.replace(kind, f"\n{kind.upper()}S\n{CHART.splitlines()[0]}\n{kind}", 1)
    return re.sub("(hard|soft|pair) ", "", text)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t").upper(),
        lambda text: "\ufeff" + text.lower().replace("\n", "\r\n\r\n"),
        lambda text: "My hard-won chart,,,\n,,,\n" + text + "\nH = hit, S = stand\n",
        lambda text: text.replace("10,A", "T,11", 1),
        lambda text: as_cards(text, '"{},{}"'),
        lambda text: as_cards(text, "{},{}"),
        lambda text: as_cards(text, "{}{}").replace("hard ", ""),
        lambda text: as_cards(text, "{}-{}").replace("hard 5-8", "8 or less"),
        in_sections,
        lambda text: (
            "Six decks: dealer stands on soft 17\ndouble after split\n" + text.replace("hard ", "")
        ),
        lambda text: in_sections(text).replace("SOFTS", "Usable ace").replace("17+", "17 and up"),
        lambda text: "kind," + re.sub("(hard|soft|pair) ", r"\1,", text),
        lambda text: "\n".join(
            f"{n - 1 if n else ''},{line}" for n, line in enumerate(text.splitlines())
        ),
        lambda text: as_cards(text, "{}+{}").replace("hard 5-8", "<9").replace("A2-A3", '"A,2-3"'),
        each_line(lambda cells: ",".join(cells[::-1])),
        each_line(lambda cells: ",".join([cells[0], cells[10], *cells[1:10]])),
        each_line(lambda cells: " , ".join(["", *cells, ""])),
    ],
)
def test_charts_as_people_save_them(saved, tmp_path):
    (tmp_path / "chart.csv").write_text(saved(CHART), newline="")
    assert np.array_equal(
        chart_from(read_cells(tmp_path / "chart.csv"), VEGAS).chart.codes,
        parse_chart(CHART, VEGAS).codes,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 9,H,D", "hard 9,H,X", "line 3: hard 9 v 3 is 'x'"),
        ("hard 9,H,D", "hard 9,H,", "hard 9 v 3 is empty"),
        ("hard 9,H", "hard 9,P", "only a pair can be split"),
        ("hard 9,", "hard 8,", "hard 8 v 3 is D here and H above"),
        ("hard 9,", "hard 9,H,", "line 3 has more moves"),
        ("pair 8,P,P,P,P,P,P,P,P,P,P", "pair 8,always", "pair 8 v 2 is 'always'"),
        ("hard 5-8", "8-May", "made a date"),
        ("hard 9,", "nine,", "'nine' is not a hand"),
        ("pair 7,P,P,P,P,P,P,H,H,H,H\n", "", "no row for pair 7"),
        (",9,10,A", ",10,A", "no column for dealer 9"),
        (",9,10,A", ",T,10,A", "no column for dealer 9"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "", "no header.*add a first line"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "0,1,2,3,4,5,6,7,8,9,10", "numbers the columns"),
        ("hand,", "hard 4,S,S,S,S,S,S,S,S,S,S\nhand,", "line 1 has moves, but no dealer's cards"),
        ("pair 2,", "give up 15,N,N,N,N,N,N,N,N,Y,N\npair 2,", "'give up 15' is not a hand"),
        ("pair 2,", "give up 15,,,,,,,,,R,\npair 2,", "'give up 15' is not a hand"),
        ("pair 2,", "surrender 16,N,N,N,N,N\npair 2,", "hard 16 v 7 is empty"),
        ("hard 9,H", "hard 9,Y", "only pairs and a table headed Surrender take yes or no"),
        ("hard 5-8,H,H", "hard 8,H,D", "no row for hard 5 to hard 7$"),
        ("hard 12,H,H,S,S,S,H,H,H,H,H\n", "", "no row for hard 12$"),
        (",H", ",1", "the cells are numbers"),
        ("soft ", "", "no row for soft 13 to soft 20 .*a bare total is read as hard"),
        ("hard 9,", "3,nine,", "more moves"),
    ],
)
def test_faults_in_a_chart_are_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_chart(CHART.replace(old, new), VEGAS)


def test_the_printed_chart_has_no_mistakes_and_a_written_one_reads_back():
    assert engine.grade(parse_chart(CHART, VEGAS), rules=VEGAS).mistakes == []
    best = engine.solve(rules=VEGAS).chart
    assert chart_text(parse_chart(chart_text(best, VEGAS), VEGAS), VEGAS) == chart_text(best, VEGAS)


def test_oversized_and_foreign_files_are_refused(tmp_path):
    for content, cause in ((b"H," * 600_000, "limit"), (b"%PDF-1.7", "is a PDF")):
        (tmp_path / "chart.csv").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            chart_from(read_cells(tmp_path / "chart.csv"), VEGAS)


@pytest.mark.parametrize(
    "text",
    [
        "hand,2,3,4,5,6,7,8,9,10" + "," * 500 + "A\n",
        CHART + "notes\n" * 2000,
        ("x," * 400 + "\n") * 51,
    ],
    ids=["wide", "long", "full"],
)
def test_a_chart_of_absurd_size_is_refused(text):
    with pytest.raises(InputError, match="at most 2,000 rows, 500 columns and 20,000 filled cells"):
        parse_chart(text, VEGAS)


def test_a_spreadsheets_empty_cells_count_towards_no_limit():
    padded = CHART.replace("\n", "," * 600 + "\n") + ",,\n" * 2100
    assert (parse_chart(padded, VEGAS).codes == parse_chart(CHART, VEGAS).codes).all()


HEADER, *LINES = (line.split(",") for line in CHART.splitlines())
# The printed chart with a row for each hand, made without the reader.
ROWS = {
    f"{kind} {name}": moves
    for label, *moves in LINES
    for kind, span in [label.replace("+", "-21").split()]
    for ends in [span.split("-")]
    for name in (range(int(ends[0]), int(ends[1]) + 1) if ends[1:] else ends)
}
TABLE = [HEADER, *([label, *moves] for label, moves in ROWS.items())]
WHOLE = {**ROWS, "hard 4": ["H"] * 10, "soft 12": ["H"] * 10}


def text_of(table, separator=","):
    return "".join(separator.join(row) + "\n" for row in table)


def rows_in(chart, rules=VEGAS):
    _, *lines = (line.split(",") for line in chart_text(chart, rules).splitlines())
    return {label: moves for label, *moves in lines}


def part(kind, corner=None):
    rows = [[label.split()[1], *moves] for label, moves in ROWS.items() if kind in label]
    return [[kind if corner is None else corner, *HEADER[1:]], *rows]


def turned(table):
    return list(zip(*table, strict=True))


def beside(*tables):
    padded = [table + [[""] * 11] * (20 - len(table)) for table in tables]
    return [[cell for row in rows for cell in (*row, "")] for rows in zip(*padded, strict=True)]


def relabelled(hard, soft, pair):
    def name(match):
        total = match[2]
        other = int(total) - 11 if match[1] == "soft" else None
        return {"hard": hard, "soft": soft, "pair": pair}[match[1]].format(total, other)

    return re.sub(r"(hard|soft|pair) (\w+)", name, text_of(TABLE, ";"))


def recoded(names, text=None):
    return re.sub(r"(?<=;)[A-Z]s?\b", lambda m: names.get(m[0], m[0]), text or text_of(TABLE, ";"))


def yes_or_no(rows, code):
    return [[label, *("Y" if move == code else "N" for move in moves)] for label, *moves in rows]


KINDS = ("hard", "soft", "pair")
UNSURRENDERED = CHART.replace(",R", ",H")
SURRENDERS = yes_or_no([["15", *ROWS["hard 15"]], ["16", *ROWS["hard 16"]]], "R")
LONG = [
    (*label.split(), up, move)
    for label, moves in ROWS.items()
    for up, move in zip(HEADER[1:], moves, strict=True)
]
FACES = [
    ["", "Two", "Three", *HEADER[3:10], "Jack", "Q", "K", "Ace"],
    *([*row[:10], *[row[9]] * 3, row[10]] for row in TABLE[1:]),
]
LAYOUTS = {
    "surrender rows": (
        UNSURRENDERED + text_of([f"Surrender {label}", *row] for label, *row in SURRENDERS),
        "surrender rows were laid over",
    ),
    "surrender table": (
        UNSURRENDERED
        + "Late surrender\n"
        + text_of(SURRENDERS).replace("Y", "SUR").replace("N", ""),
        "surrender rows were laid over",
    ),
    "yes or no": (
        text_of(part("hard") + part("soft") + [["Split?"]] + yes_or_no(part("pair")[1:], "P")),
        "'n' is the move for the pair's total",
    ),
    "dashes": (CHART.replace("pair 5,D,D", "pair 5,-,-"), "'-' is the move for the pair's total"),
    "bars": (" | " + " ".join(HEADER[1:]) + "\n" + text_of(TABLE[1:], " | "), "text with bars"),
    "short codes": (recoded({"R": "Sr", "P": "SP", "S": "St", "D": "DD"}), "'sr' is R"),
    "words": (
        recoded({"D": "Double down/Hit", "Ds": "DoubleOrStand", "R": "surrender, else hit"}),
        "'doubleorstand' is Ds",
    ),
    "colons": (relabelled("H{0}", "A:{1}", "{0}:{0}"), "CSV with semicolons"),
    "suffixes": (relabelled("{0}H", "{0}S", "{0}{0}").replace("AA", "1111"), "CSV with semicolons"),
    "tuples": (relabelled("{0} (hard)", "(1,{1})", "Pair of {0}s"), "CSV with semicolons"),
    "faces": (text_of(FACES), "from CSV"),
    "no corner": (CHART.removeprefix("hand,"), "from CSV"),
    "impossible": (
        CHART + text_of([label, *"S" * 10] for label in ("hard 3", "soft 11", "22", "hard 22")),
        "skipped: 'hard 3', 'soft 11', '22', 'hard 22'",
    ),
    "left out": (
        CHART.replace("5-8", "8").replace("17+", "17").replace("19-21", "19"),
        "filled in hard 4 to hard 7 (hit), hard 18 to hard 21 (stand), ",
    ),
    "unsplit pairs": (re.sub("pair (5|10).*", "", CHART), "pair 5, pair 10 (played as the total)"),
    "key": (CHART + "H,Hit,S,Stand\n", "line 26 was skipped: 'h hit s stand'"),
    "heading with a move": (CHART + "Surrender,,,R\n", "line 26 was skipped: 'surrender r'"),
    "spaces": ("My chart\n" + text_of(TABLE, "  "), "text with spaces"),
    "markdown": (
        "".join(
            f"## {kind.title()} hands (2 decks)\n\nSome prose, to be ignored.\n\n"
            + text_of(part(kind, "Mine"), " | ")
            .replace("\n", "\n--|--\n", 1)
            .replace("D ", "**D** ")
            for kind in KINDS
        ),
        "from Markdown",
    ),
    "long": (text_of([("type", "player", "dealer", "action"), *LONG]), "one cell a line"),
    "long with flags": (
        "n,dealer_card,is_soft,is_pair,total,move\n"
        + "".join(
            f"{n},{up},{kind == 'soft'},{int(kind == 'pair')},{total},{move}\n"
            for n, (kind, total, up, move) in enumerate(LONG)
        ),
        "hand 'total', dealer 'dealer_card'",
    ),
    "transposed": (text_of(turned(TABLE)), "hands run across"),
    "transposed and mirrored": (text_of(turned(TABLE[::-1])), "hands run across"),
    "long with a column for pairs": (
        "group,total,pair_rank,up,move\n"
        + text_of((k, *(("NA", n) if k == "pair" else (n, "NA")), *rest) for k, n, *rest in LONG),
        "one cell a line",
    ),
    "transposed parts": ("".join(text_of(turned(part(k))) for k in KINDS), "hands run across"),
    "transposed with kinds": (
        text_of(turned([["", *HEADER], *([*row[0].split(), *row[1:]] for row in TABLE[1:])])),
        "hands run across",
    ),
    "side by side": (
        text_of(beside(*([[kind, *[""] * 10], *part(kind, "")] for kind in KINDS[::-1]))),
        "3 tables stand side by side",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_chart_and_says_how_it_was_read(layout):
    text, note = LAYOUTS[layout]
    chart, notes = chart_from(cells_in(text), VEGAS)
    assert rows_in(chart) == WHOLE
    assert note in "\n".join(notes)


def test_a_workbooks_sheets_are_headings_and_faults_are_placed_in_them(tmp_path):
    book = openpyxl.Workbook()
    for kind in ("pair", "soft", "hard"):
        sheet = book.create_sheet(kind.replace("hard", "Totals").title())
        for row in part(kind, ""):
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(path := tmp_path / "chart.xlsx")
    assert rows_in(chart_from(read_cells(path), VEGAS).chart) == WHOLE
    book["Soft"]["B3"] = "?"
    book.save(path)
    with pytest.raises(InputError, match="sheet 'soft', line 3: soft 14 v 2 is"):
        chart_from(read_cells(path), VEGAS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_of(FACES).replace("R,R,R,H", "R,H,R,H"), "hard 15 v 10 is H here and R above"),
        (LAYOUTS["long"][0].replace("soft,18,9,H\n", ""), "no move for soft 18 v 9$"),
        (recoded({"S": "St", "P": "S"}), "only pairs have S, so it may mean split"),
        ("Dear diary", "no chart was found"),
        (text_of(turned(TABLE)[:-1]), "no column for dealer A"),
        (LAYOUTS["markdown"][0].replace("Ds |", "Ds* |"), r"soft 18 v 3 is 'ds\*'"),
        (text_of(ROWS.values()), "no header.*begin each row with its hand"),
        (text_of(["0101010101"] * 30), "the cells are numbers with no header"),
    ],
    ids=["tens", "long", "s", "prose", "transposed", "footnote", "bare moves", "bare numbers"],
)
def test_doubtful_charts_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_chart(text, VEGAS)


@pytest.mark.parametrize(("allowed", "moves"), [("true", ["P", "P"]), ("false", ["H", "D"])])
def test_a_split_may_depend_on_doubling_afterwards(allowed, moves):
    rules = load_rules(VEGAS, [f"double_after_split={allowed}"])
    text = CHART.replace("pair 2,P", "pair 2,Ph").replace("pair 5,D", "pair 5,Y/N")
    rows = rows_in(parse_chart(text, rules), rules)
    assert [rows["pair 2"][0], rows["pair 5"][0]] == moves


def test_a_surrender_falls_back_on_the_move_that_it_covers():
    text = CHART + "Surrender\n17,,,,,,,,,,Y\n8-8,,,,,,,,,,Y\n"
    rows = rows_in(parse_chart(text, VEGAS))
    assert (rows["hard 17"][-2:], rows["pair 8"][-2:]) == (["S", "Rs"], ["P", "Rp"])


def test_the_books_chart_may_begin_at_twelve_only_where_nothing_doubles():
    text = re.sub(r"hard (5-8|9|10|11),.*", "", CHART)
    textbook = PRESETS["textbook"]
    assert rows_in(parse_chart(text, textbook), textbook)["hard 11"] == ["H"] * 10
    with pytest.raises(InputError, match="no row for hard 5 to hard 11"):
        parse_chart(text, VEGAS)
