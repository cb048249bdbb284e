"""Install the package away from the checkout, as a user would, and run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from elman import data, scorecard

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")  # `uv run` sets it


def call(*command, **options):
    return subprocess.check_output(command, encoding="utf-8", **options)


def from_wheel(folder):
    call(UV, "build", "--wheel", "--out-dir", folder, ROOT)
    # The oldest releases have no wheels for the newest Pythons.
    oldest = ["--resolution=lowest-direct", "--only-binary=:all:"]
    return [*oldest, "-r", ROOT / "pyproject.toml", *folder.glob("*.whl")]


def from_git(folder):
    return [f"git+{ROOT.as_uri()}"]


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_commands_run_from_a_read_only_install(source, tmp_path):
    venv = tmp_path / "venv"
    call(UV, "venv", "--python", sys.executable, venv)
    call(UV, "pip", "install", "--python", venv, *source(tmp_path), cwd=tmp_path)
    [package] = venv.glob("lib/*/site-packages/elman")
    # Root ignores permissions, but nobody can make a folder where a file is.
    (package / "__pycache__").touch()
    package.chmod(0o555)
    nowhere = {"HOME": os.devnull, "MPLCONFIGDIR": str(tmp_path)}
    where = {"cwd": tmp_path, "env": nowhere}

    elman = venv / "bin" / "elman"
    printed = call(elman, "replicate", "letters", "--seeds=2", "--json", **where)
    here = scorecard.summarise(scorecard.run("letters", range(2), n_jobs=1))
    medians = [row["median"] for row in json.loads(printed)["claims"]]
    assert medians == pytest.approx(list(here["median"]), rel=1e-6)

    (tmp_path / "page.txt").write_text(data.alice()[:5000], encoding="utf-8")
    call(elman, "cluster", "page.txt", "-o", "out", **where)
    assert "alice" in (tmp_path / "out" / "tree.nwk").read_text(encoding="utf-8")
