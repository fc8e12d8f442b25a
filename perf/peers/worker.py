"""Times one peer, alone in its process: `python -m peers.worker PEER FOLDER`.

FOLDER holds the race so far and the right answers. The worker adds its times to the race.
"""

import importlib
import json
import math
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


def progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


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


def time_workload(name: str, peer: ModuleType, result: Result, answers: list[Array]) -> None:
    for call in peer.candidates(result, make_inputs(result)):
        for output, wanted in zip(as_list(call()), answers, strict=True):
            check(peer.to_numpy(output), wanted)
        ns = 1e9 * best_seconds(call) / result["elements"]
        result["peers"][name] = min(ns, result["peers"].get(name, ns))


def main(name: str, folder: Path) -> None:
    race: Race = json.loads((folder / "race.json").read_text())
    peer = importlib.import_module(f"peers.{PEERS[name]}")
    race["versions"][name] = peer.start(race["threads"])
    for index, result in enumerate(race["results"]):
        progress(f"{index + 1} of {len(race['results'])}: {result['name']} at 2^{result['size']}")
        try:
            time_workload(name, peer, result, list(np.load(folder / f"{index}.npz").values()))
        except Exception as error:  # noqa: BLE001 - each library has its own; the rest race on
            result["failures"][name] = f"{type(error).__name__}: {error}".splitlines()[0]
    progress("")
    (folder / "race.json").write_text(json.dumps(race))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
