"""perf/run --peers: runs the harness, then races it against the peers, and reports."""

import argparse
import json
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
from .arrays import as_list, is_float, make_inputs, sample
from .relay import Runner
from .results import PEERS, Race, Result
from .with_numpy import from_text

PASSES = 2  # a whole process can be unlucky
BOUND = {"OMP_PROC_BIND": "true"}  # or else two threads can share one CPU for a whole run


def describe_machine() -> str:
    lines = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    facts = {key.strip(): value.strip() for key, _, value in (
        line.partition(":") for line in lines.splitlines()
    )}  # fmt: skip
    keys = ["CPU family", "Model", "CPU(s)", "L2 cache", "L2", "L3 cache", "L3"]
    details = ", ".join(f"{key} {facts[key]}" for key in keys if key in facts)
    return f"{facts.get('Model name', platform.machine())} ({details})"


def write_answers(race: Race, folder: Path) -> None:
    """Samples of each workload's text, as NumPy evaluates it in f64."""
    for index, result in enumerate(race["results"]):
        inputs = [x.astype(np.float64) if is_float(x.dtype) else x for x in make_inputs(result)]
        try:
            with np.errstate(all="ignore"):
                outputs = as_list(from_text(result)(*inputs))
        except Exception as error:
            raise SystemExit(f"perf: NumPy cannot evaluate {result['name']}: {error}") from error
        np.savez(folder / f"{index}.npz", *map(sample, outputs))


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
    known = {name.lower(): name for name in PEERS}
    try:
        return [known[name] for name in text.lower().split(",")]
    except KeyError as error:
        raise argparse.ArgumentTypeError(f"{error} is none of {', '.join(PEERS)}") from error


def run_harness(program: Path, arguments: list[str], path: Path) -> Race:
    if status := subprocess.call([program, "--json", path, *arguments], env=os.environ | BOUND):
        raise SystemExit(status)
    if not path.exists() or not (race := json.loads(path.read_text()))["results"]:
        raise SystemExit("perf: no workload was timed, so the peers have nothing to race")
    for result in race["results"]:
        result |= {"peers": {}, "failures": {}}
    race |= {"machine": describe_machine(), "versions": {}}
    race["command"] = shlex.join(["perf/run", "--peers", *arguments])
    started: Race = race
    return started


def time_zipmap(
    program: Path, arguments: list[str], result: Result, path: Path
) -> dict[str, float]:
    """One workload at one size, in a new process."""
    size = ["--workloads", "--sizes", str(result["size"]), "--json", str(path)]
    subprocess.run(
        [program, *arguments, *size], env=os.environ | BOUND, check=True, capture_output=True
    )
    times: dict[str, float] = json.loads(path.read_text())["results"][0]["ns"]
    return times


def run_pass(
    race: Race, turn: int, peers: list[str], arguments: list[str], build: Path, folder: Path
) -> None:
    """All take turns on each workload, since a shared machine's bandwidth changes by the minute."""
    with ExitStack() as stack:
        runners = []
        for peer in peers:
            settings = environment(peer, race["threads"], build.resolve() / "inductor")
            runners.append(stack.enter_context(closing(Runner(peer, folder, settings))))
            race["versions"][peer] = runners[-1].version
        for index, result in enumerate(race["results"]):
            name = result["name"]
            print(f"== pass {turn + 1} of {PASSES}: {name} at 2^{result['size']}", file=sys.stderr)
            own = name == "expression"
            choice = arguments if own else ["--threads", str(race["threads"]), f"^{name}$"]
            for runner in runners:
                runner.take_turn(index, result)
            times = time_zipmap(build / "zipmap_perf", choice, result, folder / "turn.json")
            if turn == 0 or times["planned"] < result["ns"]["planned"]:
                result["ns"] = times


def main() -> None:
    parser = argparse.ArgumentParser("perf/run --peers", allow_abbrev=False)
    parser.add_argument("--folder", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", type=peer_list, default=list(PEERS))
    parser.add_argument("-j", "--json", type=Path)
    options, arguments = parser.parse_known_args()
    saved = options.json or options.folder / "peers.json"
    if not saved.parent.is_dir():
        parser.error(f"there is no folder {saved.parent}")

    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "race.json")
        race = run_harness(options.folder / "zipmap_perf", arguments, path)
        path.write_text(json.dumps(race))
        write_answers(race, path.parent)
        for turn in range(PASSES):
            run_pass(race, turn, options.only, arguments, options.folder, path.parent)

    saved.write_text(json.dumps(race, indent=1))
    print(f"\n{report.against_peers(race)}\n\n{report.target_table(report.peer_targets(race))}")
    chart.draw(race, saved.with_suffix(".png"))
    print(f"\nWrote {saved} and {saved.with_suffix('.png')}")


if __name__ == "__main__":
    main()
