"""The cells of an .xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator

from engine.common.archives import unpacked
from engine.common.errors import InputError, quote

MAX_UNPACKED_BYTES = 5_000_000
MAX_CELLS = 1_000_000  # with the empty ones before a row's last
MAX_SHEETS = 100
_A_SHEET = re.compile(rb"[<:]sheet\s")
SHEET = "sheet: "  # where several sheets hold cells, a row of this and its name opens each


def _sheets(file: io.BytesIO) -> Iterator[tuple[str, list[list[str]]]]:
    from openpyxl import load_workbook

    count = characters = 0
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        rows = []
        for row in sheet.iter_rows(values_only=True):
            if (count := count + len(row) + 1) > MAX_CELLS:
                raise InputError(f"the workbook spans more than the limit of {MAX_CELLS:,} cells")
            rows.append(["" if value is None else str(value) for value in row])
            # A text is stored once, however many cells show it.
            if (characters := characters + sum(map(len, rows[-1]))) > MAX_UNPACKED_BYTES:
                limit = f"the limit of {MAX_UNPACKED_BYTES:,} characters"
                raise InputError(f"the workbook's cells hold more than {limit}")
        if any(map(any, rows)):
            yield sheet.title, rows


def _repacked(content: bytes) -> io.BytesIO:
    """openpyxl would unpack a part whole, whatever size it claims, and expand XML's entities."""
    parts, file = unpacked(io.BytesIO(content), MAX_UNPACKED_BYTES), io.BytesIO()
    if len(_A_SHEET.findall(parts.get("xl/workbook.xml", b""))) > MAX_SHEETS:
        raise InputError(f"the workbook has more than the limit of {MAX_SHEETS} sheets")
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            if name.endswith((".xml", ".rels")) and b"<!ENTITY" in part.replace(b"\0", b""):
                raise ValueError("it declares XML entities")
            archive.writestr(name, part)
    return file


def workbook_rows(content: bytes) -> list[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            sheets = list(_sheets(_repacked(content)))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        cause = quote(str(error).partition("\n")[0])
        raise InputError(f"the workbook is damaged ({cause}); save it again") from None
    if len(sheets) == 1:
        return sheets[0][1]
    return [row for title, rows in sheets for row in ([SHEET + title], *rows)]
