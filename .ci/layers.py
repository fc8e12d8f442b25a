"""Checks that includes run one way, and that intrinsics, SLEEF and OpenMP keep to their folders."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder includes only itself and those before it.
LAYERS = ["zipmap", "simd", "core", "tensor", "expr", "compile", "plan", "run", "ops", "io", "cli"]

# So does a phase of the planner, whose folders lie within plan/.
PHASES = ["shape", "partition", "tiling", "program", "loop"]

# What only one folder may hold: its name, that folder, and how to know it.
CONFINED = [
    ("an intrinsic", "simd", r"intrin\.h|arm_neon\.h|\b_mm\d*_|\b__m\d{3}|__builtin_ia32|__asm__"),
    ("SLEEF", "simd", r"sleef\.h|\bSleef_"),
    ("OpenMP", "run", r"\bomp\.h|(pragma |_Pragma\(\")omp\b|\bomp_\w+\("),
]

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]+)"|<(zipmap/[^>]+)>)')


def faults(layer: str, phase: str, line: str) -> Iterator[str]:
    code = line.split("//")[0]
    for name, home, pattern in CONFINED:
        if layer != home and re.search(pattern, code):
            yield f"{name} belongs in {home}/"
    if include := INCLUDE.match(code):
        folder, slash, rest = (include[1] or include[2]).partition("/")
        if slash and folder not in LAYERS[: LAYERS.index(layer) + 1]:
            yield f"{layer}/ may not include {folder}/"
        if phase in PHASES and folder == "plan":
            later = [*PHASES[PHASES.index(phase) + 1 :], "schedule.h"]
            if rest.partition("/")[0] in later:
                yield f"the {phase} phase may not include plan/{rest}"


def main() -> int:
    folders = [ROOT / "simd", *(ROOT / "include").iterdir(), *(ROOT / "src").iterdir()]
    found = [
        f"{path.relative_to(ROOT)}:{number}: {fault}"
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".c", ".h", ".def")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for fault in faults(folder.name, path.parent.name, line)
    ]
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
