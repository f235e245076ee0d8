"""Python's side of the `python` suite: python_calls.py solve|table GAME POSITION CALLS ROUNDS."""

import json
import sys
import timeit
import tracemalloc
import zlib

import grundy


def main() -> None:
    work, game, at = sys.argv[1], grundy.load(sys.argv[2]), json.loads(sys.argv[3])
    calls, rounds = map(int, sys.argv[4:])
    statement = "game.solve(*at)" if work == "solve" else "game.table(to=at, threads=1).grundy.sum()"
    # The collector stays on, as it is in a user's program.
    times = timeit.repeat(statement, "import gc; gc.enable()", number=calls, repeat=rounds, globals=locals())
    figures: dict[str, object] = {"seconds": min(times) / calls}
    if work == "solve":
        answer = game.solve(*at)
        figures |= {"grundy": answer.grundy or 0, "move": answer.move and {"text": answer.move.text}}
    else:
        tracemalloc.start()
        values = game.table(to=at).grundy
        assert values is not None
        figures["peak"] = tracemalloc.get_traced_memory()[1]
        figures["sum"] = int(values.sum())
        figures["values_crc"] = zlib.crc32(values.tobytes())
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
