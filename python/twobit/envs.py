"""The Gymnasium environments: one agent, with built-in players or a function in any other seats."""

from __future__ import annotations  # before Gymnasium 1.2.2, Discrete is not generic

import functools
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from twobit import rendering
from twobit._native import Error
from twobit.batch import Batch
from twobit.game import PLAYERS, SEEDS, Game, mode_of, wrapped
from twobit.opponent import AgainstPolicy, OneByOne, Policy

Info = dict[str, Any]
Observation = NDArray[Any]

BATCH_OPTIONS = ("observation", "window", "zoom", "frameskip", "limit", "restart", "copy")


def make_batch(game: str, count: int, **options: Any) -> Batch:
    if "seed" in options:
        raise Error("an environment takes its seed in reset(seed=...)")
    of_batch = {name: options.pop(name) for name in BATCH_OPTIONS if name in options}
    return Batch(Game(game, **options), count, **of_batch)


def spaces_of(batch: Batch | AgainstPolicy) -> tuple[Box, Discrete[np.int64]]:
    return Box(*batch.bounds, batch.shape, batch.dtype), Discrete(len(batch.pads))


def batch_for_one_agent(
    game: str,
    count: int,
    opponent: str | Policy | None = None,
    batch_opponent: Policy | None = None,
    pinned_rules: Mapping[str, int] | None = None,
    **options: Any,
) -> Batch | AgainstPolicy:
    """`pinned_rules` has the modes that an id plays, each with its version, the default first."""
    if pinned_rules:
        default = next(iter(pinned_rules))
        asked = mode_of(game, options) if len(pinned_rules) > 1 else options.get("mode")
        mode = options["mode"] = str(asked or default).lower()
        if mode not in pinned_rules:
            raise Error(f"mode must be {' or '.join(pinned_rules)}, not {mode!r}")
        if options.get("rules") is None:
            options["rules"] = pinned_rules[mode]
    of_game = {name: value for name, value in options.items() if name not in BATCH_OPTIONS}
    rivals = [f"p{seat + 1}" for seat in Batch(Game(game, **of_game), 1).seats[1:]]
    if opponent is not None and batch_opponent is not None:
        raise Error("give opponent or batch_opponent, not both")
    if (opponent is not None or batch_opponent is not None) and not rivals:
        raise Error(f"no seat is left for the opponent {opponent or batch_opponent!r}")
    if any(options.get(rival) is not None for rival in rivals):
        raise Error("Gymnasium has one agent; for several, use twobit.parallel_env")
    if callable(opponent):
        batch_opponent = OneByOne(opponent)
    elif batch_opponent is None:
        player = "normal" if opponent is None else opponent
        if str(player).lower() not in PLAYERS:
            raise Error(f"opponent must be {', '.join(PLAYERS)} or a function, not {opponent!r}")
        return make_batch(game, count, **options | dict.fromkeys(rivals, player))
    if not callable(batch_opponent):
        raise Error(f"batch_opponent must be a function, not {batch_opponent!r}")
    return AgainstPolicy(make_batch(game, count, **options), batch_opponent)


def check_limit(limit: int | None, pinned_limit: int | None) -> None:
    """Gymnasium truncates at an id's own limit, whatever the batch would do."""
    if limit is not None and pinned_limit is not None and not 0 < int(limit) <= pinned_limit:
        raise Error(f"limit must be from 1 to {pinned_limit}; for more, give max_episode_steps")


def info_of(batch: Batch | AgainstPolicy, is_over: bool) -> Info:
    """Of a batch of one game."""
    return {"scores": batch.scores()[0], "result": batch.results()[0] if is_over else None}


@functools.cache
def _all_alike(value: bool | None, count: int) -> NDArray[Any]:
    """Nobody can write to this, so every step's info can share it."""
    array = np.full(count, value)
    array.flags.writeable = False
    return array


