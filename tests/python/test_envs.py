import copy
import json
import os
import pickle
import pty
import select
import subprocess
from pathlib import Path

import cloudpickle
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

import twobit

PONG, NIBBLES, DUEL = "twobit/Pong-v0", "twobit/Nibbles-v1", "twobit/NibblesDuel-v0"
SAMPLES = Path(__file__).parent.parent / "samples"


def follow_ball(seen):
    return 1 + (seen[1] > seen[4])


def avoid_walls(seen):
    return np.argmin(seen[(4, 6, 5, 5), (5, 5, 4, 6)] > 2)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PONG, {}),
        (PONG, {"observation": "pixels", "frameskip": 4}),
        (PONG, {"mode": "doubles", "opponent": "hard"}),
        (PONG, {"mode": "classic"}),
        (NIBBLES, {}),
        (NIBBLES, {"observation": "field", "mode": "duel", "players": 3}),
        (PONG, {"observation": "planes", "opponent": "master"}),
        (DUEL, {"observation": "field-planes", "opponent": "master"}),
        (DUEL, {"opponent": avoid_walls, "players": 3}),
    ],
)
def test_gymnasium_accepts_it(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize(
    ("name", "flags", "options"),
    [
        (PONG, "pong", {}),
        (NIBBLES, "nibbles", {}),
        (NIBBLES, "nibbles --mode duel", {"mode": "duel"}),
        (NIBBLES, "nibbles --classic", {"mode": "Classic"}),
        (NIBBLES, "nibbles --rules 1", {"rules": 1}),
    ],
)
def test_a_seed_gives_the_game_that_a_person_gets(name, flags, options, tmp_path):
    os.mkfifo(told := tmp_path / "told")
    master, terminal = pty.openpty()
    with subprocess.Popen(
        ["twobit", *flags.split(), "--seed", "7", "--p1", f"exec:head -n 1 >{told}"],
        stdin=terminal,
        stdout=terminal,
        env={"PATH": os.environ["PATH"], "HOME": tmp_path, "TERM": "xterm"},
    ) as program:
        reader = os.open(told, os.O_RDONLY | os.O_NONBLOCK)
        while reader not in (ready := select.select([master, reader], [], [], 60)[0]):
            assert ready and os.read(master, 65536)
        os.set_blocking(reader, True)
        with open(reader) as lines:
            first_state = json.loads(lines.readline())
        program.kill()
    os.close(master)
    os.close(terminal)
    env = gymnasium.make(name, **options)
    env.reset(seed=7)
    assert env.unwrapped.game.state() == first_state


def test_text_shows_the_game():
    env = gymnasium.make(NIBBLES, size="8x6", length=3, render_mode="ansi")
    env.reset(seed=1)
    assert env.render().splitlines()[5].replace("*", " ") == ":  oo@   :"
    env = gymnasium.make(PONG, render_mode="ansi")
    env.reset(seed=1)
    assert env.render().splitlines()[13].split() == [":", "||", "oooo", "||", ":"]


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PONG, {"to": 1, "frameskip": 16, "max_episode_steps": 14}),
        (NIBBLES, {"size": "7x7", "walls": True, "max_episode_steps": 9}),
        (NIBBLES, {"size": "7x7", "walls": True, "limit": 9, "observation": "planes"}),
        (DUEL, {"walls": True, "size": "9x9", "opponent": avoid_walls, "max_episode_steps": 25}),
    ],
)
def test_the_native_vector_gives_what_gymnasiums_own_does(name, options, mode):
    native = gymnasium.make_vec(name, 5, autoreset_mode=mode, **options)
    sync = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, twobit.VectorEnv) and native.metadata["autoreset_mode"] == mode
    for seed in (3, None, [1, None, 2**32 + 1, None, 0]):
        assert data_equivalence(native.reset(seed=seed), sync.reset(seed=seed), exact=True)
    native.action_space.seed(0)
    ends = np.zeros(2)
    for _ in range(150):
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), sync.step(actions)
        assert all(map(np.array_equal, ours[:4], theirs[:4]))
        assert data_equivalence(ours[4], theirs[4], exact=True)
        ends += ours[2].sum(), ours[3].sum()
        if mode == AutoresetMode.DISABLED and (mask := ours[2] | ours[3]).any():
            pair = (envs.reset(options={"reset_mask": mask}) for envs in (native, sync))
            assert data_equivalence(*pair, exact=True)
    assert ends.min() > 5


