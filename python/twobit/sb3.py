"""The native batch for Stable-Baselines3, which you install yourself."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from twobit._native import Error
from twobit.envs import Info, Observation, VectorEnv


def make_vec_env(env_id: str, n_envs: int = 1, seed: int | None = None, **options: Any) -> VecEnv:
    """As Stable-Baselines3's function of this name, with the keywords of `gymnasium.make_vec`."""
    envs = gymnasium.make_vec(env_id, n_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
    if not isinstance(envs, VectorEnv):
        raise Error(f"{env_id!r} with these keywords is no native batch of twobit's")
    if options.get("copy") is False:
        raise Error("Stable-Baselines3 keeps an observation past the next step, so it needs copies")
    adapter = BatchVecEnv(envs)
    if seed is not None:
        adapter.seed(seed)
    return VecMonitor(adapter)


class BatchVecEnv(VecEnv):
    """All the games share one `VectorEnv`, so they share its attributes too."""

    def __init__(self, envs: VectorEnv) -> None:
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata["render_fps"] = envs.metadata["render_fps"]

    def reset(self) -> Observation:
        observations, info = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        self.reset_infos = [{"scores": scores, "result": None} for scores in info["scores"]]
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[np.bool_], list[Info]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        ended = terminated | truncated
        infos = [
            {"scores": scores, "result": None, "TimeLimit.truncated": False}
            for scores in info["scores"]
        ]
        for index in np.flatnonzero(ended):
            infos[index] = {
                "scores": info["final_info"]["scores"][index],
                "result": info["final_info"]["result"][index],
                "TimeLimit.truncated": not terminated[index],
                "terminal_observation": info["final_obs"][index],
            }
        return observations, rewards, ended, infos

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.envs.render()

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._require_all(indices)
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        self._require_all(indices)
        return [getattr(self.envs, method_name)(*arguments, **keywords)] * self.envs.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _require_all(self, indices: VecEnvIndices) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise Error("the games of a batch cannot be changed one by one")
