"""Steps a second from Python, beside the C batch and ale-py's Pong: `python.py C_BENCH`.

Time is CPU time. Each figure is the median of several runs, which take turns.
"""

import subprocess
import sys
import time

import ale_py
import gymnasium
import numpy as np

import twobit  # noqa: F401

GAMES, CALLS, RUNS = 1024, 1500, 25


def in_c(game, options):
    command = [sys.argv[1], game, options, "restart=next", str(GAMES), str(CALLS)]
    return lambda: float(subprocess.check_output(command)) * 1e6


def vector(envs, calls):
    envs.reset(seed=0)
    noise = np.random.default_rng(0).integers(envs.single_action_space.n, size=8191 + GAMES)
    actions = [noise[call * 1031 % 8191 :][: envs.num_envs] for call in range(calls)]

    def run():
        start = time.process_time()
        for each in actions:
            envs.step(each)
        return calls * envs.num_envs / (time.process_time() - start)

    return run


def single(env, steps):
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps)

    def run():
        start = time.process_time()
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return steps / (time.process_time() - start)

    return run


def ours(name, **options):
    return vector(gymnasium.make_vec(f"twobit/{name}", GAMES, **options), CALLS)


ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
ale_vector = ale_py.AtariVectorEnv("pong", 16, num_threads=1, frameskip=1, stack_num=1)
rows = {
    "Pong, C batch": in_c("pong", "p2=normal"),
    "Pong, make_vec": ours("Pong-v0"),
    "Pong, make_vec, copy=False": ours("Pong-v0", copy=False),
    "Nibbles, C batch": in_c("nibbles", ""),
    "Nibbles, make_vec": ours("Nibbles-v1"),
    "Nibbles, make_vec, copy=False": ours("Nibbles-v1", copy=False),
    "Pong, make": single(gymnasium.make("twobit/Pong-v0"), 10000),
    "Pong as pixels, make_vec of 16": vector(
        gymnasium.make_vec("twobit/Pong-v0", 16, observation="pixels"), CALLS
    ),
    "ale-py's Pong as RAM, make": single(
        gymnasium.make("ALE/Pong-v5", frameskip=1, obs_type="ram"), 1000
    ),
    "ale-py's Pong as pixels, vector of 16": vector(ale_vector, 50),
}
rounds = [{name: run() for name, run in rows.items()} for _ in range(RUNS)]

print(f"{'from Python':40} {'steps/s':>12} {'of C':>6}")
for name in rows:
    game, _, way = name.partition(", ")
    share = ""
    if way.split(",")[0] == "make_vec":
        share = f"{np.median([each[name] / each[f'{game}, C batch'] for each in rounds]):.0%}"
    print(f"{name:40} {np.median([each[name] for each in rounds]):12,.0f} {share:>6}")
