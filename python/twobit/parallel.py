"""The PettingZoo environment: an agent in each seat."""

from __future__ import annotations  # before Gymnasium 1.2.2, Discrete is not generic

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium.spaces import Box, Discrete

from twobit import rendering
from twobit._native import Error
from twobit.envs import Info, Observation, info_of, make_batch, spaces_of
from twobit.game import SEEDS, Game, wrapped


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, np.int64]):
    """A crashed snake stays an agent, since it plays again in the next round."""

    metadata = {"render_modes": rendering.MODES, "is_parallelizable": True}

    def __init__(
        self,
        game: str,
        players: int = 2,
        *,
        max_cycles: int = 100_000,
        render_mode: str | None = None,
        record: bool = True,
        **options: Any,
    ) -> None:
        if "opponent" in options or "batch_opponent" in options:
            raise Error('every free seat is an agent\'s: give one away as in p2="hard"')
        is_pong = game.lower() == "pong"
        if is_pong and players not in (2, 4):
            raise Error(f"Pong has 2 or 4 players, not {players!r}")
        if not is_pong:
            options.setdefault("mode", "duel")
        elif players > 2:
            options.setdefault("mode", "doubles")
        self.batch = make_batch(game, 1, players=players, record=record, restart="never", **options)
        self.possible_agents = [f"player_{seat}" for seat in self.batch.seats]
        self.agents = []
        self._spaces = {agent: spaces_of(self.batch) for agent in self.possible_agents}
        self.max_cycles = max_cycles
        self.render_mode = rendering.checked(render_mode)
        rate = rendering.frame_rate(game, options)
        name = "twobit_pong_v0" if is_pong else "twobit_nibbles_v1"
        self.metadata = {**self.metadata, "name": name, "render_fps": rate}
        self._cycles = 0
        self._has_seed = False

    def observation_space(self, agent: str) -> Box:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> Discrete[np.int64]:
        return self._spaces[agent][1]

    def _by_agent(self, observations: Observation) -> dict[str, Observation]:
        return dict(zip(self.agents, observations.reshape(-1, *self.batch.shape), strict=True))

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        self.agents = list(self.possible_agents)
        self._cycles = 0
        if seed is None and not self._has_seed:  # only now, so that new copies differ
            seed = int(np.random.default_rng().integers(SEEDS))
        self._has_seed = True
        observations = self.batch.reset(None if seed is None else [wrapped(seed)])
        # No scores yet: SuperSuit merges this into the info of the step that ended the last match.
        return self._by_agent(observations), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, np.int64 | int]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        agents = self.agents
        if not agents:
            return {}, {}, {}, {}, {}
        row = [actions[agent] for agent in agents]
        observations, rewards, terminated, truncated = self.batch.step(
            np.array([row] if len(row) > 1 else row)
        )
        seen = self._by_agent(observations)
        self._cycles += 1
        is_truncated = bool(truncated[0]) or self._cycles >= self.max_cycles
        if terminated[0] or is_truncated:
            self.agents = []
        return (
            seen,
            dict(zip(agents, rewards.ravel().tolist(), strict=True)),
            dict.fromkeys(agents, bool(terminated[0])),
            dict.fromkeys(agents, is_truncated),
            {agent: info_of(self.batch, bool(terminated[0])) for agent in agents},
        )

    def render(self) -> Any:
        return rendering.render(self.game, self.render_mode)

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self.batch[0]

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode since the last reset, for `twobit replay`."""
        self.game.save_replay(path)


parallel_env = ParallelEnv
