import commands
import releases
from compare import assert_kept


def test_command(program, command, released):
    assert_kept(released, commands.observe(program, command))


def test_every_command_is_recorded():
    assert set(releases.cases("commands")) <= {case for _, case, _ in releases.recorded("commands")}


def test_a_port_in_use_is_refused(program, port):
    refusal = ["error: cannot listen on port 0", "hint: choose another with --port; --port 0 picks a free one", ""]
    outcome = commands.observe(program, f"grundy serve --port {port}  ## except {port}: .*")
    assert outcome == {"exit": 2, "stdout": [], "stderr": refusal, "files": []}
