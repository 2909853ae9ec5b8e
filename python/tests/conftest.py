import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in an empty folder, and none in the user's cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def command():
    """Runs the wbw command, and gives what it prints."""
    program = os.environ.get("WBW", ROOT / "target/debug/wbw")

    def run(line):
        done = subprocess.run([program, *line.split()], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def frames():
    return lambda replay: json.loads(replay.log)["frames"]
