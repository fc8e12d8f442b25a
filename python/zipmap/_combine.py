"""A reduction across chunks: a kernel reduces each chunk, and Dask combines what they give."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import dask.array as da
import numpy as np

from . import _elementwise, _reductions
from ._graph import Chunks, Node, Reduction, cast

# Computes nodes from the chunks of the second argument, in pieces with the sizes of the third.
Blockwise = Callable[[Sequence[Node], Chunks, Chunks], list[Any]]

_TREES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("sum", "nansum", "count_nonzero"), da.sum),
    **{
        name: getattr(da, name) for name in ("prod", "min", "max", "any", "all", "nanmin", "nanmax")
    },
}


class _Chunked:
    """A value in chunks, and the axes to reduce. Every result keeps those axes."""

    def __init__(
        self, x: Node, axes: tuple[int, ...], chunks: Chunks, blockwise: Blockwise
    ) -> None:
        # A partial result must not be rounded to 16 bits.
        self.x = cast(x, np.dtype(np.float32)) if x.dtype == np.float16 else x
        self.axes, self.chunks, self.blockwise = axes, chunks, blockwise
        self.where: dict[str, Any] = {"axis": axes, "keepdims": True}

    def reduced(self, name: str, x: Node | None = None) -> Node:
        node = _reductions.reduce(x or self.x, Reduction(name, self.axes, keepdims=True))
        return dataclasses.replace(node, follows=(tuple(range(node.ndim)),))

    def each(self, *nodes: Node) -> list[Any]:
        """For each node, an array with one result from each chunk."""
        ones = tuple((1,) * len(c) if k in self.axes else c for k, c in enumerate(self.chunks))
        return self.blockwise(nodes, self.chunks, ones)

    def along(self, axis: int, numbers: Any) -> Any:
        """One number for each chunk along an axis, to broadcast against those of `each`."""
        return np.reshape(numbers, [-1 if k == axis else 1 for k in range(self.x.ndim)])

    def moments(self, name: str, ddof: float) -> Any:
        prefix = "nan" if name.startswith("nan") else ""
        nodes = [self.reduced(prefix + "mean")]
        if not name.endswith("mean"):
            nodes.append(self.reduced(prefix + "var"))
        if prefix:
            is_number = _elementwise.call_ufunc(np.equal, self.x, self.x)
            *parts, counts = self.each(*nodes, self.reduced("sum", is_number))
            parts = [da.where(counts > 0, part, 0) for part in parts]
        else:
            parts = self.each(*nodes)
            counts = math.prod(self.along(axis, self.chunks[axis]) for axis in self.axes)
        total = counts.sum(**self.where)
        if name.endswith("mean"):
            return (counts * parts[0]).sum(**self.where) / total
        # Measured from one of the means, equal means differ by exactly 0.
        means, variances = parts
        origin = da.where(counts > 0, means.real, -np.inf).max(**self.where)
        means = da.where(counts > 0, means - origin.astype(np.float64), 0)
        mean = (counts * means).sum(**self.where) / total
        squares = (counts * (variances + abs(means - mean) ** 2)).sum(**self.where)
        variance = squares / np.maximum(total - ddof, 0)
        if prefix:
            variance = da.where(total > ddof, variance, np.nan)
        return da.sqrt(variance) if name.endswith("std") else variance

    def position(self, name: str) -> Any:
        extreme = name.removeprefix("arg")
        values, local = self.each(self.reduced(extreme), self.reduced(name))
        flat, step = 0, 1
        for axis in reversed(self.axes):
            sizes = np.array(self.chunks[axis])
            starts, lengths = self.along(axis, sizes.cumsum() - sizes), self.along(axis, sizes)
            flat, local = flat + (starts + local % lengths) * step, local // lengths
            step *= self.x.shape[axis]
        is_best = (values == _TREES[extreme](values, **self.where)) | np.isnan(values)
        return da.where(is_best, flat, step).min(**self.where)


def _bincount(node: Node, chunks: Chunks, blockwise: Blockwise) -> Any:
    follows = ((0,),) * len(node.operands)
    rows = dataclasses.replace(
        node, template=node.template + "[None]", shape=(1, *node.shape), follows=follows
    )
    counts = blockwise([rows], (*chunks, node.shape), ((1,) * len(chunks[0]), node.shape))
    return counts[0].sum(axis=0)


def reduce(node: Node, chunks: Chunks, blockwise: Blockwise) -> Any:
    assert node.reduction
    name, axes, keepdims, ddof = node.reduction
    if name == "bincount":
        return _bincount(node, chunks, blockwise)
    x = _Chunked(node.operands[0], axes, chunks, blockwise)
    if name in _TREES:
        result = _TREES[name](x.each(x.reduced(name))[0], **x.where)
    elif name.startswith("arg"):
        result = x.position(name)
    else:
        result = x.moments(name, ddof)
    index = tuple(0 if k in axes and not keepdims else slice(None) for k in range(result.ndim))
    return result.astype(node.dtype)[index]
