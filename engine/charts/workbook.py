"""The cells of an .xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from engine.common.errors import InputError

MAX_UNPACKED_BYTES = 5_000_000
MAX_CELLS = 1_000_000  # with the empty ones before a row's last
SHEET = "sheet: "  # where several sheets hold cells, a row of this and its name opens each


def _sheets(content: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    from openpyxl import load_workbook

    count = 0
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        rows = []
        for row in sheet.iter_rows(values_only=True):
            if (count := count + len(row) + 1) > MAX_CELLS:
                raise InputError(f"the workbook spans more than the limit of {MAX_CELLS:,} cells")
            rows.append(["" if value is None else str(value) for value in row])
        if any(map(any, rows)):
            yield sheet.title, rows


def workbook_rows(content: bytes) -> list[list[str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"the limit of {MAX_UNPACKED_BYTES:,} bytes"
                raise InputError(f"the workbook unpacks to more than {limit}")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            sheets = list(_sheets(content))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes
        raise InputError(f"the workbook is damaged ({error}); save it again") from None
    if len(sheets) == 1:
        return sheets[0][1]
    return [row for title, rows in sheets for row in ([SHEET + title], *rows)]
