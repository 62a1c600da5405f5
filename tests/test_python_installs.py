"""The Python package as users install it, outside the checkout, with its example and its recipe.

The installs from git take the last commit.
"""

import os
import re
import subprocess
import sys

import pytest
from support.programs import BIN, ROOT
from support.training import manual_blocks

pytestmark = pytest.mark.release

URL = ROOT.as_uri()
# Compiled dependencies are kept from one run to the next.
ENV = os.environ | {"CARGO_TARGET_DIR": str(BIN.parent / "python-installs")}


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def fresh_python(folder, *packages):
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    python = folder / "venv/bin/python"
    run(python, "-m", "pip", "install", *packages, folder=folder)
    return python


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT / "python", folder=folder)
    [built] = folder.glob("*.whl")
    return built


def test_the_wheel_is_for_every_python_and_runs_the_manual(wheel, tmp_path):
    assert "-cp310-abi3-" in wheel.name
    python = fresh_python(tmp_path, wheel, "mypy")
    for block in manual_blocks("python"):
        run(python, "-c", block, folder=tmp_path)
    assert (tmp_path / "race.replay").stat().st_size > 0
    typed = "import ledgehop; reveal_type(ledgehop.parallel_env().render())"
    assert "ndarray" in run(python, "-m", "mypy", "-c", typed, folder=tmp_path)
    [library] = tmp_path.glob("venv/**/ledgehop/_native*.so")
    assert not re.search("zmq|X11|GL|stdc", run("ldd", library, folder=tmp_path))


def test_the_example_trains_an_agent_that_finishes_where_a_random_one_does_not(wheel, tmp_path):
    example = ROOT / "examples/train_ppo.py"
    assert len(example.read_text().splitlines()) < 60
    printed = run(fresh_python(tmp_path, f"{wheel}[sb3]"), example, folder=tmp_path)
    finishes = dict(re.findall(r"The (\w+) agent finished (\d+) of 20", printed))
    assert int(finishes["random"]) == 0 and int(finishes["trained"]) >= 15


def test_it_installs_from_git_and_the_recipe_adds_a_new_game(tmp_path):
    python = fresh_python(tmp_path, f"git+{URL}#subdirectory=python")
    run(BIN / "cargo-ledgehop", "ledgehop", "new", "moon-hop", folder=tmp_path)
    training = tmp_path / "moon-hop/training"
    training.mkdir()
    files = zip(
        ["Cargo.toml", "pyproject.toml", "lib.rs"],
        manual_blocks("toml") + manual_blocks("rust"),
        strict=True,
    )
    for name, text in files:
        (training / name).write_text(text.replace('"URL"', f'"{URL}"'))
    run(python, "-m", "pip", "install", training, folder=tmp_path)
    script = """
import gems, gymnasium, ledgehop
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test
check_env(gymnasium.make("Gems/Collect-v0").unwrapped)
parallel_api_test(ledgehop.parallel_env("Gems/Collect-v0", players=2))
envs = gymnasium.make_vec("Gems/Collect-v0", num_envs=16, frame_skip=10)
envs.reset(seed=0)
envs.action_space.seed(0)
state = envs.save_state(0)
assert sum(envs.step(envs.action_space.sample())[1].sum() for _ in range(200)) > 0
envs.restore_state(1, state)
"""
    run(python, "-W", "error", "-c", script, folder=tmp_path)
