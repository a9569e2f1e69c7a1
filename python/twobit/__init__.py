"""Pong and Nibbles for bots and learners. Importing this registers the Gymnasium environments."""

import gymnasium

from twobit._native import Error
from twobit.batch import Batch
from twobit.envs import Env, VectorEnv
from twobit.game import Cell, Event, Game, Pad
from twobit.parallel import ParallelEnv, parallel_env
from twobit.replay import Replay
from twobit.seat import encode, take_seat

__all__ = [
    "Batch",
    "Cell",
    "Env",
    "Error",
    "Event",
    "Game",
    "Pad",
    "ParallelEnv",
    "Replay",
    "VectorEnv",
    "encode",
    "parallel_env",
    "take_seat",
]

# An id always means the same rules of each mode, and the same opponents. When either changes, its
# version goes up: tests/python/test_ids.py holds it to that.
_RULES = {
    "Pong-v0": dict(modern=1, ladder=1, doubles=1, classic=1),
    "Nibbles-v0": dict(endless=1, adventure=2, campaign=1, daily=2, duel=1, classic=1),
    "Nibbles-v1": dict(endless=2, adventure=2, campaign=2, daily=2, duel=3, classic=1),
    "NibblesDuel-v0": dict(duel=3),
}

for _name, _rules in _RULES.items():
    _game, _limit = ("pong", 100_000) if _name.startswith("Pong") else ("nibbles", 10_000)
    gymnasium.register(
        f"twobit/{_name}",
        entry_point="twobit:Env",
        vector_entry_point="twobit:VectorEnv",
        max_episode_steps=_limit,
        kwargs={"game": _game, "pinned_rules": _rules, "pinned_limit": _limit},
    )
