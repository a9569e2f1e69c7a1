import json
import pickle
import subprocess
from pathlib import Path

import pytest

from twobit import Error, Game, Pad, Replay

SAMPLES = Path(__file__).parent.parent / "samples"
EVERY_VERSION = sorted([*SAMPLES.glob("*.replay"), *SAMPLES.glob("replays/*.replay")])
EVERY_VERSION += [SAMPLES / "release-1" / "campaign" / "whole-lost.replay"]


def program(*arguments):
    return subprocess.check_output(["twobit", "replay", *arguments], text=True)


@pytest.mark.parametrize("path", EVERY_VERSION, ids=lambda path: path.stem)
def test_a_sample_ends_as_in_the_program(path):
    replay = Replay(path)
    end = Game.from_bytes(replay.game_at(-1).to_bytes())
    _, *summary, _ = program("--check", path).split()
    assert summary == [replay.result or "unfinished", str(len(replay)), *map(str, end.scores)]
    assert end.result == (None if replay.is_forfeit else replay.result)


@pytest.mark.parametrize(
    "name", ["forfeit-2", "replays/own-level-nibbles-duel", "replays/pong-ladder-bumper"]
)
def test_its_states_are_the_programs_lines(name):
    path = SAMPLES / f"{name}.replay"
    lines = list(map(json.loads, program("--json", path).splitlines()))
    assert list(Replay(path).states(lines[0]["you"])) == lines


def test_a_forfeit_does_not_end_the_round_that_it_interrupts(tmp_path):
    path = tmp_path / "duel.replay"
    game = Game("nibbles", mode="duel", record=True)
    game.step()
    game.save_replay(path)
    path.write_text(path.read_text().replace("\nend ", "\nforfeit p2\nend "))
    lines = list(map(json.loads, program("--json", path).splitlines()))
    assert list(Replay(path).states()) == lines
    assert (lines[-1]["round"], lines[-1]["round_over"], lines[-1]["result"]) == (1, 0, "p2")


def test_each_step_is_what_was_played(tmp_path):
    game = Game("nibbles", mode="duel", players=3, p3="hard", power_ups=True, record=True)
    played = []
    for _ in range(60):
        pads = game.player_pad(0), game.player_pad(1, "easy")
        played.append((game.state(1), pads))
        game.step(*pads)
    game.save_replay(tmp_path / "duel")
    replay = pickle.loads(pickle.dumps(Replay(tmp_path / "duel")))
    assert [(each.state(1), pads[:2]) for each, pads in list(replay)] == played
    assert (replay.players, replay.result) == (("human", "human", "hard"), None)
    assert replay.game_at(30).state(1) == played[30][0]
    assert replay.game_at(60).state() == game.state()
    with pytest.raises(IndexError):
        replay.game_at(61)


def test_a_replay_may_have_no_steps_and_come_from_windows(tmp_path):
    path = tmp_path / "short"
    game = Game("pong", record=True)
    game.save_replay(path)
    assert [state["result"] for state in Replay(path).states()] == ["unfinished"]
    game.step(Pad.UP)
    game.save_replay(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert next(Replay(path).states())["moves"] == ["U", "-"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"replay 1", b"replay 99", "newer"),
        (b"seed ", b"seed 1", r"line \d+: .*damaged"),
        (b"game pong", b"game \xff", "bad"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(old, new, cause, tmp_path):
    text = (SAMPLES / "replays" / "pong-modern.replay").read_bytes()
    (tmp_path / "bad").write_bytes(text.replace(old, new))
    with pytest.raises(Error, match=cause):
        Replay(tmp_path / "bad")
