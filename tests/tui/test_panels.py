"""Panels' words: whole at the sizes where they were once cut short, and plain."""

from tui.drawing.counting import counts_text


def test_a_count_of_zero_has_no_sign():
    assert counts_text(0.0, -0.04) == "0, true 0"
    assert counts_text(-1.5, -0.26) == "-1.5, true -0.3"
