"""One game, stepped with pads."""

import ctypes
import enum
import json
import operator
import os
import weakref
from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from twobit import _native
from twobit._native import Error, Option, check, lib

SEEDS = 2**32
PLAYERS = ("easy", "normal", "hard", "expert", "master")
RESULTS = (None, "p1", "p2", "draw", "won", "lost", "p3", "p4")


class Pad(enum.IntFlag):
    NONE = 0
    RIGHT = 1
    LEFT = 2
    UP = 4
    DOWN = 8
    A = 16
    B = 32


class Event(enum.IntFlag):
    TICK = 0x01
    BOUNCE = 0x02
    HIT = 0x04
    EAT = 0x08
    BONUS = 0x10
    POINT = 0x20
    READY = 0x40
    OVER = 0x80
    CRASH = 0x100
    POWER = 0x200
    WARP = 0x400


class Cell(enum.IntEnum):
    EMPTY = 0
    APPLE = 1
    BONUS = 2
    WALL = 3
    SNAKE1 = 4
    SNAKE2 = 5
    SNAKE3 = 6
    SNAKE4 = 7
    DOOR = 8
    WARP = 9
    KEY = 10
    SHRINK = 11
    SLOW = 12
    GHOST = 13
    LIFE = 14


def mode_of(name: str, options: Mapping[str, Option]) -> Option:
    """The mode that is named, or else the one that has numbered levels if `level` is a number."""
    level = options.get("level")
    if options.get("mode") is None and not isinstance(level, os.PathLike) and str(level).isdigit():
        return "ladder" if name.lower() == "pong" else "campaign"
    return options.get("mode")


def wrapped(seed: SupportsIndex) -> int:
    """A seed from any kind of integer."""
    return operator.index(seed) % SEEDS


class Game:
    """A game of "pong" or "nibbles". Options are the command line's: `mode="duel", walls=True`.

    `level` is a built-in level's number, or a level file. Seeds count modulo 2**32.
    """

    def __init__(
        self, name: str, *, seed: int = 0, record: bool = False, **options: Option
    ) -> None:
        options["mode"] = mode_of(name, options)
        level, path = options.get("level"), None
        if level is not None and any(options.get(side) for side in ("size", "width", "height")):
            raise Error("a level has a size of its own: give level or size, not both")
        if isinstance(level, os.PathLike) or (isinstance(level, str) and not level.isdigit()):
            path, options["level"] = _native.c_path(level), None
        handle, message = ctypes.c_void_p(), ctypes.create_string_buffer(_native.MESSAGE_SIZE)
        text = _native.options_text(options)
        outcome = lib.twobit_open(
            ctypes.byref(handle), name.encode(), text, path, wrapped(seed), message
        )
        check(outcome, message.value)
        self._own(handle)
        if record:
            check(lib.twobit_record(handle))

    def _own(self, handle: ctypes.c_void_p) -> Self:
        self._handle = handle
        weakref.finalize(self, lib.twobit_free, handle).atexit = False
        return self

    @classmethod
    def _clone_of(cls, original: ctypes.c_void_p) -> Self:
        handle = ctypes.c_void_p()
        check(lib.twobit_clone(ctypes.byref(handle), original))
        return cls.__new__(cls)._own(handle)

    # Playing

    def step(self, *pads: int) -> Event:
        """One frame of Pong or one move of Nibbles. Seats with no pad given hold nothing."""
        seats = self.seats
        if len(pads) > seats or not all(pad in range(2 * Pad.B) for pad in pads):
            raise Error(f"a step takes up to {seats} pads from 0 to 63, not {pads}")
        held = (ctypes.c_int32 * seats)(*pads)
        return Event(check(lib.twobit_step_all(self._handle, held, seats)))

    def restart(self, seed: int = 0) -> None:
        check(lib.twobit_restart(self._handle, wrapped(seed)))

    def player_pad(self, seat: int = 0, player: str = "normal") -> Pad:
        """What a built-in player would hold. Ask once before each step."""
        if player not in PLAYERS:
            raise Error(f"player must be one of {', '.join(PLAYERS)}, not {player!r}")
        return Pad(check(lib.twobit_player_pad(self._handle, seat, PLAYERS.index(player) + 1)))

    # Looking

    @property
    def seats(self) -> int:
        return check(lib.twobit_seats(self._handle))

    @property
    def result(self) -> str | None:
        """None until the end; then "won" or "lost" alone, and else "p1" to "p4" or "draw"."""
        return RESULTS[check(lib.twobit_result(self._handle))]

    @property
    def scores(self) -> tuple[int, ...]:
        """Of each side, and of two at least."""
        scores = (lib.twobit_score(self._handle, side) for side in range(4))
        return tuple(score for score in scores if score >= 0)

    def state(self, seat: int = 0) -> dict[str, Any]:
        """All that a program in that seat is told: see docs/bots.md."""
        if seat not in range(self.seats):
            raise Error(f"seat must be from 0 to {self.seats - 1}, not {seat!r}")
        text = ctypes.create_string_buffer(check(lib.twobit_json(self._handle, seat, None, 0)) + 1)
        lib.twobit_json(self._handle, seat, text, len(text))
        state: dict[str, Any] = json.loads(text.value)
        return state

    def cells(self) -> NDArray[np.uint8]:
        """The `Cell` at each [y, x] of Nibbles."""
        size = (ctypes.c_int32 * 2)()
        lib.twobit_size(self._handle, size)
        cells = np.empty((size[1], size[0]), np.uint8)
        check(lib.twobit_cells(self._handle, cells.ctypes.data, cells.size))
        return cells

    def picture(self) -> NDArray[np.uint8]:
        """The game as a Game Boy Color shows it, at twice the size, in RGB."""
        pixels = np.empty(_native.PICTURE_SHAPE, np.uint8)
        check(lib.twobit_picture(self._handle, pixels.ctypes.data, pixels.size))
        return pixels

    # Keeping

    def copy(self, *, reseed: int | None = None) -> Self:
        """An exact copy; or with `reseed` one that looks the same, but has other luck in store."""
        if reseed is None:
            return self._clone_of(self._handle)
        copy = type(self)("pong")  # any game that is not recorded will do
        copy.restore(self)
        check(lib.twobit_reseed(copy._handle, wrapped(reseed)))
        return copy

    def restore(self, other: "Game") -> None:
        """Becomes what `other` is, which is quicker than a new copy."""
        check(lib.twobit_copy(self._handle, other._handle))

    def to_bytes(self) -> bytes:
        saved = ctypes.create_string_buffer(check(lib.twobit_save(self._handle, None, 0)))
        lib.twobit_save(self._handle, saved, len(saved))
        return saved.raw

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        """Unlike a pickle, these bytes are safe to load wherever they came from."""
        handle, message = ctypes.c_void_p(), ctypes.create_string_buffer(_native.MESSAGE_SIZE)
        check(lib.twobit_load(ctypes.byref(handle), saved, len(saved), message), message.value)
        return cls.__new__(cls)._own(handle)

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `twobit replay`. The game must have been made with `record=True`."""
        outcome = lib.twobit_write_replay(self._handle, _native.c_path(path))
        if outcome == _native.ERROR_FILE:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), os.fspath(path))
        check(outcome)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.to_bytes())


# cloudpickle would copy a method's code, and the library with it. This it only names.
def _rebuild(kind: type[Game], saved: bytes) -> Game:
    return kind.from_bytes(saved)
