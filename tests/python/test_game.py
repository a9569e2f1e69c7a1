import copy
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest

from twobit import Batch, Cell, Error, Event, Game, Pad

SAMPLES = Path(__file__).parent.parent / "samples"


def play(game, steps):
    for _ in range(steps):
        if game.result is None:
            game.step(game.player_pad(0, "hard"))
    return game.state()


def test_options_read_as_python_spells_them():
    game = Game("nibbles", size=(12, 9), walls=True, power_ups=True, speed="rising", apples=None)
    state = game.state()
    assert (state["width"], state["height"], state["wraps"]) == (12, 9, 0)
    x, y = state["snakes"][0]["body"][0]
    assert game.cells()[y, x] == Cell.SNAKE1
    assert Game("nibbles", mode="duel", players=3).scores == (0, 0, 0)
    assert Game("pong", mode="ladder", level=3).state()["bumpers"]
    assert Game("nibbles", level=SAMPLES / "level-2.nsnake").state()["warps"]


def test_a_game_ends():
    game = Game("nibbles", size="6x6", walls=True)
    events = [game.step(Pad.UP) for _ in range(4)]
    assert (Event.OVER in events[-1], game.result) == (True, "lost")
    with pytest.raises(Error, match="the game has ended"):
        game.step()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("pong", too=5), Error, '"too"'),
        (lambda: Game("pong", to="5 mode=classic"), Error, "to cannot be"),
        (lambda: Game("nibbles", level="nowhere"), FileNotFoundError, "nowhere"),
        (lambda: Game("nibbles", level=__file__), Error, "test_game.py"),
        (lambda: Game("pong").step(0, 0, 0), Error, "up to 2 pads"),
        (lambda: Game("pong").step(2**32), Error, "from 0 to 63"),
        (lambda: Game("pong").player_pad(0, "best"), Error, "'best'"),
        (lambda: Game("pong").save_replay("x"), Error, "not been recorded"),
        (lambda: Game("pong", record=True).save_replay("no/x"), FileNotFoundError, "no/x"),
        (lambda: Game("pong").step("U"), Error, "pads from 0 to 63"),
        (lambda: Game.from_bytes(b"hello"), Error, "no saved state"),
        (lambda: Game("pong").state(2), Error, "seat must be from 0 to 1"),
        (lambda: Batch("pong", 2), Error, "must be a Game"),
        (lambda: Batch(Game("pong"), 0), Error, "from 1 to"),
        (lambda: Batch(Game("nibbles"), 2, window=4), Error, "odd"),
        (lambda: Batch(Game("nibbles"), 2).step([0, 4]), Error, "from 0 to 3, not 4"),
        (lambda: Batch(Game("nibbles"), 2).step([0.5, 1]), Error, "integers"),
        (lambda: Batch(Game("nibbles"), 2).step([0]), Error, "shape"),
        (lambda: Batch(Game("nibbles"), 2).reset([1, 2, 3]), Error, "shape"),
        (lambda: Batch(Game("nibbles"), 2)[2], IndexError, "range"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize("options", [{"name": "pong"}, {"name": "nibbles", "mode": "duel"}])
def test_a_copy_plays_on_alike_and_alone(clone, options):
    game = Game(**options, seed=4, p2="normal")
    before = play(game, 150)
    twin = clone(game)
    after = play(game, 150)
    assert twin.state() == before != after
    assert play(twin, 150) == after


def test_a_pickle_of_version_1_loads():
    game = pickle.loads((SAMPLES / "states" / "game.pickle").read_bytes())
    assert (game.state()["step"], game.scores) == (2000, (0, 2))


def test_a_reseeded_copy_does_not_know_the_next_apple():
    game = Game("nibbles", size="10x10", record=True)
    copies = [game.copy(reseed=seed) for seed in range(5)]
    assert all(each.state() == game.state() for each in copies)
    for each in copies:
        assert any(Event.EAT in each.step(each.player_pad(0, "hard")) for _ in range(99))
    assert len({str(each.state()["apples"]) for each in copies}) > 2


def test_a_replay_plays_in_the_program(tmp_path):
    game = Game("nibbles", level=SAMPLES / "level-2.nsnake", record=True)
    steps = play(game, 60)["step"]
    game.save_replay(tmp_path / "game")
    summary = subprocess.check_output(["twobit", "replay", "--check", tmp_path / "game"], text=True)
    assert summary.split()[2:4] == [str(steps), str(game.scores[0])]


def test_a_picture_shows_the_move():
    game = Game("pong")
    before = game.picture()
    game.step(Pad.UP)
    _, columns = np.nonzero((before != game.picture()).any(axis=2))
    assert (columns.min(), columns.max()) == (12, 19)
