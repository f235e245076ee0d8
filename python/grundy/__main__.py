"""The `grundy` command, and `python -m grundy`."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would only note a Ctrl-C, to be acted on after the command's end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["grundy", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
