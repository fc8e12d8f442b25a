"""The decorator: from a call's arguments to a trace, and from the trace to a kernel."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, ParamSpec, TypeVar, overload

import numpy as np

from . import _core, _trees
from ._graph import NeedsValues, Node, TraceError, as_input, as_node, in_order, reason_of, write
from ._kernels import Options, compile_text
from ._reductions import stray_ids, unless_stray
from ._tracer import Tracer, tracer_for

P = ParamSpec("P")
K = TypeVar("K")
R = TypeVar("R")
Args = tuple[Any, ...]
Kwargs = Mapping[str, Any]


def _with(cache: dict[K, R], key: K, entry: R) -> dict[K, R]:
    """A cache with one more entry, within its bound. Other threads may be reading the old one."""
    return dict([*cache.items(), (key, entry)][-_core.KEPT_KERNELS :])


def _is_input(value: object) -> bool:
    return type(value) in (float, complex) or isinstance(value, np.ndarray | np.number | np.bool_)


def _is_dask(value: object) -> bool:
    return hasattr(type(value), "__dask_graph__") and hasattr(value, "chunks")


def _names(function: Callable[..., Any], args: Args, kwargs: Kwargs) -> list[str]:
    """For messages, the parameter that each leaf of the arguments belongs to."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a ufunc has no signature
        parameters = {}.values()
    names = [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD][: len(args)]
    names += [f"args[{k}]" for k in range(len(names), len(args))]
    pairs = zip([*names, *kwargs], [*args, *kwargs.values()], strict=True)
    return [name for name, value in pairs for _ in _trees.leaves(value)]


class Trace(NamedTuple):
    inputs: list[Node]  # one for each array or number among the arguments
    outputs: list[Node]
    result: Any  # what the function returned, with a hole for each output
    fixed: list[int]  # the inputs whose values the function looked at
    check: Node | None  # the result of `stray_ids`, which the kernel gives after the outputs

    @property
    def computed(self) -> list[Node]:
        return [*self.outputs, self.check] if self.check else self.outputs


def _trace(function: Callable[..., Any], args: Args, kwargs: Kwargs) -> Trace:
    values = _trees.leaves((args, kwargs))
    nodes = [
        as_input(name, value) if _is_input(value) or _is_dask(value) else None
        for name, value in zip(_names(function, args, kwargs), values, strict=True)
    ]
    inputs = [node for node in nodes if node]
    holes = _trees.map_leaves(lambda _: _trees.Hole, (args, kwargs))
    fixed: list[Node] = []
    while True:
        stand_ins = [
            tracer_for(node) if node and node not in fixed else value
            for node, value in zip(nodes, values, strict=True)
        ]
        traced_args, traced_kwargs = _trees.fill(holes, stand_ins)
        try:
            returned = function(*traced_args, **traced_kwargs)
            break
        except NeedsValues as need:
            if not set(need.numbers) <= set(inputs):
                raise
            fixed += need.numbers

    outputs: list[Node] = []

    def take_out(leaf: Any) -> Any:
        if isinstance(leaf, Tracer | np.ndarray):
            outputs.append(leaf.node if isinstance(leaf, Tracer) else as_node(leaf))
            return _trees.Hole
        if leaf is None or isinstance(leaf, int | float | complex | str | np.generic | np.dtype):
            return leaf
        raise TraceError(
            f"cannot trace a result of {type(leaf)}: return arrays, or a tuple or dict"
        )

    result = _trees.map_leaves(take_out, returned)
    if not outputs:
        raise TraceError("a fused function must return an array")
    return Trace(
        inputs, outputs, result, [inputs.index(node) for node in fixed], stray_ids(outputs)
    )


def _compile(trace: Trace, options: Options) -> _core.Kernel:
    names = {node: f"x{k}" for k, node in enumerate(trace.inputs)}
    inputs = {name: node.value for node, name in names.items()}
    captured: dict[int, str] = {}
    constants = {}
    for node in in_order(trace.outputs):
        if node.is_captured:
            names[node] = captured.setdefault(id(node.value), f"c{len(captured)}")
            constants[names[node]] = node.value
    try:
        return compile_text(write(trace.computed, names), inputs, constants, options)
    except ValueError as error:
        raise ValueError(reason_of(error)) from None


class _Kernels(dict[object, object]):
    """One function's kernels. `_core.dispatch` looks them up, and calls these methods."""

    def __init__(self, function: Callable[..., Any], options: Options) -> None:
        self.function = function
        self.options = options
        self.nested: dict[object, _FlatKernels] = {}

    def __reduce__(self) -> tuple[type, Args]:
        return _Kernels, (self.function, self.options)  # another process compiles its own

    def trace(self, args: Args, kwargs: Kwargs) -> Trace:
        return _trace(self.function, args, kwargs)

    def prepare(self, args: Args, kwargs: Kwargs) -> Callable[..., Any]:
        trace = self.trace(args, kwargs)
        kernel = _compile(trace, self.options)
        holes = _trees.Hole if len(trace.outputs) == 1 else (_trees.Hole,) * len(trace.outputs)
        is_flat = _trees.key_of(trace.result) == _trees.key_of(holes)
        if is_flat and not trace.fixed and not trace.check:
            return kernel
        return _Variants(self, trace, kernel)

    def indirect(self, args: Args, kwargs: Kwargs) -> Any:
        values = _trees.leaves((args, kwargs))
        if any(isinstance(value, Tracer) for value in values):  # a fused function calls another
            return self.function(*args, **kwargs)
        args, kwargs = _trees.map_leaves(_adopt, (args, kwargs))
        if any(map(_is_dask, values)):
            from ._dask import make_lazy

            trace = self.trace(args, kwargs)
            name = getattr(self.function, "__name__", "function")
            lazy = make_lazy(name, trace.inputs, trace.outputs, trace.check, self.options)
            return _trees.fill(trace.result, lazy)
        frame = _trees.map_leaves(lambda x: _trees.Hole if _is_input(x) else x, (args, kwargs))
        key = _trees.key_of(frame)
        flat = self.nested.get(key)
        if flat is None:
            flat = _FlatKernels(self.function, self.options, frame)
            self.nested = _with(self.nested, key, flat)
        return _core.dispatch(flat, tuple(filter(_is_input, _trees.leaves((args, kwargs)))), {})


