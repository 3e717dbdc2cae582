"""The process in which a user's learner runs one seed, for `engine.analysis.own_learner`."""

import json
import os
import random
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

import numpy as np

from engine.charts.reading import Reading
from engine.common.errors import InputError
from engine.game.rules import rules_named
from engine.gym.environment import BlackjackEnv
from engine.gym.own_file import LearnerFile
from engine.gym.own_learner import LearnerInEnv

_LONGEST_MESSAGE = 500


def _end_with_the_race() -> None:
    """Our stdin closes when the race's process ends, even if that was killed."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(lifeline, 1)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    if sys.platform == "linux":  # SIGIO ends even a call that never lets that thread run
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=watch, daemon=True).start()


def _seed_everything(seed: int, env: BlackjackEnv) -> None:
    """Each with a stream of its own, so that none follows the cards."""
    streams = np.random.SeedSequence([seed, 1])
    python, numpy, space, torch, fresh = streams.generate_state(5).tolist()
    random.seed(python)
    np.random.seed(numpy)
    env.action_space.seed(space)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(torch)
    # Where numpy gets entropy for `default_rng()`, and so for any space that Gymnasium makes.
    vars(np.random.bit_generator)["randbits"] = random.Random(fresh).getrandbits


def _sent(reading: Reading) -> dict[str, Any]:
    assert reading.chart
    arrays = {"codes": reading.chart.codes, "mix": reading.chart.mix, "values": reading.values}
    return {key: None if array is None else array.tolist() for key, array in arrays.items()}


def _explained(error: BaseException, path: Path, source: str) -> str:
    """With the last line of the user's own that it came through."""
    folder = path.resolve().parent
    libraries = [Path(__file__).resolve().parents[1], Path(sys.prefix), Path(sys.base_prefix)]
    frames = [
        (frame.filename, frame.lineno, frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
        if (file := Path(frame.filename).resolve()) == path.resolve()
        or (
            file.is_relative_to(folder)
            and file.is_file()
            and not any(file.is_relative_to(each) for each in libraries)
        )
    ]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        frames, said = [(error.filename, error.lineno, error.text)], error.msg
    if not frames and isinstance(error, InputError):
        return said if str(path) in said else f"{source}: {said}"
    what = type(error).__name__ + f": {said[:_LONGEST_MESSAGE]}" * bool(said)
    if not frames:
        return f"{source}: {what}"
    name, number, line = frames[-1]
    return f"{name}, line {number}: {what}\n    {(line or '').strip()[:_LONGEST_MESSAGE]}".rstrip()


def _run(request: dict[str, Any]) -> dict[str, Any]:
    path, seed = Path(request["file"]).expanduser(), request["seed"]
    env, agent = BlackjackEnv(rules_named(request["rules"])), None
    source = request["name"] or request["file"]
    sys.argv = [str(path)]
    try:
        _seed_everything(seed, env)
        file = LearnerFile(path, request["name"], env)
        kind, source = file.load(), file.name
        _seed_everything(seed, env)  # again: a seed in the file would make all runs explore alike
        agent, readings = LearnerInEnv(file, kind, dict(request["arguments"]), env, seed), []
        for mark in request["marks"]:
            agent.train_until(mark)
            readings.append(agent.reading())
    except BaseException as error:  # sys.exit() too
        when = f"\n    in episode {agent.episodes + 1:,} of seed {seed}" if agent else ""
        return {"error": _explained(error, path, source) + when}
    notes = agent.notes + readings[-1].notes
    return {"gamma": agent.gamma, "notes": notes, "readings": list(map(_sent, readings))}


def main() -> None:
    _end_with_the_race()
    with os.fdopen(os.dup(1), "w") as reply:
        os.dup2(2, 1)  # whatever the learner prints
        reply.write("\n" + json.dumps(_run(json.loads(sys.argv[1]))))
    os._exit(0)  # without waiting for any threads of the learner's


if __name__ == "__main__":
    main()
