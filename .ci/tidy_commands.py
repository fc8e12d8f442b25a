"""Copies a compile_commands.json, leaving out the repeats that clang-tidy would check again.

Usage: tidy_commands.py COMPILE_COMMANDS FOLDER
"""

import json
import re
import sys
from pathlib import Path

# The kernel files are compiled for each ISA and lane width. These see both widths and each x86 ISA.
REPEAT = re.compile(r"/zipmap-(portable-64|avx2-64|avx512-32)\.dir/")


def main() -> None:
    entries = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    kept = [entry for entry in entries if not REPEAT.search(entry["command"])]
    folder = Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(kept), encoding="utf-8")


if __name__ == "__main__":
    main()
