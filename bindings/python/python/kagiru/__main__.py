"""The `kagiru` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's own handler would wait until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["kagiru", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
