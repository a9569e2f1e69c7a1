"""The three ways of installing, each run away from the checkout. None needs the network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
QUICKLY = {"CFLAGS": "-O0", "MAKEFLAGS": "", "PYTHONPATH": ""}


def run(*command, folder, **variables):
    environment = os.environ | QUICKLY | variables
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def pip(*arguments, folder):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", *arguments, *offline, folder=folder)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a checkout") / "twobit"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns("build", ".git", "tests"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in ("init -q", "add .", "commit -qm all"):
        run(*git, *words.split(), folder=folder)
    return folder


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_it_installs_and_plays(way, checkout, tmp_path):
    source = {"folder": ".", "git": f"git+{checkout.as_uri()}"}.get(way)
    if way == "wheel":
        pip("wheel", ".", f"--wheel-dir={tmp_path}", folder=checkout)
        (source,) = tmp_path.glob("twobit-*-py3-none-*_*.whl")
    pip("install", source, f"--target={tmp_path}/site", folder=checkout)
    assert run("git", "status", "--porcelain", "--ignored", folder=checkout) == ""
    program = "import gymnasium; print(gymnasium.make('twobit:twobit/Pong-v0').reset()[0].shape)"
    output = run(sys.executable, "-c", program, folder=tmp_path, PYTHONPATH=f"{tmp_path}/site")
    assert output == "(8,)\n"
    assert (tmp_path / "site" / "twobit" / "py.typed").exists()
