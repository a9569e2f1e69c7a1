"""Opponents that are functions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twobit.batch import Batch, Step, as_actions
from twobit.game import Game

Policy = Callable[[NDArray[Any]], Any]


@dataclass
class OneByOne:
    """A policy for many observations, from a policy for one."""

    policy: Policy

    def __call__(self, observations: NDArray[Any]) -> list[NDArray[np.int64]]:
        return [as_actions(self.policy(seen), (), "an opponent's actions") for seen in observations]


class AgainstPolicy:
    """A batch of several agents that acts as a batch of the first. `policy` plays the others."""

    def __init__(self, batch: Batch, policy: Policy) -> None:
        self._batch, self._policy = batch, policy
        self.shape, self.dtype, self.bounds = batch.shape, batch.dtype, batch.bounds
        self.pads = batch.pads

    def reset(self, seeds: ArrayLike | None = None, mask: ArrayLike | None = None) -> NDArray[Any]:
        return self._batch.reset(seeds, mask)[:, 0].copy()

    def step(self, actions: ArrayLike) -> Step:
        count = len(self._batch)
        own = as_actions(actions, (count,))
        seen = self._batch.reset(mask=np.zeros(count))[:, 1:]  # which restarts none
        seen = seen.reshape(-1, *self.shape)
        others = as_actions(self._policy(seen), (len(seen),), "an opponent's actions")
        observations, rewards, *ends = self._batch.step(
            np.column_stack((own, others.reshape(count, -1)))
        )
        return observations[:, 0].copy(), rewards[:, 0].copy(), ends[0], ends[1]

    def scores(self) -> NDArray[np.int32]:
        return self._batch.scores()

    def results(self) -> NDArray[np.object_]:
        return self._batch.results()

    def __getitem__(self, index: int) -> Game:
        return self._batch[index]
