import releases
import routes
from compare import assert_kept, parse

SPIN = '{"rules": @spin.py, "at": [1]}'


def test_route(port, route, released):
    assert_kept(released, routes.observe(port, route))


def test_every_route_is_recorded():
    assert set(releases.cases("routes")) <= {case for _, case, _ in releases.recorded("routes")}


def test_long_work_reports_progress_and_ends_at_the_time_limit(program):
    with routes.serving(program, ["--max-time", "1"]) as port:
        response, text = routes.exchange(port, f"POST /api/solve <Accept: application/x-ndjson> {SPIN}")
    *reports, last = map(parse, text.splitlines())
    assert (response.status, last["error"]["kind"]) == (200, "limit")
    assert reports
    for report in reports:
        assert report["progress"] is None or report["progress"].keys() >= {"label", "done", "total"}


def test_the_time_limit_is_status_422(program):
    with routes.serving(program, ["--max-time", "0.05"]) as port:
        outcome = routes.observe(port, f"POST /api/solve {SPIN}")
    assert_kept({"status": 422, "body": {"error": {"kind": "limit"}}}, outcome)


def test_a_request_has_30_seconds_by_default(program):
    with routes.serving(program, []) as port:
        assert_kept({"body": {"running": 0, "max_time": 30.0}}, routes.observe(port, "GET /api/status"))
