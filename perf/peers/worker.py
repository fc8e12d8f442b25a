"""Times one peer, alone in its process: `python -m peers.worker PEER FOLDER`.

FOLDER holds the race and the right answers. The worker first tells the peer's version. Then it
takes a Turn from each line of its input, and tells the time or what went wrong.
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
from .results import PEERS, Race, Result, Turn

SAMPLE_SECONDS = 50e-6  # as in the harness
HOPELESS = 2  # times the time to beat
STEADY_SECONDS = 0.1  # a call this long averages out the noise by itself


def best_seconds(call: Call, turn: Turn, to_beat: float) -> float:
    best, batch, rounds = math.inf, 1, 0
    end = time.perf_counter() + turn["seconds"]
    wanted = turn["rounds"]
    while rounds < wanted or time.perf_counter() < end:
        start = time.perf_counter()
        for _ in range(batch):
            call()
        best = min(best, (time.perf_counter() - start) / batch)
        batch = 1 + int(SAMPLE_SECONDS / best)
        rounds += 1
        few_will_do = best > min(HOPELESS * to_beat, STEADY_SECONDS)
        wanted = min(2, wanted) if few_will_do else turn["rounds"]
    return best


def best_ns(peer: ModuleType, result: Result, answers: list[Array], turn: Turn) -> float | None:
    """None if the peer cannot express the workload."""
    ns_each = 1e9 / result["elements"]
    times: list[float] = []
    for call in peer.candidates(result, make_inputs(result)):
        for output, wanted in zip(as_list(call()), answers, strict=True):
            check(peer.to_numpy(output), wanted, result["quantizes"])
        times.append(ns_each * best_seconds(call, turn, min([turn["to_beat"], *times]) / ns_each))
    return min(times, default=None)


def main(name: str, folder: Path) -> None:
    # The libraries, and the compilers that they start, print to the standard output too.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    race: Race = json.loads((folder / "race.json").read_text())
    peer = importlib.import_module(f"peers.{PEERS[name]}")
    print(json.dumps(peer.start(race["threads"])), file=replies)
    for turn in map(json.loads, sys.stdin):
        reply: float | str | None
        try:
            answers = list(np.load(folder / "answers.npz").values())
            reply = best_ns(peer, race["results"][turn["index"]], answers, turn)
        except Exception as error:  # noqa: BLE001 - each library has its own; the rest race on
            reply = f"{type(error).__name__}: {error}".splitlines()[0]
        print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
