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

for _name, _limit in (("Pong", 100_000), ("Nibbles", 10_000)):
    gymnasium.register(
        f"twobit/{_name}-v0",
        entry_point="twobit:Env",
        vector_entry_point="twobit:VectorEnv",
        max_episode_steps=_limit,
        kwargs={"game": _name.lower()},
    )