class _FlatKernels(_Kernels):
    """The kernels for one nesting of the arguments, which are called with just the inputs."""

    def __init__(self, function: Callable[..., Any], options: Options, frame: Any) -> None:
        super().__init__(function, options)
        self.frame = frame

    def trace(self, args: Args, kwargs: Kwargs) -> Trace:
        return _trace(self.function, *_trees.fill(self.frame, args))


class _Variants:
    """Runs a trace that has a nested result or a check, or that holds only for some numbers."""

    def __init__(self, owner: _Kernels, trace: Trace, kernel: _core.Kernel) -> None:
        self.owner = owner
        self.fixed = trace.fixed
        self.kernels = {
            self.key([node.value for node in trace.inputs]): (
                kernel,
                trace.result,
                bool(trace.check),
            )
        }

    def key(self, inputs: Sequence[Any]) -> str:
        return repr([(k, inputs[k]) for k in self.fixed])  # unlike ==, it suits -0.0 and NaN

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        inputs = [value for value in (*args, *kwargs.values()) if _is_input(value)]
        entry = self.kernels.get(self.key(inputs))
        if entry is None:
            trace = self.owner.trace(args, kwargs)
            entry = _compile(trace, self.owner.options), trace.result, bool(trace.check)
            self.fixed = sorted({*self.fixed, *trace.fixed})
            self.kernels = _with(self.kernels, self.key(inputs), entry)
        kernel, result, has_check = entry
        outputs = kernel(*inputs)
        if has_check:
            outputs = unless_stray(outputs[:-1], outputs[-1])
        return _trees.fill(result, outputs if isinstance(outputs, tuple) else [outputs])


def _adopt(value: Any) -> Any:
    """An argument as an input, as a Dask array, or as a constant that can be a cache's key."""
    if _is_dask(value) or (_is_input(value) and getattr(value, "__array_priority__", 0) <= 0):
        return value
    if hasattr(type(value), "__dlpack__") and not isinstance(value, np.ndarray):
        return np.from_dlpack(value)
    is_array = hasattr(type(value), "__array__") and not isinstance(value, str)
    if not is_array:
        with contextlib.suppress(TypeError):
            hash(value)
            return value
    raise TraceError(
        f"cannot trace an argument of {type(value)}: pass plain NumPy arrays, alone or in a tuple, "
        "a list or a dict"
    )


@overload
def fuse(
    function: Callable[P, R], /, *, native: bool = False, fast_math: bool = False, threads: int = 0
) -> Callable[P, R]: ...
@overload
def fuse(
    *, native: bool = False, fast_math: bool = False, threads: int = 0
) -> Callable[[Callable[P, R]], Callable[P, R]]: ...
def fuse(
    function: Callable[..., Any] | None = None,
    /,
    *,
    native: bool = False,
    fast_math: bool = False,
    threads: int = 0,
) -> Callable[..., Any]:
    """Makes a function of NumPy or Dask arrays run as one kernel.

    The function is traced once for each new set of dtypes, shapes and strides, and for each new
    value of an argument that is not an array, a float or a complex number. What cannot be traced
    raises TraceError.

    native: build the kernel's loops with the system's C compiler, and keep them on disk. A call
        raises BuildError if that fails.
    fast_math: allow contracting a*b + c, and cheaper math functions.
    threads: use at most this many; 0 takes OpenMP's default, or 1 in a Dask task.
    """
    if function is None:
        return functools.partial(fuse, native=native, fast_math=fast_math, threads=threads)
    kernels = _Kernels(function, Options(native, fast_math, threads))

    @functools.wraps(function)
    def fused(*args: Any, **kwargs: Any) -> Any:
        return _core.dispatch(kernels, args, kwargs)

    vars(fused)["_zipmap_kernels"] = kernels
    return fused


def explain(function: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> str:
    """The passes that a fused function runs on these NumPy arrays, for people to read."""
    if inspect.ismethod(function):
        return explain(function.__func__, function.__self__, *args, **kwargs)
    kernels = getattr(function, "_zipmap_kernels", None)
    if not isinstance(kernels, _Kernels):
        raise TypeError(f"explain takes a function that zipmap.fuse made, not {function!r}")
    trace = kernels.trace(*_trees.map_leaves(_adopt, (args, kwargs)))
    return _compile(trace, kernels.options).explain(*(node.value for node in trace.inputs))
