"""Observations for convolutional policies: channels first, in bytes from 0 to 255."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twobit._native import Error

Planes = Callable[[NDArray[Any]], NDArray[np.uint8]]

# Each observation of a game, the default first, and the one of the library's that it is made from.
OBSERVATIONS = {
    "pong": {"vector": "vector", "pixels": "pixels", "planes": "pixels"},
    "nibbles": {"window": "window", "field": "field", "planes": "window", "field-planes": "field"},
}

KINDS = np.arange(9, dtype=np.uint8).reshape(-1, 1, 1)
NO_KIND = 255
MAX_ZOOM = 16

# The usual network for Atari, which is Stable-Baselines3's CnnPolicy, has a first stride of 4. It
# needs 9 such strides each way, and its second layer overlooks the last of an even number.
ATARI_ZOOM, FEWEST_CELLS = 4, 9


def _one_channel(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return pixels[..., None, :, :]


def _one_for_each_kind(cells: NDArray[np.uint8], zoom: int | None) -> NDArray[np.uint8]:
    if zoom is None:
        *games, rows, columns = cells.shape
        sides = (max(side | 1, FEWEST_CELLS) for side in (rows, columns))
        padded = np.full((*games, *sides), NO_KIND, np.uint8)
        padded[..., :rows, :columns] = cells
        cells, zoom = padded, ATARI_ZOOM
    pixels = cells.repeat(zoom, -1).repeat(zoom, -2)
    planes: NDArray[np.uint8] = (_one_channel(pixels) == KINDS).view(np.uint8)
    planes *= 255
    return planes


def plain_and_planes(
    game: str, observation: str | None, zoom: int | None
) -> tuple[str, Planes | None]:
    """What to ask of the library, and the function, if any, that makes `observation` of that."""
    choices = OBSERVATIONS[game]
    name = next(iter(choices)) if observation is None else str(observation).lower()
    if name not in choices:
        raise Error(f"observation must be {' or '.join(choices)}, not {observation!r}")
    plain = choices[name]
    if name == plain or plain == "pixels":
        if zoom is not None:
            raise Error(f"{game}'s observation {name!r} has no zoom")
        return plain, None if name == plain else _one_channel
    if zoom not in (None, *range(1, MAX_ZOOM + 1)):
        raise Error(f"zoom must be from 1 to {MAX_ZOOM}, not {zoom!r}")
    return plain, partial(_one_for_each_kind, zoom=zoom and operator.index(zoom))
