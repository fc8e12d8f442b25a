"""Runs the samples of one page of the manual, in order, in one scratch folder.

A `c` or `cpp` block is a program that must compile without a warning and exit with 0; a `text`
block straight after it is its output. A `console` block holds shell commands, each after `$ ` and
continued after `> `, and what they print. In an output, `...` stands for any text.

Usage: samples.py PAGE C_COMMAND... [-- CPP_COMMAND...], which make sample.c and sample.cpp into
./sample.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

BLOCK = re.compile(
    r"^(?P<indent> *)```(?P<language>\w*)\n(?P<body>.*?)^ *```\n"
    r"(?:\s*```text\n(?P<output>.*?)^ *```\n)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)", re.MULTILINE)


class Run(NamedTuple):
    status: int
    output: str


def run(command: list[str], folder: Path) -> Run:
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return Run(done.returncode, done.stdout)


def matches(shown: str, printed: str) -> bool:
    pattern = ".*".join(re.escape(part) for part in shown.split("..."))
    return re.fullmatch(pattern, printed, re.DOTALL) is not None


def program_faults(
    language: str, source: str, shown: str | None, compiler: list[str], folder: Path
) -> Iterator[str]:
    (folder / f"sample.{language}").write_text(source, encoding="utf-8")
    status, printed = run(compiler, folder)
    if status != 0:
        yield f"it does not compile:\n{printed}"
        return
    status, printed = run(["./sample"], folder)
    if status != 0 or (shown is not None and not matches(shown, printed)):
        yield f"it exits with {status} and prints:\n{printed}"


def console_faults(transcript: str, folder: Path) -> Iterator[str]:
    before, *parts = COMMAND.split(transcript)
    if before or not parts:
        yield "a console block must start with `$ `"
    for typed, shown in zip(parts[::2], parts[1::2], strict=True):
        command = re.sub(r"\n> ?", "\n", typed)
        status, printed = run(["bash", "-c", command], folder)
        # A command may fail where the page shows its complaint.
        if not matches(shown, printed) or (status != 0 and shown.strip() in ("", "...")):
            yield f"`{command.strip()}` exits with {status} and prints:\n{printed}"


def unindent(text: str, indent: str) -> str:
    return re.sub(f"^{indent}", "", text, flags=re.MULTILINE)


def page_faults(page: Path, compilers: dict[str, list[str]], folder: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8") + "\n"
    languages = (*compilers, "console")
    samples = [block for block in BLOCK.finditer(text) if block["language"] in languages]
    if not samples:
        yield f"{page} has no sample"
    for block in samples:
        body = unindent(block["body"], block["indent"])
        if (language := block["language"]) in compilers:
            shown = block["output"] and unindent(block["output"], block["indent"])
            faults = program_faults(language, body, shown, compilers[language], folder)
        else:
            faults = console_faults(body, folder)
        line = text.count("\n", 0, block.start()) + 1
        yield from (f"{page}:{line}: {fault}" for fault in faults)


def compilers_in(arguments: list[str]) -> dict[str, list[str]]:
    if "--" not in arguments:
        return {"c": arguments}
    split = arguments.index("--")
    return {"c": arguments[:split], "cpp": arguments[split + 1 :]}


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        faults = list(page_faults(Path(sys.argv[1]), compilers_in(sys.argv[2:]), Path(folder)))
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
