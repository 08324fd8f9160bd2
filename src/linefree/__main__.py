"""Where the `linefree` command and `python -m linefree` begin."""

import gc
import os
import signal

_INTERRUPTED = 130
_OBJECTS_PER_COLLECTION = 100_000  # at the usual 700, loading and planning spend a fifth in it


def main() -> None:
    """Loading the command takes a moment, in which an interrupt has nothing to clean up."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, frame: os._exit(_INTERRUPTED))
    gc.set_threshold(_OBJECTS_PER_COLLECTION)

    from .verify.cli import main as command

    command.main()


if __name__ == "__main__":
    main()
