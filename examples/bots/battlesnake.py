"""Seats a Battlesnake server, by version 1 of that API. docs/bots.md lists where the rules differ.

twobit nibbles --walls --p2 'exec:python3 examples/bots/battlesnake.py http://localhost:8000'
"""

import argparse
import json
import ssl
import sys
import time
import uuid
from collections.abc import Iterable
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

MOVES = {"up": "U", "down": "D", "left": "L", "right": "R"}
FAILURES = (OSError, HTTPException, ValueError)


class Server:
    def __init__(self, url: str, timeout: int) -> None:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self.connection = kind(parts.netloc)
        self.root = parts.path.rstrip("/")
        self.timeout = timeout
        self.latency = 0

    def call(self, path: str, body: Json | None, patience: float = 1) -> bytes:
        """Waits for so many times the timeout, and raises one of FAILURES."""
        self.connection.timeout = patience * self.timeout / 1000
        was_open = self.connection.sock is not None
        if was_open:
            self.connection.sock.settimeout(self.connection.timeout)
        data = json.dumps(body).encode() if body else None
        try:
            headers = {"Content-Type": "application/json"}
            self.connection.request("POST" if body else "GET", self.root + path, data, headers)
            response = self.connection.getresponse()
            text = response.read()
        except FAILURES as failure:
            self.connection.close()  # or a late answer would pass for the next one
            if was_open and isinstance(failure, (ConnectionError, ssl.SSLEOFError)):
                return self.call(path, body, patience)  # a server closes what has been idle
            raise
        if response.status != 200:
            raise HTTPException(f"HTTP status {response.status}")
        return text

    def notify(self, path: str, body: Json) -> None:
        """The answer does not matter, and a move may have to follow within the same step."""
        try:
            self.call(path, body, patience=0.5)
        except FAILURES as failure:
            print(f"{path}: {failure}", file=sys.stderr)

    def move(self, body: Json) -> str:
        """As in Battlesnake, a snake with no good answer in time goes straight on."""
        start = time.monotonic()
        try:
            return MOVES[json.loads(self.call("/move", body))["move"]]
        except (*FAILURES, KeyError, TypeError) as failure:
            print(f"/move, turn {body['turn']}: {failure!r}", file=sys.stderr)
            return "-"
        finally:
            self.latency = min(self.timeout, round(1000 * (time.monotonic() - start)))


def points(state: Json, places: Iterable[list[int]]) -> list[Json]:
    """Battlesnake counts its rows from the bottom."""
    return [{"x": x, "y": state["height"] - 1 - y} for x, y in places]


def describe_snake(state: Json, seat: int, latency: int) -> Json:
    snake = state["snakes"][seat]
    # What has yet to grow lies stacked on the tail. A wreck that has crumbled away has no place.
    body = points(state, snake["body"] + snake["body"][-1:] * snake["growth"] or [[0, 0]])
    return {
        "id": f"p{seat + 1}",
        "name": f"P{seat + 1}",
        "health": 100 if snake["alive"] else 0,
        "body": body,
        "head": body[0],
        "length": len(body),
        "latency": str(latency if seat == state["you"] else 0),
        "shout": "",
        "squad": "",
        "customizations": {"color": "#888888", "head": "default", "tail": "default"},
    }


def describe_game(state: Json, timeout: int) -> Json:
    shared = ["allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"]
    settings = {
        "foodSpawnChance": 0,
        "minimumFood": len(state["apples"]),
        "hazardDamagePerTurn": 100,
        "royale": {"shrinkEveryNTurns": 0},
        "squad": dict.fromkeys(shared, False),
    }
    name = "wrapped" if state["wraps"] else "standard" if len(state["snakes"]) > 1 else "solo"
    return {
        "id": str(uuid.uuid4()),
        "ruleset": {"name": name, "version": f"twobit-{state['rules']}", "settings": settings},
        "map": "standard",
        "timeout": timeout,
        "source": "custom",
    }


def describe(state: Json, game: Json, turn: int, latency: int) -> Json:
    snakes = [describe_snake(state, seat, latency) for seat in range(len(state["snakes"]))]
    deadly = state["walls"] + [warp["at"] for warp in state["warps"]]
    deadly += [item["at"] for item in state["items"] if item["kind"] == "door"]
    deadly += [cell for snake in state["snakes"] if not snake["alive"] for cell in snake["body"]]
    board = {
        "width": state["width"],
        "height": state["height"],
        "food": points(state, state["apples"]),
        "hazards": points(state, deadly),
        "snakes": [snake for snake in snakes if snake["health"] > 0],
    }
    return {"game": game, "turn": turn, "board": board, "you": snakes[state["you"]]}


def play(server: Server, states: Iterable[Json]) -> None:
    """Each round is one game to the server. Over a network, any step may have been missed."""
    latest: Json | None = None  # what the server was last told of a game that it thinks is on
    first: Json = {}
    for state in states:
        if state["game"] != "nibbles":
            sys.exit(f"a Battlesnake plays nibbles, not {state['game']}")
        if latest and state["round"] != first["round"]:
            server.notify("/end", latest)
            latest = None
        is_playing = state["snakes"][state["you"]]["alive"] and not state["round_over"]
        if latest:
            latest = describe(state, latest["game"], state["step"] - first["step"], server.latency)
        elif is_playing:
            first = state
            latest = describe(state, describe_game(state, server.timeout), 0, 0)
            server.notify("/start", latest)
        if latest and state["round_over"]:
            server.notify("/end", latest)
            latest = None
        print(server.move(latest) if latest and is_playing else "-", flush=True)
    if latest:
        server.notify("/end", latest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--timeout", type=int, default=500, help="for a move, in milliseconds")
    arguments = parser.parse_args()
    try:
        server = Server(arguments.url, arguments.timeout)
        version = json.loads(server.call("/", None, patience=8))["apiversion"]
    except (*FAILURES, KeyError, TypeError) as failure:
        sys.exit(f"no Battlesnake answers at {arguments.url}: {failure!r}")
    if version != "1":
        sys.exit(f"{arguments.url} speaks version {version!r} of the API, and not '1'")
    play(server, map(json.loads, sys.stdin))


if __name__ == "__main__":
    main()
