"""A Pong bot to start from: twobit pong --p2 'exec:python3 examples/bots/pong.py'"""

import json
import sys
from typing import Any


def aim(state: dict[str, Any], paddle: dict[str, int]) -> float:
    """Where the next ball will cross the paddle's line, or else the middle."""
    top, bottom = state["top"], state["bottom"]
    coming = [ball for ball in state["balls"] if (paddle["x"] - ball["x"]) * ball["vx"] > 0]
    if not coming:
        return float(top + bottom) / 2
    ball = min(coming, key=lambda ball: (paddle["x"] - ball["x"]) / ball["vx"])
    y = ball["y"] - top + (paddle["x"] - ball["x"]) * ball["vy"] / ball["vx"]
    # A bounce is a reflection, so fold the straight path back into the court.
    span = bottom - top - ball["height"]
    return float(top + span - abs(y % (2 * span) - span) + ball["height"] / 2)


for line in sys.stdin:
    state = json.loads(line)
    paddle = state["paddles"][state["you"]]
    gap = aim(state, paddle) - (paddle["y"] + paddle["height"] / 2)
    print("D" if gap > 4 else "U" if gap < -4 else "-", flush=True)
