"""Runs a command beside a Battlesnake on loopback, whose address is in $URL. Then it checks all
that the snake was sent against the API's rules, and prints the games that there were.

With --faulty, its first three answers in each game are an error, nonsense, and none at all.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
IS_FAULTY = "--faulty" in sys.argv
calls = []


def place(point):
    return point["x"], point["y"]


def choose(request):
    board, (x, y) = request["board"], place(request["you"]["head"])
    taken = {place(point) for snake in board["snakes"] for point in snake["body"]}
    taken |= set(map(place, board["hazards"]))

    def cost(move):
        to = x + STEPS[move][0], y + STEPS[move][1]
        is_safe = to not in taken and 0 <= to[0] < board["width"] and 0 <= to[1] < board["height"]
        return not is_safe, min(abs(to[0] - f["x"]) + abs(to[1] - f["y"]) for f in board["food"])

    return min(STEPS, key=cost)


class Snake(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())
        # With no word, as a server does when the connection is idle until a match begins.
        self.close_connection = self.command == "GET"

    def do_GET(self):
        self.answer(200 if self.path == "/snake/" else 404, '{"apiversion": "1"}')

    def do_POST(self):
        assert self.headers["Content-Type"] == "application/json"
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.removeprefix("/snake")
        fault = request["turn"] if IS_FAULTY and path == "/move" else 3
        move = choose(request) if path == "/move" and fault > 2 else None
        calls.append((path, request, move))
        if fault != 2:
            self.answer(500 if fault == 0 else 200, json.dumps({"move": move}))


def check(game):
    assert [path for path, _, _ in game] == ["/start", *["/move"] * (len(game) - 2), "/end"]
    assert [request["turn"] for _, request, _ in game[:-1]] == [0, *range(len(game) - 2)]
    for (_, request, move), (path, after, _) in zip(game[1:], game[2:], strict=False):
        you, (x, y) = request["you"], place(request["you"]["head"])
        assert you in request["board"]["snakes"]
        assert (you["head"], you["length"]) == (you["body"][0], len(you["body"]))
        if path == "/move" and not IS_FAULTY:
            to = x + STEPS[move][0], y + STEPS[move][1]
            assert to in (place(after["you"]["head"]), place(you["body"][1]))
            has_eaten = after["you"]["head"] in request["board"]["food"]
            assert after["you"]["length"] == you["length"] + has_eaten
    first, last = game[0][1], game[-1][1]
    print(
        first["game"]["ruleset"]["name"],
        f"length {first['you']['length']}",
        f"hazards {len(first['board']['hazards'])}",
        "grew" if last["you"]["length"] > first["you"]["length"] else "starved",
    )


server = ThreadingHTTPServer(("127.0.0.1", 0), Snake)
threading.Thread(target=server.serve_forever, daemon=True).start()
os.environ["URL"] = f"http://127.0.0.1:{server.server_port}/snake"
subprocess.run(sys.argv[-1], shell=True, check=True)
for game_id in dict.fromkeys(request["game"]["id"] for _, request, _ in calls):
    check([call for call in calls if call[1]["game"]["id"] == game_id])
