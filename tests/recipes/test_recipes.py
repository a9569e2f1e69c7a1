"""The recipes of docs/python.md as they stand there, and the adapter for Stable-Baselines3."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor

import twobit
from twobit.sb3 import make_vec_env

MANUAL = (Path(__file__).parent.parent.parent / "docs" / "python.md").read_text()
PONG, NIBBLES, DUEL = "twobit/Pong-v0", "twobit/Nibbles-v1", "twobit/NibblesDuel-v0"


def run_section(title):
    section = MANUAL.split(f"\n## {title}\n")[1].split("\n## ")[0]
    names = {}
    for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
        exec(code, names)
    return names


def test_the_recipes_for_stable_baselines3_learn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snake = run_section("Stable-Baselines3")["snake"]
    assert np.mean([episode["r"] for episode in snake.ep_info_buffer]) > -0.3  # by chance, -0.8
    for name in ("pong", "pong-2"):
        lead, _ = evaluate_policy(PPO.load(name), make_vec_env(PONG, 20, seed=9, frameskip=6), 20)
        assert lead > 3

    # In the program's right-hand seat, it plays the very game that it plays here.
    model, envs = PPO.load("pong"), make_vec_env(PONG, 1, seed=5, frameskip=6, p1="normal")
    step = envs.reset(), None, [False]
    while not step[2][0]:
        step = envs.step(model.predict(step[0], deterministic=True)[0])
    program = (
        "import twobit; from stable_baselines3 import PPO; model = PPO.load('pong');"
        "twobit.take_seat(lambda seen: model.predict(seen, deterministic=True)[0], frameskip=6)"
    )
    bot = f"--p2=exec:{shlex.join([sys.executable, '-c', program])}"
    command = ["twobit", "simulate", "pong", "--games=1", "--seed=5", "--p1=normal", bot]
    table = subprocess.check_output([*command, "--move-time=300000"], text=True)
    row = table.splitlines()[1].split(",")
    assert [row[1], *map(int, row[3:5])] == ["p2", *step[3][0]["scores"]]


def test_the_recipe_for_supersuit_runs():
    names = run_section("SuperSuit")
    model, envs = names["model"], names["envs"]
    assert model.num_timesteps >= 50_000
    seen = envs.reset()
    while not (step := envs.step(model.predict(seen)[0]))[2].any():
        seen = step[0]
    info = step[3][np.argmax(step[2])]
    assert info["result"] == "draw" or info["scores"].max() == 3


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PONG, {"to": 1, "frameskip": 16, "max_episode_steps": 14}),
        (DUEL, {"walls": True, "size": "9x9", "observation": "planes", "max_episode_steps": 20}),
    ],
)
def test_the_adapter_gives_what_their_own_vector_does(name, options):
    ours = make_vec_env(name, 5, seed=3, **options)
    theirs = VecMonitor(DummyVecEnv([lambda: gymnasium.make(name, **options)] * 5))
    theirs.seed(3)
    assert np.array_equal(ours.reset(), theirs.reset())
    random, cuts = np.random.default_rng(0), set()
    for _ in range(200):
        actions = random.integers(3, size=5)
        steps = ours.step(actions), theirs.step(actions)
        for info in (info for step in steps for info in step[3] if "episode" in info):
            info["episode"]["t"] = 0
            cuts.add(info["TimeLimit.truncated"])
        assert data_equivalence(*steps, exact=True)
    assert cuts == {False, True}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PONG, {"observation": "planes"}),
        (NIBBLES, {"observation": "planes", "window": 3}),
        (NIBBLES, {"observation": "field-planes", "size": "6x6"}),
        (DUEL, {"observation": "field-planes"}),
    ],
)
def test_cnn_policy_takes_planes_as_they_are(name, options):
    check_env(gymnasium.make(name, **options))
    PPO("CnnPolicy", gymnasium.make(name, **options), n_steps=8, batch_size=8, n_epochs=1).learn(8)
    envs = VecFrameStack(make_vec_env(name, 2, **options), 2)
    model = DQN("CnnPolicy", envs, buffer_size=50, learning_starts=8, batch_size=4).learn(24)
    assert model.predict(envs.reset())[0].shape == (2,)


def test_cnn_policy_overlooks_no_cell():
    env = gymnasium.make(DUEL, observation="field-planes")
    network = PPO("CnnPolicy", env, n_steps=2, batch_size=2, seed=0).policy.features_extractor
    picture = torch.rand(1, *env.observation_space.shape, requires_grad=True)
    network(picture).sum().backward()
    assert picture.grad[0].abs().sum(0).min() > 0


def test_the_adapter_renders_and_names_what_it_cannot_do():
    envs = make_vec_env(PONG, 4, render_mode="rgb_array")
    envs.reset()
    assert envs.render().shape == (2 * 288, 2 * 320, 3)
    with pytest.raises(twobit.Error, match="one by one"):
        envs.set_attr("render_mode", None, indices=0)
    with pytest.raises(twobit.Error, match="needs copies"):
        make_vec_env(PONG, 2, copy=False)
