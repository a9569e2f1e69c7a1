"""Many games, stepped in one call into C."""

import ctypes
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twobit import _native
from twobit._native import Error, Option, check, lib
from twobit.game import RESULTS, Game
from twobit.planes import plain_and_planes

Step = tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]

_INT64 = np.dtype(np.int64)
_RESULTS = np.array(RESULTS, object)
# A pointer to an array, far quicker than by `array.ctypes`.
_view_of: Callable[[Any], ctypes.Array[ctypes.c_char]] = (ctypes.c_char * 1).from_buffer


def as_actions(
    actions: ArrayLike, shape: tuple[int, ...], name: str = "actions"
) -> NDArray[np.int64]:
    numbers = np.asarray(actions)
    if numbers.dtype is not _INT64:
        if numbers.dtype.kind not in "iu":
            raise Error(f"{name} must be integers, not {numbers.dtype}")
        numbers = numbers.astype(_INT64)
    if numbers.shape != shape:
        raise Error(f"{name} must have the shape {shape}, not {numbers.shape}")
    return numbers


class Batch:
    """`count` games that are set up as `model` is. Seats with no built-in player are agents.

    Arrays have an axis for the games, and then one for the agents if there are several. With
    `copy=False` each step overwrites the arrays that the last one returned.
    """

    def __init__(
        self,
        model: Game,
        count: int,
        *,
        observation: str | None = None,
        window: int | None = None,
        zoom: int | None = None,
        frameskip: int = 1,
        limit: int | None = None,
        restart: Literal["same", "next", "never"] = "same",
        copy: bool = True,
    ) -> None:
        if not isinstance(model, Game):
            raise Error(f'the model must be a Game, such as Game("pong"), not {model!r}')
        plain, self._planes = plain_and_planes(model.state()["game"], observation, zoom)
        options: dict[str, Option] = dict(
            window=window, frameskip=frameskip, limit=limit, restart=restart
        )
        self._options = options | dict(observation=observation, zoom=zoom)
        self._handle = ctypes.c_void_p()
        message = ctypes.create_string_buffer(_native.MESSAGE_SIZE)
        outcome = lib.twobit_batch_new(
            ctypes.byref(self._handle),
            model._handle,
            count if 0 < count < 2**31 else 0,
            _native.options_text({"observation": plain, **options}),
            message,
        )
        check(outcome, message.value)
        weakref.finalize(self, lib.twobit_batch_free, self._handle).atexit = False

        shape = _native.Shape()
        lib.twobit_batch_shape(self._handle, ctypes.byref(shape))
        self.count = count
        self.copy = copy
        self.seats: tuple[int, ...] = tuple(shape.seats[: shape.agents])
        self.pads: tuple[int, ...] = tuple(shape.pads[: shape.actions])
        self.shape: tuple[int, ...] = (
            (shape.rows, shape.columns) if shape.rows else (shape.columns,)
        )
        self.dtype: np.dtype[Any] = np.dtype(np.float32 if shape.is_float else np.uint8)
        self.bounds: tuple[int, int] = (shape.low, shape.high)

        self._agents = (count, shape.agents) if shape.agents > 1 else (count,)
        self._all_shape = self._agents + self.shape
        self._arrays: Step = (
            np.empty(self._all_shape, self.dtype),
            np.empty(self._agents, np.float32),
            np.empty(count, np.bool_),
            np.empty(count, np.bool_),
        )
        self._pointers = tuple(map(_view_of, self._arrays))
        self._scores = np.empty((count, len(model.scores)), np.int32)
        self._to_scores = _view_of(self._scores)
        if self._planes:
            self.shape = self._planes(np.zeros(self.shape, np.uint8)).shape
            self.bounds = (0, 255)

    def reset(self, seeds: ArrayLike | None = None, mask: ArrayLike | None = None) -> NDArray[Any]:
        """Restarts the games in `mask`, or all, and returns every observation.

        With no seeds, each game's seed follows from its last.
        """
        observations = np.empty(self._all_shape, self.dtype) if self.copy else self._arrays[0]
        outcome = lib.twobit_batch_reset(
            self._handle,
            self._one_for_each(seeds, "seeds", np.uint32),
            self._one_for_each(mask, "mask", np.bool_),
            observations.ctypes.data,
        )
        check(outcome)
        return self._planes(observations) if self._planes else observations

    def _one_for_each(self, values: ArrayLike | None, name: str, dtype: type) -> bytes | None:
        if values is None:
            return None
        if np.shape(values) != (self.count,):
            raise Error(f"{name} must have the shape {(self.count,)}, not {np.shape(values)}")
        return np.asarray(values).astype(dtype).tobytes()

    def step(self, actions: ArrayLike) -> Step:
        """Returns the observations and rewards, and which games are terminated and truncated."""
        numbers = as_actions(actions, self._agents)
        observations, rewards, terminated, truncated = self._arrays
        to_observations, to_rewards, to_terminated, to_truncated = self._pointers
        if self.copy:
            observations = np.empty(self._all_shape, self.dtype)
            to_observations = _view_of(observations)
        outcome = _native.batch_step(
            self._handle,
            numbers.tobytes(),
            to_observations,
            to_rewards,
            to_terminated,
            to_truncated,
        )
        if outcome < 0:
            bad = numbers[(numbers < 0) | (numbers >= len(self.pads))]
            if bad.size:
                raise Error(f"an action must be from 0 to {len(self.pads) - 1}, not {bad[0]}")
            check(outcome)
        if self._planes:
            observations = self._planes(observations)
        if self.copy:
            return observations, rewards.copy(), terminated.copy(), truncated.copy()
        return observations, rewards, terminated, truncated

    def scores(self) -> NDArray[np.int32]:
        """A row for each game, as `Game.scores` has them."""
        _native.batch_scores(self._handle, self._to_scores, self._scores.shape[1])
        return self._scores.copy() if self.copy else self._scores

    def results(self) -> NDArray[np.object_]:
        """For each game, as `Game.result` has it."""
        codes = np.empty(self.count, np.uint8)
        lib.twobit_batch_results(self._handle, _view_of(codes))
        results = np.empty(self.count, object)  # all None, which most stay
        over = codes.astype(np.bool_).nonzero()
        results[over] = _RESULTS[codes[over]]
        return results

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> Game:
        """A copy of one game."""
        return Game._clone_of(lib.twobit_batch_game(self._handle, range(self.count)[index]))

    def __setitem__(self, index: int, game: Game) -> None:
        """Makes one game a copy of another with the same mode, options and players."""
        check(lib.twobit_batch_set(self._handle, range(self.count)[index], game._handle))

    def __reduce__(self) -> tuple[Any, ...]:
        games = [self[index] for index in range(self.count)]
        return _rebuild, (games, {**self._options, "copy": self.copy})


def _rebuild(games: Sequence[Game], options: dict[str, Any]) -> Batch:
    batch = Batch(games[0], len(games), **options)
    for index, game in enumerate(games):
        batch[index] = game
    return batch
