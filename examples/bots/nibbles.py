"""A Nibbles bot to start from: twobit nibbles --p2 'exec:python3 examples/bots/nibbles.py'"""

import json
import sys
from typing import Any

MOVES = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def length(snake: dict[str, Any]) -> int:
    return len(snake["body"]) + int(snake["growth"])


def choose(state: dict[str, Any]) -> str:
    """The first move of the shortest way to an apple, or else towards the furthest free cell."""
    width, height = state["width"], state["height"]
    seen = {tuple(cell) for snake in state["snakes"] for cell in snake["body"]}
    seen |= {tuple(cell) for cell in state["walls"]}
    me = state["snakes"][state["you"]]
    for rival in state["snakes"]:  # where two heads meet, only a longer snake lives
        if rival is not me and rival["alive"] and length(rival) >= length(me):
            x, y = rival["body"][0]
            seen |= {((x + dx) % width, (y + dy) % height) for dx, dy in MOVES.values()}
    queue = [(x, y, "") for x, y in me["body"][:1]]
    first = ""
    for x, y, first in queue:  # a breadth-first search: the queue grows as it is read
        if [x, y] in state["apples"]:
            break
        for move, (dx, dy) in MOVES.items():
            cell = ((x + dx) % width, (y + dy) % height)
            if cell not in seen and (state["wraps"] or cell == (x + dx, y + dy)):
                seen.add(cell)
                queue.append((*cell, first or move))
    return first or "-"


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
