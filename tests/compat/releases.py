"""Where the cases, their files and the recordings are kept."""

import json
from pathlib import Path

from compare import parse

HERE = Path(__file__).parent
FILES = HERE / "files"
RELEASES = HERE / "releases"
# It only ends a case that hangs.
PATIENCE = 120


def cases(kind):
    lines = (HERE / "cases" / f"{kind}.txt").read_text(encoding="utf-8").split("\n")
    return [line for line in lines if line and not line.startswith("#")]


def recorded(kind):
    """Each release's name, case and outcome. A record holds its case, so it outlives changes to the list of cases."""
    for path in sorted(RELEASES.glob(f"*/{kind}.jsonl")):
        for line in path.read_bytes().splitlines():
            outcome = parse(line)
            yield path.parent.name, outcome.pop("case"), outcome


def write(release, kind, outcomes):
    records = ({"case": case, **outcome} for case, outcome in outcomes.items())
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)
    (RELEASES / release).mkdir(parents=True, exist_ok=True)
    (RELEASES / release / f"{kind}.jsonl").write_text("".join(lines), encoding="utf-8")
