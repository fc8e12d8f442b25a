import os
import re
from pathlib import Path

import cases
import numpy as np
import pytest
from support import assert_same, function_of, random
from zipmap import TraceError, fuse

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ARRAYS = random((6, 8), "f4", 1), random((6, 8), "f4", 2), random(8, "f4", 3)
ARRAYS += (np.array([3, 0, 5, 5, 1, 2]),)


@pytest.fixture(autouse=True)
def in_this_thread():
    with dask.config.set(scheduler="sync"):
        yield


def assert_lazy_result(source, chunks, **how):
    function = function_of(source, "x, y, v, i")
    inputs = [x if c is None else da.from_array(x, c) for x, c in zip(ARRAYS, chunks, strict=True)]
    lazy = fuse(function)(*inputs)
    (results,) = dask.compute(lazy, **how)
    assert_same(results, function(*ARRAYS))
    pairs = zip(lazy, results, strict=True) if isinstance(lazy, tuple) else [(lazy, results)]
    for array, result in pairs:
        if not isinstance(array, list):
            assert isinstance(array, da.Array)
            assert (array.dtype, array.shape) == (result.dtype, result.shape)


@pytest.mark.parametrize(
    "chunks",
    [
        [(4, 3), (4, 3), 3, 4],
        [((1, 0, 5), (7, 1)), (2, 8), None, None],
        [None, None, 5, None],
        [-1, -1, -1, -1],
    ],
    ids=["alike", "uneven", "beside NumPy", "whole"],
)
@pytest.mark.parametrize(
    "source", cases.ELEMENTWISE[:-1] + cases.REDUCTIONS + cases.LAYOUTS + cases.COMPLEX
)
def test_any_chunks(source, chunks):
    assert_lazy_result(source, chunks)


@pytest.mark.parametrize("source", cases.ALONG_ROWS)
def test_what_mixes_an_axis_works_on_chunks_of_the_others(source):
    assert_lazy_result(source, [(4, 8), None, None, 2])


@pytest.mark.parametrize("source", cases.GATHERS)
def test_indices_may_be_in_chunks(source):
    assert_lazy_result(source, [None, None, None, 4])


def test_a_table_may_be_in_chunks_along_its_other_axes():
    source = "x[:, i], x[:, None, i[:, None]], x.take(i, 1), np.take_along_axis(x, i[:, None], 1)"
    assert_lazy_result(source, [(4, 8), None, None, 5])


@pytest.mark.parametrize("source", cases.ALONG_ROWS + cases.ANYWHERE[:-1])
def test_the_rechunk_that_a_refusal_names_works(source):
    function = function_of(source, "x, y, v, i")
    lazy = {name: da.from_array(x, 3) for name, x in zip("xyvi", ARRAYS, strict=True)}
    with pytest.raises(TraceError, match="cannot cross") as refusal:
        fuse(function)(**lazy)
    for call, name in re.findall(r"((\w)\.rechunk\(.*?\))", str(refusal.value)):
        lazy[name] = eval(call, lazy.copy())
    assert_same(dask.compute(fuse(function)(**lazy))[0], function(*ARRAYS))


@pytest.mark.parametrize(
    "source",
    [
        "u + dt * (np.roll(u, 1, 0) + np.roll(u, -2, 1) - 2 * u)",
        "np.roll(np.roll(u, 1, 0), 2, 0)",
        "p = np.pad(u, 1, 'edge'); p[2:, 1:-1] + p[:-2, 1:-1] + p[1:-1, 2:]",
        "p = np.pad(u, 1, 'wrap'); p[2:, 2:] * dt",
        "np.diff(u, axis=0, prepend=0)",
        "windows(np.pad(u, 1), (3, 3)).sum(axis=(2, 3))",
        "z = u.copy(); z[1:-1] += dt * (u[2:] - u[:-2]); z[0] = 0; z",
    ],
)
def test_the_map_overlap_that_a_refusal_names_works(source):
    function, u = function_of(source, "u, dt"), random((24, 16))
    scope = {"dask": dask, "f": fuse(function), "u": da.from_array(u, 8), "dt": 0.25}
    with pytest.raises(TraceError) as refusal:
        scope["f"](scope["u"], 0.25)
    call = re.search(r"call (.*), or pass", str(refusal.value))[1]
    assert_same(eval(call, scope).compute(), function(u, 0.25))


