"""The four ways of installing, each run away from the checkout. None needs the network."""

import os
import shutil
import subprocess
import sys
import tomllib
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
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns("build", ".git", "tests", "*.so"))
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


def test_an_editable_install_follows_the_source(checkout, tmp_path):
    source = shutil.copytree(checkout, tmp_path / "my checkout")
    pip("install", "-e", ".", f"--prefix={tmp_path}", folder=source)
    assert run("git", "status", "--porcelain", folder=source) == ""
    with open(source / "python" / "twobit" / "__init__.py", "a") as module:
        module.write("EDITED = Game('pong').seats\n")
    (site,) = {path.parent for path in tmp_path.glob("**/*twobit*.pth")}
    program = f"import site; site.addsitedir('{site}'); import twobit; print(twobit.EDITED)"
    assert run(sys.executable, "-c", program, folder=tmp_path) == "2\n"


def test_the_oldest_pins_are_the_lowest_versions_that_we_declare():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = (ROOT / "tools" / "python-oldest.txt").read_text()
    for requirement in project["project"]["dependencies"] + project["build-system"]["requires"]:
        assert f"\n{requirement.replace('>=', '==')}.0" in pins
