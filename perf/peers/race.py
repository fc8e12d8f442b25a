"""perf/run --peers: runs the harness, then races it against the peers, and reports."""

import argparse
import json
import math
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from . import chart, report
from .arrays import HALVES, as_list, make_inputs, sample
from .relay import Runner
from .results import C_PEERS, PEERS, Race, Result, Turn
from .with_numpy import from_text

WRONG_RESULT = 1  # the harness's exit status
SMALLEST = 18  # below this size, a peer's time is mostly Python's
BOUND = {"OMP_PROC_BIND": "true"}  # or else two threads can share one CPU for a whole run


def describe_machine() -> str:
    lines = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    facts = {key.strip(): value.strip() for key, _, value in (
        line.partition(":") for line in lines.splitlines()
    )}  # fmt: skip
    keys = ["CPU family", "Model", "CPU(s)", "L2 cache", "L2", "L3 cache", "L3"]
    details = ", ".join(f"{key} {facts[key]}" for key in keys if key in facts)
    return f"{facts.get('Model name', platform.machine())} ({details})"


def write_answers(result: Result, path: Path) -> None:
    """Samples of the workload's text, as NumPy evaluates it with 16-bit floats widened."""
    inputs = [x.astype(np.float32) if x.dtype in HALVES else x for x in make_inputs(result)]
    try:
        with np.errstate(all="ignore"):
            outputs = as_list(from_text(result)(*inputs))
    except Exception as error:
        raise SystemExit(f"perf: NumPy cannot evaluate {result['name']}: {error}") from error
    np.savez(path, *map(sample, outputs))


def environment(peer: str, threads: int, cache: Path) -> dict[str, str]:
    settings = {
        "OMP_NUM_THREADS": str(threads),
        "OPENBLAS_NUM_THREADS": str(threads),
        "NUMEXPR_MAX_THREADS": str(threads),
        # A peer that allocates its outputs gets huge pages that are already faulted in.
        "MALLOC_MMAP_MAX_": "0",
        "MALLOC_TRIM_THRESHOLD_": str(1 << 36),
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
        "JAX_PLATFORMS": "cpu",
    }
    if peer not in ("numexpr", "XLA"):  # whose own threads would inherit the first one's CPU
        settings |= BOUND
    if peer == "torch.compile":
        settings["TORCHINDUCTOR_CACHE_DIR"] = os.getenv("TORCHINDUCTOR_CACHE_DIR", str(cache))
        settings["TORCHINDUCTOR_COMPILE_THREADS"] = "1"  # no pool of compilers beside the timing
        # Without this, conda-forge's build silently emits scalar code.
        if (sleef := Path(sys.prefix, "lib", "libsleef.so")).exists():
            settings["LD_PRELOAD"] = str(sleef)
    return os.environ | settings


def peer_list(text: str) -> list[str]:
    known = {name.lower(): name for name in C_PEERS | PEERS}
    try:
        return [known[name] for name in text.lower().split(",")]
    except KeyError as error:
        raise argparse.ArgumentTypeError(f"{error} is none of {', '.join(known)}") from error


def run_harness(command: list[str], path: Path) -> Race:
    """What it saves as JSON, which leaves out a wrong result. It says itself what went wrong."""
    command = [*command, "--json", str(path)]
    status = subprocess.call(command, env=os.environ | BOUND, stdout=subprocess.DEVNULL)
    if status not in (0, WRONG_RESULT):
        raise SystemExit(status)
    if not path.exists():
        raise SystemExit("perf: no workload was timed, so the peers have nothing to race")
    race: Race = json.loads(path.read_text())
    for result in race["results"]:
        result["peers"], result["failures"] = {}, {}
    return race


def time_peers(race: Race, index: int, runners: list[Runner], folder: Path) -> None:
    result = race["results"][index]
    write_answers(result, folder / "answers.npz")
    for runner in runners:
        to_beat = min(result["peers"].values(), default=math.inf)
        turn = Turn(index=index, rounds=race["rounds"], seconds=race["seconds"], to_beat=to_beat)
        runner.take_turn(turn, result)


def run_race(
    harness: list[str], peers: list[str], smallest: int, build: Path, folder: Path
) -> Race:
    """All take turns on each workload, since a shared machine's bandwidth changes by the minute."""
    race = run_harness([*harness, "--list"], folder / "race.json")
    race["machine"], race["versions"] = describe_machine(), {}
    results = race["results"]
    with ExitStack() as stack:
        runners = []
        for peer in peers:
            settings = environment(peer, race["threads"], build.resolve() / "inductor")
            runners.append(stack.enter_context(closing(Runner(peer, folder, settings))))
            race["versions"][peer] = runners[-1].version
        for index, result in enumerate(results):
            subject = f"{result['name']} at 2^{result['size']}"
            print(f"== {index + 1} of {len(results)}: {subject}", file=sys.stderr)
            one = run_harness([*harness, "--place", str(index + 1)], folder / "turn.json")
            if not one["results"]:
                result["failures"]["zipmap"] = "refused, or differs from the plain loop"
                continue
            results[index] = one["results"][0]
            if runners and result["size"] >= smallest:
                time_peers(race, index, runners, folder)
    return race


def main() -> None:
    parser = argparse.ArgumentParser("perf/run --peers", allow_abbrev=False)
    parser.add_argument("--folder", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("-o", "--only", type=peer_list, default=list(C_PEERS | PEERS))
    parser.add_argument("-s", "--sizes")
    parser.add_argument("-j", "--json", type=Path)
    options, arguments = parser.parse_known_args()
    saved = options.json or options.folder / "peers.json"
    if not saved.parent.is_dir():
        parser.error(f"there is no folder {saved.parent}")
    arguments += ["--sizes", options.sizes] if options.sizes else []
    c_peers = ",".join(peer for peer in C_PEERS if peer in options.only) or "none"
    harness = [str(options.folder / "zipmap_perf"), "--only", c_peers, *arguments]
    # Those that are usually fastest go first, so that the others can give up early.
    peers = [peer for peer in reversed(PEERS) if peer in options.only]

    with tempfile.TemporaryDirectory() as name:
        smallest = 0 if options.sizes else SMALLEST
        race = run_race(harness, peers, smallest, options.folder, Path(name))
    race["command"] = shlex.join(["perf/run", "--peers", *arguments])
    saved.write_text(json.dumps(race, indent=1))
    print(f"\n{report.details(race)}\n\n{report.summary(race)}")
    chart.draw(race, saved.with_suffix(".png"))
    print(f"\nWrote {saved} and {saved.with_suffix('.png')}")
    if any("zipmap" in result["failures"] for result in race["results"]):
        raise SystemExit(WRONG_RESULT)


if __name__ == "__main__":
    main()
