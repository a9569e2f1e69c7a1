"""A replay, step by step."""

import ctypes
import os
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twobit import _native
from twobit._native import check, lib
from twobit.game import RESULTS, Game, Pad

FILE_LIMIT = 256 * 1024 * 1024
LETTERS = {Pad.RIGHT: "R", Pad.LEFT: "L", Pad.UP: "U", Pad.DOWN: "D", Pad.A: "A", Pad.B: "B"}


def _answer(pad: Pad) -> str:
    return "".join(LETTERS[button] for button in pad) or "-"


def _state_with_crashes(game: Game, seat: int) -> dict[str, Any]:
    words = ctypes.create_string_buffer(_native.MESSAGE_SIZE)
    has_crashes = check(lib.twobit_crashes(game._handle, words))
    return game.state(seat) | ({"crashes": words.value.decode()} if has_crashes else {})


class Replay:
    """A replay file of any release. `for game, pads in replay` gives each step's game and moves."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        with open(path, "rb") as file:
            text = file.read(FILE_LIMIT + 1)  # so that the library sees a file that is too large
        read, message = _native.Replay(), ctypes.create_string_buffer(_native.MESSAGE_SIZE)
        outcome = lib.twobit_read_replay(ctypes.byref(read), text, len(text), message)
        check(outcome, os.fsencode(path) + b": " + message.value)
        try:
            self._start = Game._clone_of(read.start)
            seats = self._start.seats
            pads = np.frombuffer(
                ctypes.string_at(read.pads, read.steps * _native.MAX_SEATS), np.uint8
            )
            self.pads: NDArray[np.uint8] = pads.reshape(-1, _native.MAX_SEATS)[:, :seats]
            self.players = tuple(
                name.value.decode(errors="replace") for name in read.players[:seats]
            )
            self.result: str | None = RESULTS[read.result]
            self.is_forfeit = bool(read.is_forfeit)
        finally:
            lib.twobit_free_replay(ctypes.byref(read))

    def __len__(self) -> int:
        return len(self.pads)

    def _each_steps_pads(self) -> Iterator[tuple[Pad, ...]]:
        return (tuple(map(Pad, row.tolist())) for row in self.pads)

    def __iter__(self) -> Iterator[tuple[Game, tuple[Pad, ...]]]:
        """A copy of the game before each step, and the pads of that step."""
        game = self._start.copy()
        for pads in self._each_steps_pads():
            yield game.copy(), pads
            game.step(*pads)

    def game_at(self, step: int) -> Game:
        """The game after so many steps, from 0 to `len(replay)`. -1 is the end."""
        game = self._start.copy()
        for row in self.pads[: range(len(self) + 1)[step]]:
            game.step(*row.tolist())
        return game

    def states(self, seat: int = 0) -> Iterator[dict[str, Any]]:
        """The lines of `twobit replay --json`, as a bot in that seat is told them."""
        game = self._start.copy()
        for pads in self._each_steps_pads():
            yield _state_with_crashes(game, seat) | {"moves": list(map(_answer, pads))}
            game.step(*pads)
        end = {"result": self.result or "unfinished", "forfeit": int(self.is_forfeit)}
        yield _state_with_crashes(game, seat) | end
