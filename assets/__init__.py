"""Stylesheets, rule presets and text that ship in the wheel."""

from importlib.resources import files


def read_text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
