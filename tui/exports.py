"""Saving a tab's results, or a picture of it, in the current folder."""

import re
from collections.abc import Mapping

from textual.dom import DOMNode

from engine.common.errors import InputError
from engine.common.writing import Content, write_new_files
from tui.notices import tell

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def export(node: DOMNode, stem: str, texts: Mapping[str, Content]) -> None:
    """One file for each suffix, from any thread."""
    try:
        tell(node, "Saved " + " and ".join(map(str, write_new_files(stem, texts))))
    except InputError as error:
        tell(node, str(error), problem=True)


def export_picture(node: DOMNode, stem: str) -> None:
    picture = _NOT_XML.sub("", node.app.export_screenshot())  # a paste can put them in a dialog
    export(node, stem, {".svg": picture})
