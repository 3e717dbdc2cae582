"""Notices that pop up over any screen."""

from textual.dom import DOMNode


def tell(node: DOMNode, text: str, *, problem: bool = False) -> None:
    """From any thread."""
    if problem:
        node.app.notify(text, severity="error", timeout=20, markup=False)
    else:
        node.app.notify(text, timeout=6, markup=False)
