"""The program that `aside` runs. It reads pickled calls, writes their results, and ends when its input does."""

import os
import pickle
import signal
import struct
import sys

from disco_bus.model.errors import BusError

LENGTH = struct.Struct("!Q")
NICENESS = 10
ORPHAN_SECONDS = 60


def main() -> None:
    os.nice(NICENESS)
    calls, results = sys.stdin.buffer, sys.stdout.buffer
    while header := calls.read(LENGTH.size):
        work, args = pickle.loads(calls.read(*LENGTH.unpack(header)))
        signal.alarm(ORPHAN_SECONDS)  # A watcher that was killed cannot end the work.
        try:
            answer = pickle.dumps((work(*args), None))
        except BusError as error:
            answer = pickle.dumps((None, error))
        signal.alarm(0)
        results.write(LENGTH.pack(len(answer)) + answer)
        results.flush()


if __name__ == "__main__":
    main()
