import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def program():
    """The `grundy` command that the wheel installs."""
    return Path(sys.executable).with_name("grundy")


@pytest.fixture(scope="session")
def command(program):
    return lambda *words: subprocess.run([program, *map(str, words)], capture_output=True, text=True)


@pytest.fixture(scope="session")
def command_json(command):
    return lambda *words: [json.loads(line) for line in command(words[0], "--json", *words[1:]).stdout.splitlines()]


@pytest.fixture(scope="session")
def python():
    """What a new interpreter prints for this code."""

    def run(code):
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
