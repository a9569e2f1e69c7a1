"""Learns to beat `normal` at Pong with numpy alone, and then plays against you.

The policy is one matrix, from what it sees of the ball and the paddles to the 3 actions. The
cross-entropy method finds it: try many at once, keep the best, and try again around those.
"""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

import twobit

Array = NDArray[np.float32]

CANDIDATES, GAMES_EACH, ELITE = 64, 8, 8
GENERATIONS, STEPS = 40, 2000
FRAMESKIP = 2
INPUTS, ACTIONS = 6, 3  # the last two numbers of an observation are the scores, which it ignores


def act(weights: Array, observations: Array) -> NDArray[np.int64]:
    actions: NDArray[np.int64] = (observations[..., :INPUTS] @ weights).argmax(axis=-1)
    return actions


def learn(seed: int) -> Array:
    random = np.random.default_rng(seed)
    envs = gymnasium.make_vec("twobit/Pong-v0", CANDIDATES * GAMES_EACH, frameskip=FRAMESKIP)
    mean, spread = np.zeros((INPUTS, ACTIONS), np.float32), np.ones((INPUTS, ACTIONS), np.float32)
    for generation in range(1, GENERATIONS + 1):
        candidates = mean + spread * random.standard_normal((CANDIDATES, *mean.shape), np.float32)
        observations, _ = envs.reset(seed=int(random.integers(2**31)))
        points = np.zeros(envs.num_envs)
        for _ in range(STEPS):
            actions = act(candidates, observations.reshape(CANDIDATES, GAMES_EACH, -1))
            observations, rewards, *_ = envs.step(actions.ravel())
            points += rewards
        leads = points.reshape(CANDIDATES, GAMES_EACH).mean(axis=1)
        elite = candidates[np.argsort(leads)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.5 / generation
        print(f"generation {generation:2}: {leads.mean():+5.1f} points a game", flush=True)
    return mean


def count_wins(weights: Array, matches: int) -> int:
    """Plays whole matches against `normal`."""
    game = twobit.Game("pong", p2="normal")
    batch = twobit.Batch(game, matches, frameskip=FRAMESKIP, restart="never")
    observations, ended = batch.reset(), np.zeros(matches, np.bool_)
    while not ended.all():
        observations, _, ended, _ = batch.step(act(weights, observations))
    return sum(batch[index].result == "p1" for index in range(matches))


def play_against_you(path: Path) -> None:
    bot = shlex.join([sys.executable, os.path.abspath(__file__), "--seat", "--policy", str(path)])
    arguments = ["pong", "--p2", f"exec:{bot}"]
    in_checkout = Path(__file__).resolve().parent.parent.parent / "build" / "twobit"
    program = shutil.which("twobit") or shutil.which(str(in_checkout))
    print("To play against it:", shlex.join([program or "twobit", *arguments]), flush=True)
    if program and sys.stdin.isatty() and sys.stdout.isatty():
        input("Press Enter to play now. You are on the left. ")
        os.execv(program, [program, *arguments])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", type=Path, default="pong-policy.txt", help="where it is kept")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seat", action="store_true", help="play a seat with the kept policy")
    arguments = parser.parse_args()
    if arguments.seat:
        weights = np.loadtxt(arguments.policy, np.float32)
        twobit.take_seat(lambda observation: act(weights, observation), frameskip=FRAMESKIP)
        return
    weights = learn(arguments.seed)
    np.savetxt(arguments.policy, weights)
    print(f"It wins {count_wins(weights, 200)} of 200 matches against normal.")
    play_against_you(arguments.policy.resolve())


if __name__ == "__main__":
    main()