@pytest.mark.parametrize(
    "source",
    [
        "u[1:]",
        "u - u[:1]",
        "u[::-1]",
        "np.roll(u, 9)",
        "np.roll(u, 1) - u.mean()",
        "np.concatenate([u[-1:], u[:-1]])",
        "np.roll(u, 1) + np.pad(u, 1)[2:]",
    ],
)
def test_no_map_overlap_is_named_where_it_would_be_wrong(source):
    with pytest.raises(TraceError, match=r"axis 0: pass u\.rechunk\(\{0: -1\}\)$"):
        fuse(function_of(source, "u"))(da.ones(24, chunks=8))


def test_there_is_one_task_for_each_chunk_and_none_runs_early():
    x = da.ones((6, 8), chunks=(2, 4)).map_blocks(lambda block: 1 / 0, dtype=float)
    y = fuse(lambda x, a: np.exp(a * x + 1) / (1 + x * x))(x, 2.0)
    assert len(y.dask) - len(x.dask) == 6 and y.chunks == x.chunks


def test_a_number_is_part_of_a_task_s_name():
    fused, x = fuse(lambda x, a: x * a), da.ones(4, chunks=2)
    assert (fused(x, 2.0) + fused(x, 3.0)).compute().tolist() == [5] * 4


def test_reductions_across_chunks_lose_no_accuracy():
    x = 1e9 + random(1000)
    assert fuse(np.var)(da.from_array(x, 70)).compute() == pytest.approx(x.var(), rel=1e-6)
    assert fuse(np.var)(da.full(1000, 0.1, chunks=70)).compute() == 0
    halves = da.from_array(np.float16([60000, 60000, -60000, -60000, 1]), 2)
    assert_same(fuse(np.sum)(halves).compute(), np.float16(1))


def test_bincount_drops_no_id_in_silence():
    counts = fuse(lambda i: np.bincount(i, minlength=5))(da.arange(6, chunks=2))
    with pytest.raises(ValueError, match="minlength"):
        counts.compute()


def test_a_scan_is_refused_across_chunks():
    with pytest.raises(TraceError, match=r"np\.maximum\.accumulate cannot cross"):
        fuse(lambda x: np.maximum.accumulate(x))(da.ones(4, chunks=2))
    with pytest.raises(
        TraceError, match=r"np\.cumsum cannot cross .* pass x\.rechunk\(\{1: -1\}\)$"
    ):
        fuse(lambda x: x.cumsum(1))(da.ones((4, 6), chunks=2))


def test_unknown_sizes_are_refused():
    x = da.arange(6, chunks=2)
    with pytest.raises(TraceError, match="compute_chunk_sizes"):
        fuse(np.exp)(x[x > 2])
    with pytest.raises(TraceError, match="mask"):
        fuse(lambda x: x[x > 2])(x)


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize("source", cases.ELEMENTWISE[:2] + cases.REDUCTIONS)
def test_on_a_cluster(client, source):
    assert_lazy_result(source, [(2, 3), None, 3, None], scheduler=client)


def test_the_workers_build_native_loops(client):
    def built():
        return sorted(Path(os.environ["XDG_CACHE_HOME"], "zipmap").glob("*.so"))

    before, u = built(), random(4096)
    lazy = fuse(lambda u: u * u - 17, native=True)(da.from_array(u, 512))
    assert built() == before
    assert_same(lazy.compute(scheduler=client), u * u - 17)
    assert len(built()) == len(before) + 1


def test_both_processes_of_a_cluster_run_kernels(client):
    step = fuse(lambda u: np.roll(u, 1) - u)
    u = random(64)
    step(u)  # so that it has kernels, which cannot be sent
    for worker in client.scheduler_info()["workers"]:
        lazy = da.map_overlap(step, da.from_array(u, 8), depth=1, boundary="periodic", dtype=float)
        total = fuse(lambda x, a: (a * x * x).sum())(lazy, 2.0)
        result = client.compute(total, workers=[worker]).result()
        assert_same(result, 2 * (step(u) ** 2).sum())
        u = u[::-1] * 2
