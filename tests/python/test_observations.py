"""The library's arrays against the ones that `encode` makes from the JSON."""

from pathlib import Path

import numpy as np
import pytest

from twobit import Batch, Game, encode

LEVEL = Path(__file__).parent.parent / "samples" / "level-2.nsnake"

PONG = [
    {},
    {"mode": "doubles"},
    {"mode": "classic"},
    *({"mode": "ladder", "level": n} for n in (7, 8)),
]
NIBBLES = [
    {"size": "13x11", "apples": 30},
    {"size": "14x13", "apples": 30, "walls": True},
    {"size": "6x7", "length": 2},
    {"size": "24x19", "apples": 200, "power_ups": True},
    {"mode": "duel", "players": 4, "size": "14x12", "apples": 20, "power_ups": True},
    {"mode": "duel", "size": "12x14", "walls": True, "length": 3},
    {"mode": "duel", "players": 3, "level": LEVEL},
    {"level": LEVEL},
    {"mode": "classic", "apples": 99},
]


def compare(game, steps, **options):
    batch = Batch(game, 1, **options, restart="next")
    random = np.random.default_rng(1)
    observations = batch.reset([1])
    shape = observations.shape[: -len(batch.shape)]
    of_encode = {name: options[name] for name in options.keys() - {"frameskip"}}
    actions = random.integers(len(batch.pads), size=shape)
    for _ in range(steps):
        game = batch[0]
        for seat, seen in zip(batch.seats, observations.reshape(-1, *batch.shape), strict=True):
            expected = encode(game.state(seat), **of_encode)
            assert np.array_equal(seen, expected), f"{seen}\n{expected}\n{game.state(seat)}"
            assert batch.bounds[0] <= seen.min() and seen.max() <= batch.bounds[1]
        turns = random.random(shape) < 0.3
        actions = np.where(turns, random.integers(len(batch.pads), size=shape), actions)
        observations = batch.step(actions)[0]


@pytest.mark.parametrize("observation", ["vector", "pixels"])
@pytest.mark.parametrize("options", PONG, ids=str)
def test_pong(options, observation):
    compare(Game("pong", **options), 250, observation=observation, frameskip=7)


@pytest.mark.parametrize(
    "seen", [{}, {"window": 5}, {"window": 17}, {"observation": "field"}], ids=str
)
@pytest.mark.parametrize("options", NIBBLES, ids=str)
def test_nibbles(options, seen):
    compare(Game("nibbles", **options), 100 if seen else 400, **seen)


@pytest.mark.parametrize(
    ("game", "options", "shape"),
    [
        ("pong", {"observation": "planes"}, (1, 144, 160)),
        ("nibbles", {"observation": "planes"}, (9, 44, 44)),
        ("nibbles", {"observation": "planes", "window": 5}, (9, 36, 36)),
        ("nibbles", {"observation": "planes", "zoom": 1}, (9, 11, 11)),
        ("nibbles", {"observation": "field-planes"}, (9, 68, 84)),
        ("nibbles", {"observation": "field-planes", "zoom": 2}, (9, 34, 40)),
    ],
)
def test_planes_have_channels_first(game, options, shape):
    assert Batch(Game(game), 1, **options).shape == shape
    compare(Game(game, players=2, mode="duel" if game == "nibbles" else None), 20, **options)


def test_each_kind_of_cell_has_its_plane():
    state = Game("nibbles", mode="duel", level=LEVEL).state()
    field, planes = encode(state, "field"), encode(state, "field-planes")
    assert len(np.unique(field)) > 6
    for kind, plane in enumerate(planes):
        expected = np.kron(255 * (field == kind), np.ones((4, 4)))
        assert np.array_equal(plane[: len(expected), : len(expected[0])], expected)
        assert plane.sum() == expected.sum()


def test_the_values_are_those_in_the_docs():
    start = Batch(Game("pong", to=5), 1).reset([0])[0]
    assert start.tolist() == [[0] * 8] * 2
    window = Batch(Game("nibbles", size="6x6", length=2, walls=True), 1, window=7).reset([1])[0]
    assert window[3].tolist() in ([0, 0, 4, 6, 0, 0, 3], [1, 0, 4, 6, 0, 0, 3])
    assert window[6].tolist() == [3] * 7
