"""Every file is written whole or not at all."""

import errno
import os
import signal
import subprocess
import sys
from itertools import count, islice

import pytest

from engine.common.errors import InputError
from engine.common.writing import csv_lines, write_file, write_new_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def until_the_disk_fills():
    yield "half" * 9999
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("before", [{}, {"out": "old"}])
def test_a_failed_write_changes_nothing(before, folder):
    for name, text in before.items():
        (folder / name).write_text(text)
    with pytest.raises(InputError, match="out: No space"):
        write_file(folder / "out", until_the_disk_fills(), overwrite=bool(before))
    assert contents(folder) == before


def test_new_files_are_all_written_or_none(folder):
    with pytest.raises(InputError):
        write_new_files("race", {".csv": "whole", ".json": until_the_disk_fills()})
    assert contents(folder) == {}


@pytest.fixture(params=["hard links", "none"])
def any_disk(request, monkeypatch):
    def refuse(*_):
        raise PermissionError

    if request.param == "none":
        monkeypatch.setattr(os, "link", refuse)


def test_exports_that_overlap_get_a_name_each(any_disk, folder):
    def slow():
        write_new_files("race", {".json": "quick"})
        yield "slow"

    paths = write_new_files("race", {".csv": slow(), ".json": "slow"})
    assert paths == [folder.resolve() / name for name in ("race-2.csv", "race-2.json")]
    assert contents(folder) == {"race.json": "quick", "race-2.csv": "slow", "race-2.json": "slow"}


def test_a_file_that_appears_meanwhile_is_kept(any_disk, folder):
    def racing():
        (folder / "out").write_text("theirs")
        yield "ours"

    with pytest.raises(InputError, match="exists"):
        write_file(folder / "out", racing())
    write_file(folder / "free", ["a", "b"])
    assert contents(folder) == {"out": "theirs", "free": "ab"}


@posix
def test_a_link_and_a_mode_survive(folder):
    real, link = folder / "real", folder / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, "new", overwrite=True)
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o640


@posix
def test_pipes_and_our_own_output_are_written_into(folder, capfd):
    os.mkfifo(folder / "pipe")
    reader = os.open(folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_file(folder / "pipe", "piped", overwrite=True)
    assert os.read(reader, 99) == b"piped"
    os.close(reader)
    os.write(1, b"first ")
    write_file(folder / "/dev/stdout", "second", overwrite=True)
    assert capfd.readouterr().out == "first second"


@posix
def test_a_command_stopped_while_saving_leaves_nothing(folder):
    code = """if True:
        import argparse, pathlib, signal
        from tui.commands.common import save
        options = argparse.Namespace(out=[pathlib.Path("out")], force=False)
        save(options, {".csv": lambda: map(signal.raise_signal, [signal.SIGTERM])})
    """
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGTERM
    assert contents(folder) == {}


def test_csv_is_made_a_row_at_a_time():
    endless = ({"n": n, "x": float("nan")} for n in count(9))
    assert list(islice(csv_lines(endless), 3)) == ["n,x\n", "9,\n", "10,\n"]
    assert list(csv_lines([], ["n"])) == ["n\n"]