class Env(gymnasium.Env[Observation, np.int64]):
    metadata = {"render_modes": rendering.MODES, "render_fps": 60}

    def __init__(
        self,
        game: str,
        *,
        opponent: str | Policy | None = None,
        batch_opponent: Policy | None = None,
        render_mode: str | None = None,
        record: bool = True,
        pinned_limit: int | None = None,
        **options: Any,
    ) -> None:
        check_limit(options.get("limit"), pinned_limit)
        self.batch = batch_for_one_agent(
            game, 1, opponent, batch_opponent, record=record, restart="never", **options
        )
        self.observation_space, self.action_space = spaces_of(self.batch)
        self.render_mode = rendering.checked(render_mode)
        self.metadata = {**self.metadata, "render_fps": rendering.frame_rate(game, options)}
        self._has_seed = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=None if seed is None else operator.index(seed))
        if seed is None and not self._has_seed:
            seed = int(self.np_random.integers(SEEDS))
        self._has_seed = True
        observations = self.batch.reset(None if seed is None else [wrapped(seed)])
        return observations[0], info_of(self.batch, False)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated = self.batch.step(np.array([action]))
        ends = bool(terminated[0]), bool(truncated[0])
        return observations[0], float(rewards[0]), *ends, info_of(self.batch, ends[0])

    def render(self) -> Any:
        return rendering.render(self.game, self.render_mode)

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self.batch[0]

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode since the last reset, for `twobit replay`."""
        self.game.save_replay(path)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Gives what a SyncVectorEnv of `Env` would, with one call into C for each step."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        opponent: str | Policy | None = None,
        batch_opponent: Policy | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        pinned_limit: int | None = None,
        **options: Any,
    ) -> None:
        check_limit(options.get("limit"), pinned_limit)
        mode = AutoresetMode(autoreset_mode)
        restart: Literal["next", "never"] = "next" if mode == AutoresetMode.NEXT_STEP else "never"
        limits = (None if max_episode_steps == -1 else max_episode_steps, options.pop("limit", 0))
        limit = min(filter(None, limits), default=None)
        self.batch = batch_for_one_agent(
            game, num_envs, opponent, batch_opponent, limit=limit, restart=restart, **options
        )
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = spaces_of(self.batch)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = rendering.checked(render_mode)
        rate = rendering.frame_rate(game, options)
        self.metadata = {**self.metadata, "autoreset_mode": mode, "render_fps": rate}
        self._restarts_in_step = mode == AutoresetMode.SAME_STEP
        self._has_seeds = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game i gets `seed + i`. `options={"reset_mask": mask}` restarts only some."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        if not self._has_seeds:  # only now, so that copies of a new environment differ
            self.batch.reset(self.np_random.integers(SEEDS, size=self.num_envs))
            self._has_seeds = True
        seeds = [None] * self.num_envs if seed is None else seed
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), np.bool_)
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise Error(f"there must be {self.num_envs} seeds, and as many entries in reset_mask")
        has_seed = np.array([each is not None for each in seeds])
        self.batch.reset(None, mask & ~has_seed)
        observations = self.batch.reset([wrapped(each or 0) for each in seeds], mask & has_seed)
        return observations, self._info_of(mask)

    def _info_of(self, mask: NDArray[np.bool_]) -> Info:
        return {
            "scores": self.batch.scores() * mask[:, None],
            "_scores": mask.copy(),
            "result": np.where(mask, self.batch.results(), _all_alike(None, self.num_envs)),
            "_result": mask.copy(),
        }

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        observations, rewards, terminated, truncated = self.batch.step(actions)
        info: Info = {}
        if self._restarts_in_step and (ended := terminated | truncated).any():
            final_obs = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended):
                final_obs[index] = observations[index].copy()
            info |= {"final_obs": final_obs, "_final_obs": ended}
            info |= {"final_info": self._info_of(ended), "_final_info": ended.copy()}
            observations = self.batch.reset(None, ended)
        info["scores"] = self.batch.scores()
        has_result = np.count_nonzero(terminated)
        info["result"] = self.batch.results() if has_result else _all_alike(None, self.num_envs)
        info["_scores"] = info["_result"] = _all_alike(True, self.num_envs)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(
            rendering.render(self.batch[i], self.render_mode) for i in range(self.num_envs)
        )
