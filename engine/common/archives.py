"""Zip archives and NumPy's files, read within a limit whatever they claim of their own size."""

import io
import math
import zipfile
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from engine.common.errors import InputError

MAX_PARTS = 1000


class PickledError(ValueError):
    """An array of Python objects, which could run code as it was read."""


def unpacked(file: IO[bytes], limit: int) -> dict[str, bytes]:
    """The parts by name. Too much raises InputError; damage raises whatever zipfile makes of it."""
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limit:
            raise InputError(f"it unpacks to more than the limit of {limit:,} bytes")
        if len(parts) > MAX_PARTS:
            raise InputError(f"it has more than the limit of {MAX_PARTS:,} parts")
        # zipfile cannot stop other methods part of the way, and neither numpy nor Excel uses them.
        if {part.compress_type for part in parts} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError("it is damaged, or packed otherwise than by deflate")
        # Without a size, `read` would unpack all that there is before it looked at the claim.
        return {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}


def array_in(content: bytes) -> NDArray[Any]:
    """From the bytes of an .npy file. No room is made for an array on its header's word alone."""
    file, npy = io.BytesIO(content), np.lib.format
    is_first = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(file)
    if dtype.hasobject:
        raise PickledError
    if math.prod(shape) * max(dtype.itemsize, 1) > len(content) - file.tell():
        raise InputError(f"it is damaged: it claims an array of shape {shape}, and holds less")
    return npy.read_array(io.BytesIO(content), allow_pickle=False)
