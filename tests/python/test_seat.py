import os
import shlex
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

import twobit  # noqa: F401

EXAMPLE = Path(__file__).parent.parent.parent / "examples" / "python" / "learn_pong.py"

IDS = {"pong": "twobit/Pong-v0", "nibbles": "twobit/Nibbles-v1"}


def simulate(game, *flags):
    """The result, the steps and the scores of one game."""
    command = ["twobit", "simulate", game, "--games=1", "--seed=6", "--move-time=20000", *flags]
    return subprocess.check_output(command, text=True).splitlines()[1].split(",")[1:5]


@pytest.mark.parametrize(
    ("game", "options", "policy"),
    [
        ("pong", {"to": 2, "p2": "normal"}, "lambda seen: 1 + (seen[1] > seen[4])"),
        (
            "nibbles",
            {"size": "8x8", "length": 20},
            "lambda seen: print('noise') or seen[3:8].sum() % 4",
        ),
    ],
)
def test_a_policy_plays_a_seat_as_it_plays_an_env(game, options, policy):
    env = gymnasium.make(IDS[game], frameskip=3, **options)
    seen, _ = env.reset(seed=6)
    has_ended = False
    while not has_ended:
        seen, _, terminated, truncated, _ = env.step(int(eval(policy)(seen)))
        has_ended = terminated or truncated
    played = env.unwrapped.game
    bot = shlex.join(
        [sys.executable, "-c", f"import twobit; twobit.take_seat({policy}, frameskip=3)"]
    )
    row = simulate(
        game, f"--p1=exec:{bot}", *(f"--{name}={value}" for name, value in options.items())
    )
    assert row == [played.result, str(played.state()["step"]), *map(str, played.scores)]


def test_the_example_learns_to_beat_normal_and_takes_a_seat(tmp_path):
    learned = subprocess.run(
        [sys.executable, EXAMPLE],
        cwd=tmp_path,
        env={**os.environ, "PATH": ""},  # so that it looks for the program in the checkout
        input="",
        capture_output=True,
        text=True,
        check=True,
    )
    *_, verdict, invitation = learned.stdout.splitlines()
    assert int(verdict.split()[2]) > 150
    assert simulate("pong", "--to=5", "--p1=normal", *shlex.split(invitation)[-2:])[0] == "p2"
