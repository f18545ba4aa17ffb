"""The random user at length: `python -m tests.benchmarks.soak [ACTIONS] [SEED]`."""

import faulthandler
import sys
import tempfile
import time
import warnings

import psutil

from tests.benchmarks.windows import started_window
from tests.random_user import RandomUser

ROUND = 1000


def main(actions=50_000, seed=0):
    faulthandler.enable()
    warnings.simplefilter("error", RuntimeWarning)
    with started_window() as window, tempfile.TemporaryDirectory() as folder:
        user, start, reported = RandomUser(window, folder, seed), time.monotonic(), 0
        for done in range(ROUND, actions + 1, ROUND):
            faulthandler.dump_traceback_later(600, exit=True)
            user.run(ROUND)
            for fault in user.faults[reported:]:
                print(f"FAULT {fault}\n")
            reported, megabytes = len(user.faults), psutil.Process().memory_info().rss / 1e6
            print(
                f"{done:>7,} actions {time.monotonic() - start:6.0f} s {megabytes:6.0f} MB {reported} faults",
                flush=True,
            )
    return bool(user.faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
