"""An id plays alike in every release: the same rules, opponents, observations and rewards.

tests/samples/ids.json has a checksum of play for each id and choice of keywords. If one fails,
undo the change, or raise the id's version. Never renew the checksum of an id that was released.
"""

import json
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import twobit

SAMPLE = json.loads((Path(__file__).parent.parent / "samples" / "ids.json").read_text())
IDS = [name for name in gymnasium.registry if name.startswith("twobit/")]


def choices_of(name):
    spec = gymnasium.spec(name)
    is_pong = spec.kwargs["game"] == "pong"
    yield from ({}, {"observation": "planes"})
    for mode, rules in spec.kwargs["pinned_rules"].items():
        if mode in ("modern", "doubles", "duel"):
            yield from ({"mode": mode, "opponent": player} for player in twobit.game.PLAYERS)
        elif mode in ("ladder", "adventure", "campaign"):
            yield from ({"mode": mode, "level": n} for n in range(1, 9 if is_pong else 13))
        else:
            yield {"mode": mode}
        if mode in ("endless", "duel") and rules > 1:
            crowd = {"players": 4, "opponent": "hard"} if mode == "duel" else {}
            yield {"mode": mode, "power_ups": True, "walls": True, "apples": 30, **crowd}


def act(seen, noise):
    """Plays well enough to see the opponents play."""
    if seen.ndim == 1:
        return noise % 3 if noise % 8 == 0 else 1 + int(seen[1] > seen[4])
    if seen.ndim == 3:
        return noise % 3
    around = seen[(4, 6, 5, 5), (5, 5, 4, 6)].tolist()
    apples = np.argwhere((seen == 1) | (seen == 2)) - 5
    costs = [
        np.abs(apples - move).sum(axis=1).min(initial=20)
        for move in ((-1, 0), (1, 0), (0, -1), (0, 1))
    ]
    return min(range(4), key=lambda way: (2 < around[way] < 8, costs[way], (way + noise) % 4))


def checksum_of(name, options):
    is_pong = "Pong" in name
    env = gymnasium.make(name, frameskip=4 if is_pong else 1, disable_env_checker=True, **options)
    seen, _ = env.reset(seed=1)
    total, noise = zlib.crc32(f"{env.spec.max_episode_steps} {seen.shape}".encode()), 1
    for _ in range(100 if seen.ndim == 3 else 1500 if is_pong else 400):
        noise = (noise * 1664525 + 1013904223) % 2**32
        seen, reward, terminated, _, _ = env.step(act(seen, noise >> 16))
        total = zlib.crc32(seen.tobytes() + f"{reward} {terminated}".encode(), total)
        if not is_pong:  # a rival is seldom in the window
            total = zlib.crc32(env.unwrapped.game.cells().tobytes(), total)
        if terminated:
            seen, _ = env.reset()
    return f"{total:08x}"


def words_of(options):
    return " ".join(f"{name}={value}" for name, value in options.items())


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize("name", IDS)
def test_an_id_plays_as_it_always_has(name):
    found = {words_of(options): checksum_of(name, options) for options in choices_of(name)}
    assert found == SAMPLE.get(name), f"today it has {json.dumps(found, indent=2)}"


def test_no_id_is_gone():
    assert SAMPLE.keys() == set(IDS)


def test_every_mode_has_an_id():
    for game, name in (("pong", "twobit/Pong-v0"), ("nibbles", "twobit/Nibbles-v1")):
        with pytest.raises(twobit.Error) as refusal:
            twobit.Game(game, mode="other")
        modes = set(str(refusal.value).replace(",", "").split()[3:-2]) - {"or"}
        assert modes == gymnasium.spec(name).kwargs["pinned_rules"].keys()


def test_pettingzoos_names_have_the_rules_of_the_ids():
    for game, name, rules in (("pong", "twobit_pong_v0", 1), ("nibbles", "twobit_nibbles_v1", 3)):
        env = twobit.parallel_env(game)
        assert (env.metadata["name"], env.game.state()["rules"]) == (name, rules)
