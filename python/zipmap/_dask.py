"""A trace over Dask arrays: one kernel for each chunk, and Dask's own tree across chunks."""

from __future__ import annotations

import dataclasses
import functools
import operator
from collections.abc import Sequence
from typing import Any

import dask.array as da
import numpy as np

from . import _combine, _core, _crossing
from ._graph import UNKNOWN, Chunks, Node, TraceError, in_order, write
from ._kernels import Options, compile_text
from ._reductions import unless_stray

# For each axis of a value in a task, the axis of the task's result that it is split along, if any.
Split = tuple[int | None, ...]


class _TaskKernels(dict[object, object]):
    """This process's kernels for tasks, which `_core.dispatch` looks up."""

    def prepare(self, args: tuple[Any, ...], kwargs: object) -> _core.Kernel:
        text, native, fast_math, threads, *blocks = args
        inputs = {f"x{k}": block for k, block in enumerate(blocks)}
        return compile_text(text, inputs, {}, Options(native, fast_math, threads))

    def indirect(self, args: tuple[Any, ...], kwargs: object) -> None:
        kinds = {type(block) for block in args[4:]}
        raise TypeError(f"the chunks of a Dask array must be plain NumPy arrays, not {kinds}")


_kernels = _TaskKernels()


def _run(text: str, options: Options, *blocks: Any) -> Any:
    # Dask has a thread for each core already.
    return _core.dispatch(
        _kernels, (text, *options._replace(threads=options.threads or 1), *blocks), {}
    )


def _without_empty_chunks(array: Any) -> Any:
    """An empty chunk has no minimum."""
    return array.rechunk(tuple(tuple(filter(None, sizes)) or (0,) for sizes in array.chunks))


