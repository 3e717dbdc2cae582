"""What a file that is not plain text is, so that its refusal can say what to save instead."""

import re
from pathlib import Path
from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    advice: str


_SAVE = "save the table as .xlsx or CSV"
_TYPE = "type the table into a spreadsheet, and save it as .xlsx or CSV"
WORKBOOK = Kind("an Excel workbook", _SAVE)
_PICKLE = Kind(
    "a pickle, which is never opened because it can run code",
    "save an array with numpy.save, or a dict as JSON with its keys as text",
)
# By how the file begins. A zip archive is told by the names of its parts.
_KINDS = {
    rb"\x93NUMPY": Kind("a NumPy array", "give its name the ending .npy"),
    rb"\x80[\x02-\x05]|PK\x03\x04.*data\.pkl": _PICKLE,
    rb"PK\x03\x04.*xl/workbook\.xml": WORKBOOK,
    rb"PK\x03\x04.*\.npy": Kind("a NumPy archive", "give its name the ending .npz"),
    rb"PK\x03\x04.*opendocument": Kind("an OpenDocument file", _SAVE),
    rb"PK\x03\x04.*word/document": Kind("a Word document", _TYPE),
    rb"PK\x03\x04|\x1f\x8b": Kind("an archive, or a damaged workbook", f"unpack it, or {_SAVE}"),
    rb"\xd0\xcf\x11\xe0": Kind("an old (.xls) or password-protected Office file", _SAVE),
    rb"%PDF-": Kind("a PDF", _TYPE),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": Kind("an image", _TYPE),
}


def binary_kind(path: Path, content: bytes) -> Kind | None:
    if path.suffix.lower() in (".pkl", ".pickle"):  # the oldest pickles are text
        return _PICKLE
    found = (kind for start, kind in _KINDS.items() if re.match(start, content, re.DOTALL))
    return next(found, None)
