"""What `render` returns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twobit._native import Error
from twobit.game import Game
from twobit.seat import encode

MODES = ["rgb_array", "ansi"]

CELL_LETTERS = np.array(list(" *$#ox@X%"))  # by the values of a field's observation
SHADE_LETTERS = np.array(list(" #||o"))  # by a pixel's shade, in 64ths


def checked(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise Error(f"render_mode must be {' or '.join(MODES)}, not {mode!r}")
    return mode


def frame_rate(game: str, options: Mapping[str, Any]) -> int:
    steps_a_second = 60 if game.lower() == "pong" else 10
    return max(1, steps_a_second // int(options.get("frameskip", 1)))


def text_of(game: Game) -> str:
    state = game.state()
    if "snakes" in state:
        letters = CELL_LETTERS[encode(state, "field")]
        scores = [snake["score"] for snake in state["snakes"]]
    else:
        blocks = encode(state, "pixels").reshape(24, 6, 80, 2)  # a letter for 2x6 pixels
        letters = SHADE_LETTERS[(blocks.max(axis=(1, 3)).astype(int) + 1) // 64]
        scores = state["scores"]
    edge = f"+{'-' * letters.shape[1]}+"
    rows = (f":{''.join(row)}:" for row in letters)
    return "\n".join([" - ".join(map(str, scores)).center(len(edge)), edge, *rows, edge, ""])


def render(game: Game, mode: str | None) -> NDArray[np.uint8] | str | None:
    if mode is None:
        return None
    return game.picture() if mode == "rgb_array" else text_of(game)
