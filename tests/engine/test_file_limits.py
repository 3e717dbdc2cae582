"""Files that are too large, too deep or not what they claim are refused before they cost much."""

import io
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest

from engine.api.policies import read_policy
from engine.charts.system_files import load_system
from engine.common.archives import unpacked
from engine.common.errors import InputError
from engine.game.rules import TEXTBOOK


def zipped(parts, method=zipfile.ZIP_DEFLATED, claim=None):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
            archive.getinfo(name).file_size = claim or len(content)
    return file.getvalue()


def claiming(shape, dtype="<f8"):
    file = io.BytesIO()
    header = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue() + bytes(8 * 32 * 11 * 2)


def workbook(rows="", changes=()):
    openpyxl.Workbook().save(file := io.BytesIO())
    sheet = f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}"><sheetData>{rows}'
    sheet += "</sheetData></worksheet>"
    return zipped(unpacked(file, 10**6) | {"xl/worksheets/sheet1.xml": sheet} | dict(changes))


def one_text_in_many_cells():
    names = openpyxl.xml.constants
    types = unpacked(io.BytesIO(workbook()), 10**6)["[Content_Types].xml"].decode()
    part = f'<Override PartName="/s.xml" ContentType="{names.SHARED_STRINGS}"/></Types>'
    texts = f'<sst xmlns="{names.SHEET_MAIN_NS}"><si><t>{"x" * 30_000}</t></si></sst>'
    changes = {"[Content_Types].xml": types.replace("</Types>", part), "s.xml": texts}
    return workbook('<row><c t="s"><v>0</v></c></row>' * 200, changes)


FAR_RIGHT = "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(1, 99))
POLICIES = [
    ("npy", lambda: claiming((10**9, 10**9, 2)), "claims an array of shape"),
    ("npy", lambda: claiming((10**9, 10**9, 2), "<U0"), "claims an array of shape"),
    ("npy", lambda: claiming((32, 11, 2), [("a", "<i4"), ("b", "<f4")]), "neither numbers"),
    ("npy", lambda: bytes(10**7 + 1), "larger than the limit of 10,000,000"),
    ("npz", lambda: zipped({"q.npy": claiming((10**12,))}), "claims an array of shape"),
    ("npz", lambda: zipped({"header.npy": claiming((10**12,))}), "damaged"),
    ("npz", lambda: zipped({"q.npy": b"0"}, claim=10**7 + 1), "unpacks to more than"),
    ("npz", lambda: zipped({"q.npy": b"0"}, zipfile.ZIP_BZIP2), "otherwise than by deflate"),
    ("npz", lambda: zipped({str(n): "" for n in range(1001)}), "1,000 parts"),
    ("json", lambda: b"[" * 100_000, "nested deeper"),
    ("json", lambda: b'{"q":' * 500 + b"1" + b"}" * 500, "nested deeper"),
    ("json", lambda: b'{"18,7,0": [1, %d]}' % 10**400, "whole number beyond"),
    ("json", lambda: b'{"18,7,0": [1, 1e308]}', "sensible size"),
    ("json", lambda: b'{"18,7,0": -1e308}', "has values, but gives"),
    ("xlsx", lambda: workbook(FAR_RIGHT), "1,000,000 cells"),
    ("xlsx", lambda: workbook(changes={"a.xml": bytes(5 * 10**6)}), "limit of 5,000,000 bytes"),
    ("xlsx", one_text_in_many_cells, "5,000,000 characters"),
    ("xlsx", lambda: workbook(changes={"xl/workbook.xml": "<sheet />" * 101}), "100 sheets"),
    ("xlsx", lambda: workbook(changes={"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]>'}), "entities"),
]


@pytest.mark.parametrize(("ending", "content", "cause"), POLICIES)
def test_a_policy_file_is_told_its_limit(ending, content, cause, tmp_path):
    (path := tmp_path / f"policy.{ending}").write_bytes(content())
    with pytest.raises(InputError, match=cause):
        read_policy(path, TEXTBOOK)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 400_000 + " = 1", "nested deeper"),
        ("tags = " + "[" * 21 + "1" + "]" * 21, "nested deeper"),
        ("version = 0x" + "f" * 5000, "whole number beyond"),
    ],
    ids=["key", "list", "number"],
)
def test_a_system_file_is_told_its_limit(text, cause, tmp_path):
    (path := tmp_path / "system.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_system(path)


def test_a_part_that_understates_its_size_is_never_unpacked(tmp_path):
    parts = {"xl/workbook.xml": "", "[Content_Types].xml": bytes(30 * 10**6)}
    (path := tmp_path / "chart.xlsx").write_bytes(zipped(parts, claim=9))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="damaged"):
            read_policy(path, TEXTBOOK)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * 10**6
