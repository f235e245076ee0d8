"""Looks for the period of every three-digit octal game, 0.000 to 0.777, on a Dask cluster.

Each result is added to OUTPUT, as a line of JSON, when it comes. Run the same command again to resume after an
interruption, or with a larger --to to search further in the games that are still open. A game's last line counts.
"""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from dask.distributed import Client, LocalCluster, as_completed

import grundy

CODES = [f"0.{number:03o}" for number in range(8**3)]
LINE_START = b'{"code": '

Result = dict[str, Any]


def search(code: str, to: int, max_memory: str | None) -> Result:
    """Runs on a worker. The engine releases the interpreter's lock, so the worker keeps answering its scheduler."""
    found = grundy.load(f"octal:{code}").period(to=to, threads=1, max_memory=max_memory)
    return {"code": code, **{key: getattr(found, key) for key in ("proved", "preperiod", "period", "computed")}}


def resume(output: Path) -> dict[str, Result]:
    """The results so far. It removes a last line that an interruption cut short, and nothing else."""
    content = output.read_bytes() if output.exists() else b""
    *lines, rest = content.split(b"\n")
    results = {}
    for number, line in enumerate([*lines, rest], 1):
        try:
            if line.strip():
                result = json.loads(line)
                if result["code"] not in CODES or (type(result["proved"]), type(result["computed"])) != (bool, int):
                    raise ValueError
                results[result["code"]] = result
        except (ValueError, TypeError, KeyError):
            if number <= len(lines) or not LINE_START.startswith(rest[: len(LINE_START)]):
                raise ValueError(f"{output}, line {number}, is not a result of this survey") from None
            with output.open("ab") as file:
                file.truncate(len(content) - len(rest))
            return results
    if rest:
        with output.open("ab") as file:
            file.write(b"\n")
    return results


def survey(client: Client, codes: list[str], output: Path, to: int, max_memory: str | None) -> list[Result]:
    """Appends each game's result to `output`. If a worker dies, Dask runs its games again on another."""
    futures = dict(zip(client.map(search, codes, to=to, max_memory=max_memory, pure=False), codes))
    results = []
    with output.open("a", encoding="utf-8") as file:
        for future in as_completed(futures):
            try:
                results.append(future.result())
            except Exception as error:
                print(f"{futures[future]} failed: {error}", file=sys.stderr)
            else:
                print(json.dumps(results[-1]), file=file, flush=True)
            # The cluster would otherwise compute it again if the worker that holds it dies.
            future.release()
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, metavar="OUTPUT")
    parser.add_argument("--to", type=int, default=20_000, help="the last heap to compute (default: %(default)s)")
    parser.add_argument("--max-memory", metavar="SIZE", help="for each game, as in 2G")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a running cluster (default: start a local one)")
    parser.add_argument("--workers", type=int, help="the processes of the local cluster (default: one a processor)")
    args = parser.parse_args()
    try:
        # Bad limits are refused here, and not 512 times on the cluster.
        search("0.0", args.to, args.max_memory)
        results = resume(args.output)
        args.output.touch()
    except (grundy.Error, ValueError, OSError) as error:
        parser.error(str(error))

    settled = {code for code, result in results.items() if result["proved"] or result["computed"] > args.to}
    codes = [code for code in CODES if code not in settled]
    print(f"{len(settled)} games are done, and {len(codes)} to do", file=sys.stderr)
    new = []
    if codes:
        with ExitStack() as stack:
            local = {"n_workers": args.workers, "threads_per_worker": 1, "dashboard_address": None}
            cluster = args.scheduler or stack.enter_context(LocalCluster(**local))
            new = survey(stack.enter_context(Client(cluster)), codes, args.output, args.to, args.max_memory)
    results.update((result["code"], result) for result in new)
    print(f"{sum(result['proved'] for result in results.values())} of {len(CODES)} games have a proved period")
    return 0 if len(new) == len(codes) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        print("interrupted; the same command resumes", file=sys.stderr)
        sys.exit(130)
