"""The Dask example, on a local cluster of two worker processes."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from dask.distributed import Client, LocalCluster

import grundy

TO = 600


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(processes=True, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def survey(root, client, tmp_path):
    """Starts the example, which writes to the file `periods`."""
    script, started = root / "python/examples/octal_survey.py", []

    def start(to=TO):
        words = [sys.executable, script, tmp_path / "periods", f"--to={to}", f"--scheduler={client.scheduler.address}"]
        started.append(subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def lines(output):
    return output.read_text().splitlines() if output.exists() else []


def wait_for_some(output, process):
    while len(lines(output)) < 10:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)


def assert_complete(output):
    results = [json.loads(line) for line in lines(output)]
    assert sorted(result["code"] for result in results) == [f"0.{number:03o}" for number in range(512)]
    for result in results:
        found = grundy.load(f"octal:{result.pop('code')}").period(TO)
        assert result == {key: getattr(found, key) for key in ("proved", "preperiod", "period", "computed")}
    assert '{"code": "0.770", "proved": true, "preperiod": 71, "period": 12,' in output.read_text()


def test_a_worker_is_killed_midway(survey, client, tmp_path):
    output, victim = tmp_path / "periods", min(client.run(os.getpid).values())
    process = survey()
    wait_for_some(output, process)
    os.kill(victim, signal.SIGKILL)
    assert len(lines(output)) < 512
    messages = process.communicate(timeout=300)[1]
    assert process.returncode == 0, messages
    assert_complete(output)


def test_it_resumes_after_being_killed_in_a_line(survey, tmp_path):
    output, process = tmp_path / "periods", survey()
    wait_for_some(output, process)
    process.kill()
    process.wait()
    kept = lines(output)[:-1]
    output.write_bytes(output.read_bytes()[:-20])
    assert f"{len(kept)} games are done" in survey().communicate(timeout=300)[1]
    assert lines(output)[: len(kept)] == kept
    assert_complete(output)

    still_open = output.read_text().count('"proved": false')
    assert "and 0 to do" in survey().communicate(timeout=300)[1]
    assert f"and {still_open} to do" in survey(to=2 * TO).communicate(timeout=300)[1]


def test_another_file_is_left_alone(survey, tmp_path):
    (tmp_path / "periods").write_text("my notes")
    assert "line 1, is not a result" in survey().communicate(timeout=300)[1]
    assert (tmp_path / "periods").read_text() == "my notes"


def test_games_answers_and_errors_travel(client):
    most = 3

    @grundy.game
    def take(n):
        return range(max(n - most, 0), n)

    assert client.gather(client.map(take.solve, range(9))) == [take.solve(n) for n in range(9)]
    assert client.submit(take.table, 50).result() == take.table(50)
    with pytest.raises(grundy.InputError, match="test_survey.py, line"):
        client.submit(take.solve, "text").result()
