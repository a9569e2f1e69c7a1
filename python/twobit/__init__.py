"""Pong and Nibbles for bots and learners. Importing this registers the Gymnasium environments."""

import gymnasium

from twobit._native import Error
from twobit.batch import Batch
from twobit.envs import Env, VectorEnv
from twobit.game import Cell, Event, Game, Pad
from twobit.parallel import ParallelEnv, parallel_env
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
    "VectorEnv",
    "encode",
    "parallel_env",
    "take_seat",
]

# An id always means the same rules, of each mode. When a mode gains a version, so does the id.
for _game, _version, _limit, _rules in (
    ("pong", 0, 100_000, dict(modern=1, ladder=1, doubles=1, classic=1)),
    ("nibbles", 1, 10_000, dict(endless=2, adventure=2, campaign=2, daily=2, duel=3, classic=1)),
):
    gymnasium.register(
        f"twobit/{_game.title()}-v{_version}",
        entry_point="twobit:Env",
        vector_entry_point="twobit:VectorEnv",
        max_episode_steps=_limit,
        kwargs={"game": _game, "pinned_rules": _rules},
    )
