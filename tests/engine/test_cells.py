"""Any table's file becomes the same rows of cells, or is told what it is."""

import io
import pickle
import zipfile

import numpy as np
import openpyxl
import pytest

from engine.charts.cells import cells_in, read_cells
from engine.common.errors import InputError
from engine.common.parsing import read_toml


@pytest.mark.parametrize(
    ("text", "row", "form"),
    [
        ('State,Stick,Hit\n"(18, 7, False)",0.4,-0.6', ["(18, 7, false)", "0.4", "-0.6"], "CSV"),
        ("s\ta\tb\n(18, 7, 0)\t0.4\t1", ["(18, 7, 0)", "0.4", "1"], "text with tabs"),
        ("a;b\r\n0,5;-0,3\r\n", ["0,5", "-0,3"], "CSV with semicolons"),
        ("hand , 2 , 3 ,\nhard 5 , H , H ,", ["hard 5", "h", "h"], "CSV"),
        ("hand  2  3\nA,7   S  Ds", ["a,7", "s", "ds"], "text with spaces"),
        ("| a | b |\n|:-|--:|\n| **8,8** | _usable_ace_ |", ["8,8", "usable_ace"], "Markdown"),
    ],
)
def test_separators(text, row, form):
    cells = cells_in(text)
    assert (cells.rows[-1], cells.form) == (row, form)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings(tmp_path, encoding):
    (tmp_path / "t.csv").write_text("Stratégie,2\n\n13–16,S\n", encoding)
    assert read_cells(tmp_path / "t.csv").rows == [["stratégie", "2"], [], ["13-16", "s"]]


@pytest.mark.parametrize("word", ["赶擦竿粳", "≤8", "13–16 ✅", "№ 46 ℃"])
def test_utf8_is_never_taken_for_another_encoding(tmp_path, word):
    for lines in (1, 10, 100):
        (tmp_path / "t.csv").write_text(f"{word},h\n" + "hard 9,H,S,D\n" * lines, "utf-8")
        assert read_cells(tmp_path / "t.csv").rows[0][0] == word.replace("–", "-")


def test_a_workbook_is_known_whatever_its_name(tmp_path):
    book = openpyxl.Workbook()
    book.active["B2"], book.active["C2"] = " Hit ", 0.25
    book.create_sheet("Empty")
    book.save(tmp_path / "t.csv")
    assert read_cells(tmp_path / "t.csv") == ([[], ["", "hit", "0.25"]], "an Excel workbook")
    for row in range(1, 70):
        book.active.cell(row, 16_000, "far")
    book.save(tmp_path / "t.csv")
    with pytest.raises(InputError, match="limit of 1,000,000 cells"):
        read_cells(tmp_path / "t.csv")


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def zipped(name, content):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content)

    return written(write)


FOREIGN = {
    "is a NumPy array": written(lambda file: np.save(file, np.zeros(3))),
    "is a NumPy archive": written(lambda file: np.savez(file, q=np.zeros(3))),
    "is a pickle.*numpy.save": pickle.dumps({}),
    r"is an old \(.xls\).*save the table as .xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "is a PDF": b"%PDF-1.7",
    "is an image": b"\x89PNG\r\n",
    "is an image, and larger": b"\x89PNG" + bytes(10**6),
    "is not text": bytes(range(256)),
    "the workbook is damaged": zipped("xl/workbook.xml", "<"),
    "unpacks to more than": zipped("xl/workbook.xml", " " * 6_000_000),
}


@pytest.mark.parametrize("cause", FOREIGN)
def test_a_foreign_file_is_told_what_it_is(tmp_path, cause):
    (tmp_path / "table").write_bytes(FOREIGN[cause])
    with pytest.raises(InputError, match=cause):
        read_cells(tmp_path / "table")


def test_a_workbook_given_as_toml_is_not_told_to_change_its_encoding(tmp_path):
    openpyxl.Workbook().save(tmp_path / "rules.toml")
    with pytest.raises(InputError, match="is an Excel workbook, where a text file is needed"):
        read_toml(tmp_path / "rules.toml")
