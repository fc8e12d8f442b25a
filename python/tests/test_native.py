import gc
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import function_of, random
from zipmap import BuildError, explain, fuse

X = random((40, 600), "f4")

# Its kernel is in no cache of this process.
PROGRAM = """
import numpy as np, zipmap
f, x = zipmap.fuse(lambda x: np.exp(x) + 1, native=True), np.zeros(4096)
assert (f(x) == 2).all() and "stages" not in zipmap.explain(f, x)
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    return tmp_path / "zipmap"


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Counts the runs of the compiler."""
    log = tmp_path / "builds"
    log.touch()
    monkeypatch.setenv("CC", f"""sh -c 'echo >>{log}; exec cc "$@"' cc""")
    return lambda: len(log.read_text())


def start():
    return subprocess.Popen([sys.executable, "-c", PROGRAM])


def native(source="x * x + 1"):
    return fuse(function_of(source, "x"), native=True)


@pytest.mark.parametrize("fast_math", [False, True])
def test_loops_run_and_give_the_bits_of_stages(fast_math):
    weights = random(600)

    def function(x, a):
        e = np.exp(a * x - x.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True) * weights + np.sinh(x)

    loops, stages = (fuse(function, native=n, fast_math=fast_math) for n in (True, False))
    assert "stages" not in explain(loops, X, 0.5)
    assert "compiled loop" in explain(loops, X, 0.5)
    assert "compiled loop" not in explain(stages, X, 0.5).replace("no compiled loops", "")
    assert loops(X, 0.5).tobytes() == stages(X, 0.5).tobytes()


def test_other_lengths_share_the_loops(builds):
    fused = native("x[:, 1:] - x[:, :-1]")
    for x in (X, X[:30, :500].copy()):
        assert np.array_equal(fused(x), np.diff(x))
    assert builds() == 1


def test_racing_processes_build_once_and_later_ones_need_no_compiler(cache, builds, monkeypatch):
    assert [process.wait() for process in [start() for _ in range(4)]] == [0] * 4
    assert builds() == 1
    assert [path.suffix for path in cache.iterdir()] == [".so"]
    monkeypatch.setenv("CC", "absent")
    assert start().wait() == 0


def test_each_back_end_has_its_own_loops(cache, monkeypatch):
    assert start().wait() == 0
    is_portable = "portable" in explain(fuse(np.exp), X)
    monkeypatch.setenv("ZIPMAP_ISA", "portable")
    assert start().wait() == 0
    assert len(list(cache.iterdir())) == (1 if is_portable else 2)


def test_a_spoilt_library_is_built_again(cache):
    assert start().wait() == 0
    (library,) = cache.iterdir()
    library.write_text("spoilt")
    assert start().wait() == 0


def test_a_library_is_unloaded_with_its_kernel(cache):
    fused = native()
    fused(X)
    assert str(cache) in Path("/proc/self/maps").read_text()
    del fused
    gc.collect()
    assert str(cache) not in Path("/proc/self/maps").read_text()


@pytest.mark.parametrize("flag", ["-Ofast", "-ffast-math", "-funsafe-math-optimizations"])
def test_flags_in_cc_flush_no_subnormal(monkeypatch, flag):
    monkeypatch.setenv("CC", f"cc {flag}")
    tiny = np.full(1000, 1e-45, "f4")
    assert native("x + x")(tiny).view("u4").tolist() == [2] * 1000
    assert (tiny + tiny).view("u4")[0] == 2


def test_without_a_compiler_it_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match="needs a C compiler, and found no cc, gcc or clang"):
        native()(X)


def test_a_failed_build_shows_the_compilers_message_and_leaves_nothing(cache, monkeypatch):
    monkeypatch.setenv("CC", "sh -c 'echo out of order | tr a-z A-Z >&2; exit 1'")
    with pytest.raises(BuildError, match="OUT OF ORDER"):
        native()(X)
    assert not list(cache.iterdir())


def test_a_folder_that_others_can_write_is_refused(cache):
    cache.mkdir()
    cache.chmod(0o777)
    with pytest.raises(BuildError, match="only you"):
        native()(X)


def test_a_folder_that_cannot_be_made_is_named(cache):
    cache.touch()
    with pytest.raises(BuildError, match=os.fspath(cache)):
        native()(X)


def test_explain_takes_a_fused_method_and_no_plain_function():
    class Scaler:
        @fuse
        def scale(self, x):
            return x * 3

    assert "multiply" in explain(Scaler().scale, X)
    with pytest.raises(TypeError, match=r"zipmap\.fuse"):
        explain(np.exp, X)