class _Builder:
    """Turns nodes into Dask arrays."""

    def __init__(
        self, name: str, inputs: list[Node], outputs: list[Node], options: Options
    ) -> None:
        self.name, self.options = name, options
        self.arrays: dict[Node, Any] = {
            node: _without_empty_chunks(node.value)
            for node in inputs
            if isinstance(node.value, da.Array)
        }
        self.chunks: dict[Node, Chunks] = {node: x.chunks for node, x in self.arrays.items()}
        for node in in_order(outputs):
            if UNKNOWN in node.shape:
                raise TraceError("cannot trace x[mask] on Dask arrays: index the result instead")
            crossed = self._crossed(node)
            if crossed and not node.reduction:
                raise _crossing.refusal(name, node, crossed, inputs, outputs, self.chunks)
            if crossed:
                self.arrays[node] = _combine.reduce(
                    node, self._chunks_of_rows(node), self.blockwise
                )
                self.chunks[node] = self.arrays[node].chunks
            self._find_chunks(node)

    def _crossed(self, node: Node) -> list[tuple[Node, int]]:
        """The axes of operands that are in several chunks, though the node needs all of them."""
        return [
            (operand, axis)
            for operand, follows in zip(node.operands, node.follows, strict=True)
            for axis, sizes in enumerate(self.chunks[operand])
            if follows[axis] is None and len(sizes) > 1
        ]

    def _chunks_of_rows(self, node: Node) -> Chunks:
        each = [self.chunks[operand] for operand in node.operands]
        return tuple(max(sizes, key=len) for sizes in zip(*each, strict=True))

    def _find_chunks(self, node: Node) -> None:
        """Each axis takes the finest chunks among the axes that it follows."""
        if node in self.chunks:
            return
        chunks: list[tuple[int, ...]] = [(length,) for length in node.shape]
        for operand, follows in zip(node.operands, node.follows, strict=True):
            for axis, sizes in zip(follows, self.chunks[operand], strict=True):
                if axis is not None and len(sizes) > len(chunks[axis]):
                    chunks[axis] = sizes
        self.chunks[node] = tuple(chunks)

    def _cut(
        self, outputs: Sequence[Node], top: Split
    ) -> tuple[list[Node], dict[Node, tuple[Node, Split]]]:
        """Copies of the outputs as one task computes them, and what each of their leaves reads.

        A node that is read along different axes, as x is in `x + x.T`, is copied for each.
        """
        splits: dict[Node, dict[Split, None]] = {node: {top: None} for node in outputs}
        order = in_order(outputs, self.arrays.__contains__)

        def is_leaf(node: Node, split: Split) -> bool:
            followed = {axis for follows in node.follows for axis in follows}
            has_own_axis = any(by is not None and k not in followed for k, by in enumerate(split))
            return node.is_input or node in self.arrays or has_own_axis

        def operands(node: Node, split: Split) -> list[tuple[Node, Split]]:
            return [
                (operand, tuple(None if axis is None else split[axis] for axis in follows))
                for operand, follows in zip(node.operands, node.follows, strict=True)
            ]

        for node in reversed(order):
            for split in splits.get(node, ()):
                for operand, inner in [] if is_leaf(node, split) else operands(node, split):
                    splits.setdefault(operand, {})[inner] = None
        copies: dict[tuple[Node, Split], Node] = {}
        leaves = {}
        for node in order:
            for split in splits.get(node, ()):
                if is_leaf(node, split):
                    copies[node, split] = dataclasses.replace(node)
                    leaves[copies[node, split]] = node, split
                else:
                    inner_copies = tuple(copies[use] for use in operands(node, split))
                    copies[node, split] = dataclasses.replace(node, operands=inner_copies)
        return [copies[node, top] for node in outputs], leaves

    def _array(self, node: Node, chunks: Chunks) -> Any:
        if node.is_input and node not in self.arrays:
            return da.from_array(node.value, chunks)
        whole = self.arrays[node] if node in self.arrays else self.blockwise([node])[0]
        return whole.rechunk(chunks)

    def blockwise(
        self, outputs: Sequence[Node], chunks: Chunks | None = None, result: Chunks | None = None
    ) -> list[Any]:
        """One task for each chunk gives all these outputs, in pieces with the sizes of `result`."""
        chunks = self.chunks[outputs[0]] if chunks is None else chunks
        result = chunks if result is None else result
        top = tuple(axis if len(sizes) > 1 else None for axis, sizes in enumerate(chunks))
        copies, leaves = self._cut(outputs, top)
        arguments: list[Any] = []
        for k, (node, split) in enumerate(leaves.values()):
            if node.is_input and not node.shape and node not in self.arrays:
                arguments += [
                    node.value[()] if isinstance(node.value, np.ndarray) else node.value,
                    None,
                ]
                continue
            sizes = tuple(
                (n,) if by is None else chunks[by] for n, by in zip(node.shape, split, strict=True)
            )
            index = tuple(
                f"whole {k} {axis}" if by is None else f"{by}" for axis, by in enumerate(split)
            )
            arguments += [self._array(node, sizes), index]
        text = write(copies, {copy: f"x{k}" for k, copy in enumerate(leaves)})
        tasks = da.blockwise(
            functools.partial(_run, text, self.options),
            tuple(f"{axis}" for axis in range(len(chunks))),
            *arguments,
            new_axes={f"{k}": result[k] for k, by in enumerate(top) if by is None},
            adjust_chunks={f"{k}": result[k] for k in top if k is not None},
            token=self.name,
            concatenate=True,
            align_arrays=False,
            meta=_meta(outputs[0]),
        )
        if len(outputs) == 1:
            return [tasks]
        return [
            tasks.map_blocks(operator.itemgetter(k), meta=_meta(node))
            for k, node in enumerate(outputs)
        ]


def _meta(node: Node) -> Any:
    return np.empty((0,) * node.ndim, node.dtype)


def make_lazy(
    name: str, inputs: list[Node], outputs: list[Node], check: Node | None, options: Options
) -> list[Any]:
    if check:
        results = make_lazy(name, inputs, outputs, None, options)
        (strays,) = make_lazy(name, inputs, [check], None, options)
        return [
            result.map_blocks(unless_stray, strays, meta=_meta(node))
            for node, result in zip(outputs, results, strict=True)
        ]
    builder = _Builder(name, inputs, outputs, options)
    groups: dict[Chunks, list[Node]] = {}
    for node in dict.fromkeys(outputs):
        if node not in builder.arrays:
            groups.setdefault(builder.chunks[node], []).append(node)
    arrays = dict(builder.arrays)
    for group in groups.values():
        arrays.update(zip(group, builder.blockwise(group), strict=True))
    return [arrays[node] for node in outputs]
