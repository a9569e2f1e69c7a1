"""twobit.h, for ctypes."""

import ctypes
import os
from collections.abc import Mapping
from ctypes import c_char_p, c_int32, c_size_t, c_uint32, c_void_p
from pathlib import Path

ERROR_MEMORY, ERROR_FILE = -7, -8
MAX_SEATS, MESSAGE_SIZE, NAME_SIZE = 4, 512, 64
PICTURE_SHAPE = (288, 320, 3)

Option = str | int | bool | tuple[int, int] | os.PathLike[str] | None


class Shape(ctypes.Structure):
    _fields_ = (
        ("agents", c_int32),
        ("seats", c_int32 * MAX_SEATS),
        ("actions", c_int32),
        ("pads", c_int32 * 16),
        *((name, c_int32) for name in ("is_float", "columns", "rows", "low", "high", "bytes")),
    )


class Replay(ctypes.Structure):
    _fields_ = (
        ("start", c_void_p),
        ("pads", c_void_p),
        *((name, c_int32) for name in ("steps", "result", "is_forfeit")),
        ("players", ctypes.c_char * NAME_SIZE * MAX_SEATS),
    )


_path = str(Path(__file__).with_name("libtwobit.so"))
lib = ctypes.CDLL(_path, use_errno=True)

for _name, _arguments in {
    "error_text": (c_int32,),
    "open": (c_void_p, c_char_p, c_char_p, c_char_p, c_uint32, c_char_p),
    "free": (c_void_p,),
    "restart": (c_void_p, c_uint32),
    "reseed": (c_void_p, c_uint32),
    "copy": (c_void_p, c_void_p),
    "clone": (c_void_p, c_void_p),
    "save": (c_void_p, c_char_p, c_size_t),
    "load": (c_void_p, c_char_p, c_size_t, c_char_p),
    "seats": (c_void_p,),
    "step_all": (c_void_p, c_void_p, c_size_t),
    "player_pad": (c_void_p, c_int32, c_int32),
    "result": (c_void_p,),
    "score": (c_void_p, c_int32),
    "size": (c_void_p, c_void_p),
    "cells": (c_void_p, c_void_p, c_size_t),
    "json": (c_void_p, c_int32, c_char_p, c_size_t),
    "crashes": (c_void_p, c_char_p),
    "picture": (c_void_p, c_void_p, c_size_t),
    "record": (c_void_p,),
    "write_replay": (c_void_p, c_char_p),
    "read_replay": (c_void_p, c_char_p, c_size_t, c_char_p),
    "free_replay": (c_void_p,),
    "batch_new": (c_void_p, c_void_p, c_int32, c_char_p, c_char_p),
    "batch_free": (c_void_p,),
    "batch_shape": (c_void_p, c_void_p),
    "batch_reset": (c_void_p, c_char_p, c_char_p, c_void_p),
    "batch_results": (c_void_p, c_void_p),
    "batch_game": (c_void_p, c_int32),
    "batch_set": (c_void_p, c_int32, c_void_p),
}.items():
    getattr(lib, f"twobit_{_name}").argtypes = _arguments
lib.twobit_error_text.restype = c_char_p
lib.twobit_batch_game.restype = c_void_p
lib.twobit_free.restype = lib.twobit_free_replay.restype = lib.twobit_batch_free.restype = None

# Converting arguments and saving errno would take longer than a small batch's step. So these have
# no `argtypes`, and must be given nothing but pointers and small numbers.
batch_step = ctypes.CDLL(_path).twobit_batch_step
batch_scores = ctypes.CDLL(_path).twobit_batch_scores


class Error(ValueError):
    """The library refused a name, an option, a level, a replay, a saved state or a call."""


def check(outcome: int, message: bytes = b"") -> int:
    if outcome >= 0:
        return outcome
    text = (message or lib.twobit_error_text(outcome)).decode(errors="replace")
    if outcome == ERROR_MEMORY:
        raise MemoryError(text)
    if outcome == ERROR_FILE:
        raise OSError(ctypes.get_errno(), text)
    raise Error(text)


def c_path(path: str | os.PathLike[str]) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error(f"a path cannot hold a zero byte: {path!r}")
    return name


def options_text(options: Mapping[str, Option]) -> bytes:
    """Turns {"power_ups": True, "size": (9, 9)} into b"power-ups=on size=9x9"."""
    words = []
    for name, value in options.items():
        if isinstance(value, bool):
            value = "on" if value else "off"
        elif isinstance(value, tuple | list):
            value = "x".join(map(str, value))
        if value is not None:
            word = f"{name.replace('_', '-')}={value}"
            if " " in word or not word.isprintable():
                raise Error(f"{name} cannot be {value!r}")
            words.append(word)
    return " ".join(words).encode()
