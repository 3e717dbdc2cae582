"""Stylesheets, rule presets and text that ship in the wheel."""

from importlib.resources import files


def read_text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def read_sections(name: str) -> dict[str, list[str]]:
    """The paragraphs under each `# Heading` of a text, with their line breaks undone."""
    sections = {}
    for section in ("\n" + read_text(name)).split("\n# ")[1:]:
        title, *paragraphs = section.strip().split("\n\n")
        sections[title] = [" ".join(paragraph.split()) for paragraph in paragraphs]
    return sections
