"""`--figure`, where it does not apply."""

import pytest

from tui.cli import run


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train --figure learning", "not on exploring starts"),
        ("train --figure learning --env Blackjack-v1", "built-in game"),
        ("train --figure overview --rules vegas-strip", "only hits or stands"),
        ("solve --figure overview --rules vegas-strip", "only hits or stands"),
        ("train --figure policy --env FrozenLake-v1", "outside plain Blackjack"),
        ("predict --figure curves --env FrozenLake-v1", "outside plain Blackjack"),
    ],
)
def test_it_is_refused_before_the_run(command, cause, tmp_path, monkeypatch, capsys):
    for function in ("training.train", "predicting.predict", "exact.solve"):
        monkeypatch.setattr(f"engine.api.{function}", lambda *_, **__: pytest.fail("it ran"))
    assert run([*command.split(), "--out", str(tmp_path / "figure.png")]) != 0
    assert cause in capsys.readouterr().err
