"""Records what a released `grundy` does with every case. No test calls it."""

import argparse
import subprocess
from pathlib import Path

import commands
import releases
import routes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the program, built from the release's commit")
    parser.add_argument("--again", action="store_true", help="replace the recording of that version")
    arguments = parser.parse_args()
    program = arguments.program.absolute()
    release = subprocess.check_output([program, "--version"], text=True).split()[-1]
    if (releases.RELEASES / release).exists() and not arguments.again:
        parser.error(f"{release} is recorded already; give --again only if this program is that release")

    outcomes = {case: commands.observe(program, case) for case in releases.cases("commands")}
    with routes.serving(program) as port:
        answers = {case: routes.observe(port, case) for case in releases.cases("routes")}
    releases.write(release, "commands", outcomes)
    releases.write(release, "routes", answers)
    print(f"Recorded {len(outcomes)} commands and {len(answers)} requests of {release}.")


if __name__ == "__main__":
    main()
