"""What a fused function gets in place of an array: an object that records what is done to it."""

from __future__ import annotations

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from . import _elementwise, _indexing, _reductions, _trees, _views
from ._graph import DType, Node, Shape, TraceError, cast, check_length
from ._registry import RULES

_UFUNC_METHODS: dict[str, Callable[..., Any]] = {
    "__call__": _elementwise.call_ufunc,
    "reduce": _reductions.ufunc_reduce,
    "accumulate": _reductions.ufunc_accumulate,
    "at": _reductions.ufunc_at,
}
# The methods of an array that are NumPy's functions of the same name.
_METHODS = re.compile(
    "all|any|argmax|argmin|clip|conj|conjugate|copy|cumprod|cumsum|dot|max|mean|min|prod|ravel|repeat|"
    "round|squeeze|std|sum|swapaxes|take|var"
)


def unwrap(value: Any) -> Any:
    return _trees.map_leaves(lambda x: x.node if isinstance(x, Tracer) else x, value)


def wrap(value: Any, base: Tracer | None = None) -> Any:
    return _trees.map_leaves(lambda x: Tracer(x, base) if isinstance(x, Node) else x, value)


def _handle(name: str, handler: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    kwargs = {key: value for key, value in kwargs.items() if key != "out" or value is not None}
    if kwargs.get("order") == "C":  # as every result is
        del kwargs["order"]
    try:
        inspect.signature(handler).bind(*args, **kwargs)
    except TypeError as error:
        raise TraceError(f"cannot trace {name} with these arguments: {error}") from None
    return handler(*unwrap(args), **unwrap(kwargs))


class Tracer(NDArrayOperatorsMixin):
    """Stands for an array. A write to it replaces its node, and outdates the views of it."""

    def __init__(
        self, node: Node, base: Tracer | None = None, index: Any = None, *, argument: str = ""
    ) -> None:
        self._node = node
        self._argument = argument  # its name, if it is the caller's array
        self._base = base  # what it is a view of
        self._base_node = base.node if base is not None else None
        self._index = index  # in a list, the subscript that made the view, if one did

    @property
    def node(self) -> Node:
        if self._base is not None and self._base.node is not self._base_node:
            if not self._index:
                raise TraceError("cannot trace a view of an array that has since changed: copy it")
            self._base_node = self._base.node
            self._node = _indexing.getitem(self._base_node, self._index[0])
        return self._node

    def _store(self, node: Node) -> None:
        if self._argument:
            raise TraceError(
                f"cannot trace a write to the argument {self._argument}: write to a copy of it, "
                "and return that"
            )
        if self._base is None:
            self._node = node
        elif self._index:
            self._base._store(_indexing.setitem(self._base.node, self._index[0], node))
        else:
            raise TraceError("cannot trace a write to a view that is not a slice: copy it")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Lets `isinstance` answer as it would for the real value."""
        if self._node.weak:
            return complex if self._node.dtype.kind == "c" else float
        is_array = self._node.shape or isinstance(self._node.value, np.ndarray)
        return np.ndarray if is_array else self._node.dtype.type

    def __repr__(self) -> str:
        return f"<traced {self.dtype} of shape {self._node.shape}>"

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any) -> Any:
        name = f"np.{ufunc.__name__}" + ("" if method == "__call__" else f".{method}")
        if method not in _UFUNC_METHODS:
            raise TraceError(f"cannot trace {name}")
        targets = args[:1] if method == "at" else kwargs.pop("out", ())
        if len(targets) > 1 or not all(isinstance(target, Tracer) for target in targets):
            raise TraceError(
                f"cannot trace {name} into an ordinary array: make that with np.zeros_like, "
                "or write y = y + x for y += x"
            )
        result = _handle(name, _UFUNC_METHODS[method], (ufunc, *args), kwargs)
        if not targets or not isinstance(targets[0], np.ndarray):  # a scalar cannot change
            return wrap(result)
        target = targets[0]
        if not np.can_cast(result.dtype, target.dtype, "same_kind"):
            raise TypeError(f"{name} cannot store {result.dtype} in an array of {target.dtype}")
        target[...] = result
        return None if method == "at" else target

    def __array_function__(
        self, function: Callable[..., Any], types: object, args: Any, kwargs: dict[str, Any]
    ) -> Any:
        name = f"{function.__module__.replace('numpy', 'np')}.{function.__name__}"
        if function not in RULES:
            if self._node.weak:
                raise self.node.demand(name)
            raise TraceError(f"cannot trace {name}, which zipmap lacks")
        handler, is_view = RULES[function]
        return wrap(_handle(name, handler, args, kwargs), self if is_view else None)

    def __getitem__(self, index: Any) -> Tracer:
        index = unwrap(index)
        node = _indexing.getitem(self.node, index)
        return (
            Tracer(node, self, [index])
            if _indexing.is_basic(index) and node.shape
            else Tracer(node)
        )

    def __setitem__(self, index: Any, value: Any) -> None:
        self._store(_indexing.setitem(self.node, unwrap(index), unwrap(value)))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if _METHODS.fullmatch(name):
            return lambda *args, **kwargs: getattr(np, name)(self, *args, **kwargs)
        if not name.startswith("_") and hasattr(np.ndarray, name):
            raise TraceError(f"cannot trace the attribute {name} of an array")
        raise AttributeError(f"an array has no attribute {name!r}")

    @property
    def dtype(self) -> DType:
        return self._node.dtype

    @property
    def shape(self) -> Shape:
        return check_length(self._node).shape

    ndim = property(np.ndim)
    size = property(np.size)
    real = property(np.real)
    imag = property(np.imag)
    T = property(np.transpose)
    itemsize = property(lambda self: self.dtype.itemsize)

    def astype(
        self, dtype: Any, order: str = "K", casting: Any = "unsafe", *, copy: bool = True
    ) -> Tracer:
        if not np.can_cast(self.dtype, dtype, casting):
            raise TypeError(
                f"cannot cast {self.dtype} to {np.dtype(dtype)} by the rule {casting!r}"
            )
        if order == "F":
            raise TraceError("cannot trace astype with order='F': every result is row-major")
        return (
            self if not copy and dtype == self.dtype else Tracer(cast(self.node, np.dtype(dtype)))
        )

    def flatten(self) -> Tracer:
        return Tracer(_views.ravel(self.node))

    def reshape(self, *shape: Any, **options: Any) -> Any:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, **options)

    def transpose(self, *axes: Any) -> Any:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a scalar has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Tracer]:
        return (self[k] for k in range(len(self)))

    def __bool__(self) -> NoReturn:
        raise self.node.demand(
            "`if`, `while`, `and`, `or`, `not`, `min` or `max` on an array",
            "use np.where, &, |, ~, np.minimum or np.maximum",
        )

    def __float__(self, *_: object) -> NoReturn:
        raise self.node.demand(
            "float(), int(), round() or the math module on an array",
            "use astype, or NumPy's function",
        )

    __int__ = __complex__ = __round__ = __trunc__ = __float__

    def __format__(self, spec: str) -> str:
        if spec or self._node.weak:
            raise self.node.demand("the formatting of an array")
        return repr(self)

    def __index__(self) -> NoReturn:
        raise self.node.demand(
            "an array as a length, a bound, or an index into what is not traced",
            "pass a table as an argument",
        )

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        self.node.__array__()


class Number(Tracer):
    """Stands for a float or a complex of Python's, which stays one under Python's operators."""

    def __hash__(self) -> NoReturn:
        raise self.node.demand("a number as a key")

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if not name.startswith("_") and hasattr(float, name):
            raise self.node.demand(f"the method {name} of a number")
        return super().__getattr__(name)


def _python_operator(name: str) -> Callable[..., Any]:
    def method(self: Number, *others: Any) -> Any:
        result = getattr(Tracer, name)(self, *others)
        if all(type(other) in (bool, int, float, complex, Number) for other in others):
            return Number(dataclasses.replace(result.node, weak=True))
        return result

    return method


def _define_operators() -> None:
    for name in ("neg", "pos", "abs"):
        setattr(Number, f"__{name}__", _python_operator(f"__{name}__"))
    for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
        for prefix, like in (("", ""), ("r", "r"), ("i", "")):
            setattr(Number, f"__{prefix}{name}__", _python_operator(f"__{like}{name}__"))


_define_operators()


def tracer_for(node: Node) -> Tracer:
    return Number(node) if node.weak else Tracer(node, argument=node.name)