@pytest.mark.parametrize("copies", [True, False])
def test_an_array_is_overwritten_only_on_request(copies):
    envs = gymnasium.make_vec(NIBBLES, 4, size="6x6", walls=True, copy=copies)
    first = [envs.reset(seed=0)[0], *envs.step(np.zeros(4, np.uint8))[:4]]
    kept = copy.deepcopy(first)
    for _ in range(3):
        envs.step([0, 0, 0, 0])
    assert [np.array_equal(*pair) for pair in zip(first, kept, strict=True)] == [copies] * 4 + [
        True
    ]


@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_a_pickled_env_plays_on_alike(make):
    env = make(PONG)
    env.reset(seed=2)
    for _ in range(300):
        env.step(env.action_space.sample())
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(500):
        action = env.action_space.sample()
        assert data_equivalence(env.step(action), twin.step(action), exact=True)


def test_an_env_that_release_1_1_pickled_plays_on():
    envs = pickle.loads((SAMPLES / "states" / "envs.pickle").read_bytes())
    single, vector, parallel = envs
    assert single.step(0)[4]["scores"].tolist() == [0, 3]
    assert vector.step([0, 0])[4]["scores"].shape == (2, 2)
    assert parallel.step(dict.fromkeys(parallel.agents, 0))[4]["player_1"]["result"] is None


@pytest.mark.parametrize(
    ("name", "options"),
    [(PONG, {"to": 3, "frameskip": 9}), (NIBBLES, {"apples": 99}), (DUEL, {"players": 3})],
)
def test_info_tells_how_the_game_stands(name, options):
    env = gymnasium.make(name, **options)
    info, game = env.reset(seed=1)[1], None
    env.action_space.seed(1)
    while game is None or game.result is None:
        info, game = env.step(env.action_space.sample())[4], env.unwrapped.game
        assert (info["result"], tuple(info["scores"])) == (game.result, game.scores)
    assert info["scores"].any()


@pytest.mark.parametrize(
    ("game", "name", "policy", "options"),
    [
        ("pong", PONG, follow_ball, {"to": 2, "frameskip": 5}),
        ("nibbles", DUEL, avoid_walls, {"players": 3, "walls": True}),
    ],
)
@pytest.mark.parametrize("keyword", ["opponent", "batch_opponent"])
def test_a_function_plays_as_an_agent_in_its_seat_would(game, name, policy, options, keyword):
    function = policy if keyword == "opponent" else lambda many: [policy(one) for one in many]
    env = gymnasium.make(name, **{keyword: function}, **options)
    env.reset(seed=3)
    parallel = twobit.parallel_env(game, **options)
    seen, _ = parallel.reset(seed=3)
    random = np.random.default_rng(0)
    while parallel.agents:
        if random.random() < 0.02:
            env = cloudpickle.loads(cloudpickle.dumps(env))
        actions = {agent: policy(seen[agent]) for agent in seen} | {"player_0": random.integers(3)}
        seen, *rest = parallel.step(actions)
        expected = tuple(each["player_0"] for each in (seen, *rest))
        assert data_equivalence(env.step(actions["player_0"]), expected, exact=True)
    assert expected[4]["result"] in ("p2", "p3")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(3, "from 0 to 2, not 3"), (None, "opponent's actions"), ([0], "opponent's .* shape")],
)
def test_an_opponents_bad_answer_is_named(answer, cause):
    env = gymnasium.make(PONG, opponent=lambda seen: answer)
    env.reset()
    with pytest.raises(twobit.Error, match=cause):
        env.step(0)


def test_an_episode_is_a_replay(tmp_path):
    env = gymnasium.make(PONG, to=2, frameskip=50)
    env.reset(seed=5)
    rewards = [env.step(1)[1] for _ in range(200)]
    env.unwrapped.save_replay(tmp_path / "episode")
    summary = subprocess.check_output(["twobit", "replay", "--check", tmp_path / "episode"]).split()
    assert summary[1] == b"p2" and int(summary[3]) - int(summary[4]) == sum(rewards)


SEATINGS = [("pong", 2), ("pong", 4), ("nibbles", 2), ("nibbles", 3), ("nibbles", 4)]


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_pettingzoo_accepts_it(game, players):
    parallel_api_test(twobit.parallel_env(game, players), num_cycles=500)
    parallel_seed_test(lambda: twobit.parallel_env(game, players))


