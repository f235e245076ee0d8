"""Prints the input at the judge's limits that a known solution makes from a seed: `big_input.py FILE SEED`."""

import random
import runpy
import sys

sys.stdout.write(runpy.run_path(sys.argv[1])["big_input"](random.Random(int(sys.argv[2]))))
