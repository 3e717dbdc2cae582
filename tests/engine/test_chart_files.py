"""Charts as people save and type them: each is read rightly, or the message names the cause."""

import re

import numpy as np
import pytest

import engine
from engine.charts.cells import cells_in
from engine.charts.files import chart_from, chart_text, read_chart
from engine.common.errors import InputError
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
        read_chart(tmp_path / "chart.csv", VEGAS).chart.codes, parse_chart(CHART, VEGAS).codes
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
        (",9,10,A", ",T,10,A", "two columns for dealer 10"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "", "no header"),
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
            read_chart(tmp_path / "chart.csv", VEGAS)


@pytest.mark.parametrize(
    "text",
    ["hand,2,3,4,5,6,7,8,9,10" + "," * 500 + "A\n", CHART + "notes\n" * 500],
    ids=["wide", "long"],
)
def test_a_chart_of_absurd_size_is_refused(text):
    with pytest.raises(InputError, match="at most 500 rows and 500 columns"):
        parse_chart(text, VEGAS)


def test_a_spreadsheets_empty_cells_count_towards_no_limit():
    padded = CHART.replace("\n", "," * 600 + "\n") + ",,\n" * 600
    assert (parse_chart(padded, VEGAS).codes == parse_chart(CHART, VEGAS).codes).all()
