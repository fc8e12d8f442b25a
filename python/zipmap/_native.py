"""Building a kernel's loops with the system's C compiler, and keeping them on disk."""

import contextlib
import fcntl
import functools
import hashlib
import os
import shlex
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from . import _core

# The headers that loops include, and each back end's arguments for the compiler.
_FILES = Path(_core.__file__).parent / "native"

# The printed file has two halves: a back end's loops, and a table of those of all back ends.
_BOTH_HALVES = """\
#include "loops.c"
#undef ZM_BACKEND
#undef ZM_EACH_BACKEND
#define ZM_EACH_BACKEND(X, name) X({BACKEND}, {backend}, name)
#include "loops.c"
"""


class BuildError(RuntimeError):
    """The loops of a function with native=True cannot be built, kept or loaded."""


@functools.cache
def _digest_of_files() -> str:
    """Tells apart two builds of one version."""
    paths = sorted(path for path in _FILES.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _cache_folder() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    folder = (base if base.is_absolute() else Path.home() / ".cache") / "zipmap"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    facts = folder.stat()
    if facts.st_uid != os.geteuid() or facts.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        raise BuildError(
            f"native=True runs the code in {folder}, so only you may own and write that folder: "
            "change its mode, or name another in XDG_CACHE_HOME"
        )
    return folder


def _compiler() -> list[str]:
    named = shlex.split(os.environ.get("CC", ""))
    for command in [named] if named else [["cc"], ["gcc"], ["clang"]]:
        if shutil.which(command[0]):
            return command
    missing = named[0] if named else "cc, gcc or clang"
    raise BuildError(
        f"native=True needs a C compiler, and found no {missing}: "
        "install GCC or Clang, name one in CC, or leave out native=True"
    )


@contextlib.contextmanager
def _turn_to_build(library: Path) -> Iterator[None]:
    """Has others wait for this build. The lock only saves time, so a file system may lack it."""
    path = library.with_suffix(".lock")
    with path.open("a") as lock:
        with contextlib.suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_UN)  # a child of fork may have the file open too


def _build(library: Path, source: str, backend: str) -> None:
    """The library appears whole or not at all, even after a crash."""
    with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
        main, built = Path(scratch, "main.c"), Path(scratch, library.name)
        Path(scratch, "loops.c").write_text(source, encoding="utf-8")
        main.write_text(_BOTH_HALVES.format(BACKEND=backend.upper(), backend=backend), "utf-8")
        command = [*_compiler(), "-std=gnu11", "-shared", "-fPIC", f"-I{_FILES}", str(main)]
        command += ["-o", str(built), *(_FILES / f"{backend}.txt").read_text("utf-8").splitlines()]
        # As in the library's own build: -Ofast in CC would link code that flushes subnormals.
        command += ["-fno-unsafe-math-optimizations"]
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=False, errors="replace"
        )
        if result.returncode != 0:
            raise BuildError(
                "native=True needs GCC 11 or Clang 14, or later, and SLEEF's header. This failed:\n"
                f"{shlex.join(command)}\n{result.stderr[:4000]}"
            )
        with built.open("rb") as file:
            os.fsync(file.fileno())
        built.replace(library)


def load(source: str, open_kernel: Callable[[bytes], _core.Kernel]) -> _core.Kernel:
    """Calls `open_kernel` with the path of a library, which is built if that raises OSError."""
    backend = _core.backend()
    name = hashlib.sha256(f"{_digest_of_files()} {backend} {source}".encode()).hexdigest()[:32]
    try:
        library = _cache_folder() / f"{name}.so"
        with contextlib.suppress(OSError):
            return open_kernel(bytes(library))
        with _turn_to_build(library):
            with contextlib.suppress(OSError):  # whoever had the turn before may have built it
                return open_kernel(bytes(library))
            _build(library, source, backend)
            return open_kernel(bytes(library))
    except OSError as error:
        raise BuildError(f"native=True cannot keep or load its loops: {error}") from error
