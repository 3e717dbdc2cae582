"""Telling a file that must be left alone from trouble that may pass."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")


class Unusable(sqlite3.DatabaseError):
    """The file opens, but must be left alone."""


@contextmanager
def decoding() -> Iterator[None]:
    """SQLite's own check cannot see damage inside a value; making sense of it does."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError) as error:
        raise Unusable("it is damaged") from error


def may_pass(error: Exception) -> bool:
    """A lock, a full disk, or a folder that cannot be reached or written just now."""
    name = getattr(error, "sqlite_errorname", None)
    return isinstance(error, OSError) or bool(name and not name.startswith(_DAMAGE))


def cause_of(error: Exception) -> str:
    if not isinstance(error, Unusable) and not may_pass(error):
        return "it is damaged"
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return "another program is holding it"
    return str(getattr(error, "strerror", None) or error)
