"""A trained policy as an `exec:` bot.

The program tells a bot its state as JSON, so this makes from that the arrays that the library makes
for a batch. A test holds the two equal.
"""

import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twobit._native import Error
from twobit.planes import plain_and_planes

State = dict[str, Any]

EMPTY, APPLE, BONUS, WALL, OWN_BODY, RIVAL_BODY, OWN_HEAD, RIVAL_HEAD, WARP = range(9)
OBSTACLE, OTHER_PADDLE, OWN_PADDLE, BALL = 64, 128, 192, 255
UNIT_OF_PLACE, UNIT_OF_SPEED, CLASSIC_SCORES = 64, 2048, 100

ANSWERS = {"pong": "-UD", "nibbles": "UDLR"}


def _vector(state: State) -> NDArray[np.float32]:
    seat, paddles = state["you"], state["paddles"]
    mirror = -1 if seat % 2 else 1

    def y_of(box: State) -> float:
        return float(box["y"] - (state["height"] - box["height"]) // 2) / UNIT_OF_PLACE

    def ball_at(index: int) -> list[float]:
        if index >= len(state["balls"]):
            return [0, 0, 0, 0]
        ball = state["balls"][index]
        x = (ball["x"] - (state["width"] - ball["width"]) // 2) / UNIT_OF_PLACE
        return [
            mirror * x,
            y_of(ball),
            mirror * ball["vx"] / UNIT_OF_SPEED,
            ball["vy"] / UNIT_OF_SPEED,
        ]

    numbers = [*ball_at(0), y_of(paddles[seat]), y_of(paddles[seat ^ 1])]
    a_point = float(np.float32(1) / np.float32(state.get("to", CLASSIC_SCORES)))
    numbers += [state["scores"][side % 2] * a_point for side in (seat, seat ^ 1)]
    if len(paddles) > 2:
        numbers += [y_of(paddles[seat ^ 2]), y_of(paddles[seat ^ 3])]
    if "bumpers" in state:
        numbers += [*ball_at(1), y_of(state["bumpers"][0]) if state["bumpers"] else 0]
    return np.array(numbers, np.float32)


def _pixels(state: State) -> NDArray[np.uint8]:
    seat = state["you"]
    pixels = np.zeros((state["height"], state["width"]), np.uint8)
    for shade, boxes in (
        (OBSTACLE, state.get("blocks", []) + state.get("bumpers", [])),
        (OTHER_PADDLE, state["paddles"]),
        (OWN_PADDLE, [state["paddles"][seat]]),
        (BALL, state["balls"]),
    ):
        for box in boxes:
            rows = slice(max(box["y"], 0), max(box["y"] + box["height"], 0))
            pixels[rows, max(box["x"], 0) : max(box["x"] + box["width"], 0)] = shade
    return pixels[:, ::-1].copy() if seat % 2 else pixels


def _field(state: State) -> NDArray[np.uint8]:
    field = np.zeros((state["height"], state["width"]), np.uint8)
    snakes = [(snake["body"], seat == state["you"]) for seat, snake in enumerate(state["snakes"])]
    for seen, places in (
        (WALL, state["walls"]),
        (WARP, [warp["at"] for warp in state["warps"]]),
        *((WALL if item["kind"] == "door" else BONUS, [item["at"]]) for item in state["items"]),
        *((OWN_BODY if is_own else RIVAL_BODY, body) for body, is_own in snakes),
        (APPLE, state["apples"]),
        *((OWN_HEAD if is_own else RIVAL_HEAD, body[:1]) for body, is_own in snakes),
    ):
        for x, y in places:
            field[y, x] = seen
    return field


def _window(state: State, side: int) -> NDArray[np.uint8]:
    body = state["snakes"][state["you"]]["body"]
    if not body:
        return np.zeros((side, side), np.uint8)
    x, y = body[0]
    if state["wraps"]:
        padded = np.pad(_field(state), side // 2, "wrap")
    else:
        padded = np.pad(_field(state), side // 2, constant_values=WALL)
    return padded[y : y + side, x : x + side].copy()


def _plain(state: State, observation: str, window: int) -> NDArray[Any]:
    match observation:
        case "vector":
            return _vector(state)
        case "pixels":
            return _pixels(state)
        case "window":
            return _window(state, window)
    return _field(state)


def encode(
    state: State, observation: str | None = None, window: int = 11, zoom: int | None = None
) -> NDArray[Any]:
    """The observation that an environment would give for a state of the JSON."""
    plain, planes = plain_and_planes(state["game"], observation, zoom)
    seen = _plain(state, plain, window)
    return planes(seen) if planes else seen


def take_seat(
    policy: Callable[[NDArray[Any]], Any],
    *,
    observation: str | None = None,
    window: int = 11,
    zoom: int | None = None,
    frameskip: int = 1,
) -> None:
    """Plays a seat of `twobit ... --p2 'exec:python3 bot.py'` until the game ends.

    `policy` takes an observation and returns an action. Give the options that it was trained with.
    """
    answers, answer = sys.stdout, "-"
    with contextlib.redirect_stdout(sys.stderr):  # what a policy prints must not become its move
        for line in sys.stdin:
            state = json.loads(line)
            if state["step"] % frameskip == 0:
                action = int(policy(encode(state, observation, window, zoom)))
                letters = ANSWERS[state["game"]]
                if not 0 <= action < len(letters):
                    raise Error(f"an action must be from 0 to {len(letters) - 1}, not {action}")
                answer = letters[action]
            print(answer, file=answers, flush=True)