@pytest.mark.filterwarnings("ignore:Observation numpy array is all zeros")
def test_it_converts_to_pettingzoos_other_interface():
    api_test(parallel_to_aec(twobit.parallel_env("pong", to=1)), num_cycles=50)


def test_rivals_are_rewarded_for_rounds_and_crashes():
    env = twobit.parallel_env("nibbles", 3, walls=True)
    env.reset(seed=1)
    random, totals, rounds = np.random.default_rng(0), np.zeros(3), 0
    for _ in range(5000):
        if env.agents:
            rewards = env.step({agent: random.integers(4) for agent in env.agents})[1]
            totals += list(rewards.values())
            rounds += sum(snake["alive"] for snake in env.game.state()["snakes"]) < 2
    wins = np.array(env.game.scores)
    assert wins.max() == 3 and totals.tolist() == (wins - (rounds - wins)).tolist()


MAKERS = [
    lambda: gymnasium.make(NIBBLES, observation="field"),
    lambda: gymnasium.make_vec(NIBBLES, 3, observation="field"),
    lambda: twobit.parallel_env("nibbles", observation="field"),
]


@pytest.mark.parametrize("make", MAKERS)
def test_copies_of_a_new_env_play_other_games(make):
    saved = cloudpickle.dumps(make())
    first = [pickle.dumps(pickle.loads(saved).reset()[0]) for _ in range(10)]
    assert len(set(first)) > 5


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.uint32, np.int64, np.uint64])
def test_a_seed_may_be_any_integer(make, kind):
    assert data_equivalence(make().reset(seed=kind(127)), make().reset(seed=127), exact=True)
    game = twobit.Game("nibbles", seed=kind(127))
    assert game.state() == twobit.Game("nibbles", seed=127).state()
    game.restart(kind(5))
    assert game.copy(reseed=kind(1)).state() == twobit.Game("nibbles", seed=5).state()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (NIBBLES, {"opponent": "expert"}, "no seat is left"),
        (PONG, {"opponent": "expert", "p2": "easy"}, "no seat is left"),
        (PONG, {"opponent": "expert", "mode": "ladder"}, "no seat is left"),
        (PONG, {"p2": "human"}, "one agent"),
        (PONG, {"seed": 1}, "in reset"),
        (NIBBLES, {"limit": 20_000}, "max_episode_steps"),
        (NIBBLES, {"limit": 0}, "max_episode_steps"),
        (DUEL, {"level": 2, "size": "9x9"}, "size of its own"),
        (NIBBLES, {"opponent": avoid_walls}, "no seat is left"),
        (PONG, {"opponent": "easy", "batch_opponent": follow_ball}, "not both"),
        (PONG, {"opponent": "human"}, "master or a function, not 'human'"),
        (PONG, {"batch_opponent": "easy"}, "must be a function"),
        (DUEL, {"mode": "endless"}, "mode must be duel"),
        (PONG, {"observation": "planes", "zoom": 2}, "has no zoom"),
        (DUEL, {"zoom": 2}, "has no zoom"),
        (DUEL, {"observation": "planes", "zoom": 0}, "from 1 to 16"),
        (DUEL, {"observation": "field-planes", "window": 5}, "no option"),
        (DUEL, {"observation": "pixels"}, "planes or field-planes"),
    ],
)
def test_a_keyword_that_would_do_nothing_is_refused(name, options, cause):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(twobit.Error, match=cause):
            make(name, **options)


def test_a_limit_truncates_all_agents():
    env = twobit.parallel_env("pong", limit=3)
    env.reset(seed=1)
    ends = [env.step(dict.fromkeys(env.agents, 0))[3]["player_0"] for _ in range(3)]
    assert ends == [False, False, True] and not env.agents


@pytest.mark.parametrize(("name", "mode"), [(NIBBLES, "campaign"), (PONG, "ladder")])
def test_a_levels_number_chooses_the_mode(name, mode):
    assert gymnasium.make(name, level=1).unwrapped.game.state()["mode"] == mode


def test_in_a_duel_a_levels_number_gives_its_field():
    walls = twobit.Game("nibbles", level=4).state()["walls"]
    for game in (
        gymnasium.make(DUEL, level=4).unwrapped.game,
        twobit.parallel_env("nibbles", level=4).game,
    ):
        state = twobit.Game.from_bytes(game.to_bytes()).state()
        assert walls and (state["mode"], state["walls"]) == ("duel", walls)
