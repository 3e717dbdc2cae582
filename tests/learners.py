"""Learners as users write them."""

import os
import time
from pathlib import Path

# With the tutorial's interface, in a script that would fail if it were run whole.
SCRIPT = """\
from collections import defaultdict
import numpy as np
import a_plotting_package_that_is_not_installed as plots
import gymnasium as gym

env = gym.make("NoSuchGame-v0")
np.save("no such folder/q.npy", [])

class Learner:
    def __init__(self, env, learning_rate, initial_epsilon, epsilon_decay, discount_factor=0.95):
        self.env, self.rate, self.discount_factor = env, learning_rate, discount_factor
        self.epsilon, self.fall, self.luck = initial_epsilon, epsilon_decay, np.random.default_rng()
        self.q_values = defaultdict(lambda: np.zeros(env.action_space.n))
        print("made")

    def get_action(self, obs):
        explores = np.random.random() < self.epsilon or self.luck.random() < 0.05
        return self.env.action_space.sample() if explores else best(self.q_values[obs])

    def update(self, obs, action, reward, terminated, next_obs):
        ahead = 0 if terminated else self.discount_factor * max(self.q_values[next_obs])
        self.q_values[obs][action] += self.rate * (reward + ahead - self.q_values[obs][action])

    def decay_epsilon(self):
        self.epsilon = max(0.1, self.epsilon - self.fall)

def best(values):
    return np.argmax(values)

episodes = 1000
agent = Learner(env, 0.5, initial_epsilon=1.0, epsilon_decay=2 / episodes)
while True:
    plots.show(agent.get_action(env.reset()[0]))
"""

FAILING = """\
class Learner:
    def get_action(self, obs):
        return 0
    def update(self, obs, action, reward, terminated, next_obs):
        return {}["[/bold]"]
"""

# It starts a process of its own, and then hangs without ever letting go of the GIL.
HANGING = """\
import os, pathlib, subprocess, sys
class Learner:
    def get_action(self, obs):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        print("printed by the learner")
        pathlib.Path("draft").write_text(f"{os.getpid()} {child.pid}")
        os.rename("draft", "pids")
        return sum(range(10**11))
    def update(self, *step):
        pass
"""


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not (stat.exists() and ") Z " in stat.read_text())
    except OSError:
        return False


def hanging_has_ended():
    return not any(is_running(int(pid)) for pid in Path("pids").read_text().split())
