"""Writing results to files: whole or not at all, and never replacing one by surprise."""

import csv
import errno
import io
import json
import math
import os
import secrets
import stat
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from engine.common.errors import InputError

Content = bytes | str | Iterable[str]  # text may come piece by piece

_naming = threading.Lock()


def _json_ready(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_text(data: Mapping[str, object]) -> str:
    """Numbers that could not be estimated (NaN) become null."""
    return json.dumps(_json_ready(data)) + "\n"


def csv_lines(
    rows: Iterable[Mapping[str, object]], columns: Iterable[str] | None = None
) -> Iterator[str]:
    """The header (by default the first row's keys) and then each row, holding one at a time."""
    rows, line = iter(rows), io.StringIO()
    if not columns:
        columns = next(rows, {})
        rows = chain([columns] if columns else [], rows)
    names = list(columns)
    writer = csv.DictWriter(line, names, lineterminator="\n")
    for row in chain([{name: name for name in names}], rows):
        writer.writerow({key: _json_ready(value) for key, value in row.items()})
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def csv_text(rows: Iterable[Mapping[str, object]], columns: Iterable[str] | None = None) -> str:
    return "".join(csv_lines(rows, columns))


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Fail before the work, rather than after it."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not overwrite:
            raise InputError(f"{path} already exists; add --force to replace it")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _pour(descriptor: int, text: Content, *, sync: bool = False) -> None:
    with os.fdopen(descriptor, "wb") as file:
        for piece in [text] if isinstance(text, str | bytes) else text:
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        if sync:
            file.flush()
            os.fsync(descriptor)


def _stream(path: Path, found: os.stat_result) -> int | None:
    """A descriptor for what must not be replaced: our own output, a device or a pipe."""
    for output in (1, 2):
        with suppress(OSError):  # it may be closed
            if os.path.samestat(found, os.fstat(output)):
                return os.dup(output)
    return None if stat.S_ISREG(found.st_mode) else os.open(path, os.O_WRONLY)


def _take_free_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, it fails if the name has just been taken
    except OSError:  # or the disk has no hard links
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.rename(path)


@contextmanager
def _draft_of(path: Path, text: Content, mode: int = 0o666) -> Iterator[Path]:
    """On the disk beside the file, and gone afterwards unless it has been given a name."""
    draft = path.with_name(f".blackjack-tui-{secrets.token_hex(6)}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        _pour(os.open(draft, flags, mode), text, sync=True)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_whole(path: Path, text: Content, overwrite: bool) -> None:
    old = path.stat() if overwrite and path.exists() else None
    if old and (stream := _stream(path, old)) is not None:
        _pour(stream, text)
        return
    if old:
        os.close(os.open(path, os.O_WRONLY))  # a rename would replace even a read-only file
    if overwrite:
        path = Path(os.path.realpath(path))  # a link stays a link
    with _draft_of(path, text, 0o600 if old else 0o666) as draft:
        if old:
            with suppress(OSError, AttributeError):  # not every user or system can
                os.chown(draft, old.st_uid, old.st_gid)
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(old.st_mode))
        if overwrite:
            draft.replace(path)
        else:
            _take_free_name(draft, path)


def write_file(path: Path, text: Content, *, overwrite: bool = False) -> None:
    """The text goes to a draft beside the file, and takes its name only once it is on the disk."""
    try:
        _write_whole(path, text, overwrite)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _free_paths(stem: str, suffixes: Collection[str]) -> list[Path]:
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    choices = ([Path(name + suffix) for suffix in suffixes] for name in names)
    return next(paths for paths in choices if not any(map(os.path.lexists, paths)))


def write_new_files(stem: str, texts: Mapping[str, Content]) -> list[Path]:
    """One file for each suffix, or none, in the current folder. A name in use gets a number."""
    try:
        with ExitStack() as tidying:
            drafts = [tidying.enter_context(_draft_of(Path(stem), each)) for each in texts.values()]
            # Only now, since another export may have ended while these were written.
            with _naming, ExitStack() as undoing:
                for draft, path in zip(drafts, paths := _free_paths(stem, texts), strict=True):
                    _take_free_name(draft, path)
                    undoing.callback(path.unlink)
                undoing.pop_all()
            return [path.resolve() for path in paths]
    except OSError as error:
        raise InputError(f"cannot write {stem}{next(iter(texts))}: {error.strerror}") from None
