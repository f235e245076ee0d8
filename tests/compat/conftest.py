import os
import sys
from pathlib import Path

import pytest

import releases
import routes


@pytest.fixture(scope="session")
def program():
    """GRUNDY_PROGRAM, or else the `grundy` command that the wheel installs."""
    path = Path(os.environ.get("GRUNDY_PROGRAM") or Path(sys.executable).with_name("grundy")).absolute()
    assert path.is_file(), f"there is no program {path}"
    return path


@pytest.fixture(scope="module")
def port(program):
    with routes.serving(program) as port:
        yield port


def pytest_generate_tests(metafunc):
    """A test that takes `command` or `route` runs for each recorded case, with what was `released`."""
    for name in {"command", "route"}.intersection(metafunc.fixturenames):
        records = releases.recorded(f"{name}s")
        cases = [pytest.param(case, outcome, id=f"{release} {case}") for release, case, outcome in records]
        assert cases, f"no {name} is recorded"
        metafunc.parametrize((name, "released"), cases)
