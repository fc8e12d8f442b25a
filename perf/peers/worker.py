"""Times one peer, alone in its process: `python -m peers.worker PEER FOLDER`.

FOLDER holds the race and the right answers. The worker first tells the peer's version. Then, for
each line of its input, it times the workload of that index, and tells the time or what went wrong.
"""

import importlib
import json
import math
import os
import sys
import time
from pathlib import Path
from types import ModuleType

import numpy as np

from .arrays import Array, Call, as_list, check, make_inputs
from .results import PEERS, Race, Result

# As in the harness.
ROUNDS = 16
SECONDS = 0.15
SAMPLE_SECONDS = 50e-6


def best_seconds(call: Call) -> float:
    best, batch, rounds = math.inf, 1, 0
    end = time.perf_counter() + SECONDS
    while rounds < ROUNDS or time.perf_counter() < end:
        start = time.perf_counter()
        for _ in range(batch):
            call()
        best = min(best, (time.perf_counter() - start) / batch)
        batch = 1 + int(SAMPLE_SECONDS / best)
        rounds += 1
    return best


def best_ns(peer: ModuleType, result: Result, answers: list[Array]) -> float | None:
    """None if the peer cannot express the workload."""
    times = []
    for call in peer.candidates(result, make_inputs(result)):
        for output, wanted in zip(as_list(call()), answers, strict=True):
            check(peer.to_numpy(output), wanted)
        times.append(1e9 * best_seconds(call) / result["elements"])
    return min(times, default=None)


def main(name: str, folder: Path) -> None:
    # The libraries, and the compilers that they start, print to the standard output too.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    race: Race = json.loads((folder / "race.json").read_text())
    peer = importlib.import_module(f"peers.{PEERS[name]}")
    print(json.dumps(peer.start(race["threads"])), file=replies)
    for index in map(int, sys.stdin):
        reply: float | str | None
        try:
            answers = list(np.load(folder / f"{index}.npz").values())
            reply = best_ns(peer, race["results"][index], answers)
        except Exception as error:  # noqa: BLE001 - each library has its own; the rest race on
            reply = f"{type(error).__name__}: {error}".splitlines()[0]
        print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
