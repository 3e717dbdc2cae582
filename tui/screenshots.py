"""The screen as an SVG picture."""

import re
from typing import Any

from textual.app import App
from textual.dom import DOMNode

from tui.exports import export

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BLOCKS = re.compile(
    r'<text class="(\S+)" x="(\S+)" y="(\S+)" textLength="(\S+)"[^>]*>([▀-█])\5*</text>'
)
_LINE, _ASCENT = 24.65, 18.5  # in Rich's SVG


def _screenshot_without_notices(app: App[object]) -> str:
    """They are hidden only while it is taken, since one may not have been read yet."""
    screens = [screen for screen in app.screen_stack if screen.query("Toast")]

    def show_notices(visible: bool) -> None:
        for screen in screens:
            screen.query("Toast").set(visible=visible)
            screen._refresh_layout()  # the public way waits for the next frame

    show_notices(False)
    try:
        return app.export_screenshot()
    finally:
        show_notices(True)


def _as_rectangle(blocks: re.Match[str]) -> str:
    style, x, baseline, width, block = blocks.groups()
    top = float(baseline) - _ASCENT
    height = _LINE / 2 if block == "▀" else _LINE * (ord(block) - ord("▀")) / 8
    y = top if block == "▀" else top + _LINE - height
    place = f'x="{x}" y="{y:.2f}" width="{width}" height="{height:.2f}"'
    return f'<rect class="{style}" {place} shape-rendering="crispEdges"/>'


def picture_of(app: App[Any]) -> str:
    """As SVG. A font's blocks do not quite fill a line, which would leave seams in every bar."""
    picture = _NOT_XML.sub("", _screenshot_without_notices(app))  # a paste can put them there
    return _BLOCKS.sub(_as_rectangle, picture)


def export_picture(node: DOMNode, stem: str) -> None:
    export(node, stem, {".svg": picture_of(node.app)})
