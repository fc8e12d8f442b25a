"""The refusal of what needs more than one chunk at a time, with the call that would work."""

from collections.abc import Mapping
from typing import NamedTuple

from ._graph import Chunks, Node, TraceError, in_order


class _Reach(NamedTuple):
    """How one axis of a value reads one chunked axis of the arguments."""

    origin: int
    lowest: int = 0  # of the offsets from a position to those that it reads
    highest: int = 0
    margin: int = 0
    boundaries: frozenset[str] = frozenset()


def _reaches(
    output: Node, chunks: Mapping[Node, Chunks], lazy: list[Node]
) -> dict[int, _Reach] | None:
    """None unless each position of the output reads only positions at fixed offsets."""
    found = {x: {k: _Reach(k) for k, sizes in enumerate(chunks[x]) if len(sizes) > 1} for x in lazy}
    for node in in_order([output]):
        if node.is_input and node.shape and node not in lazy:
            return None  # map_overlap would not cut it to fit
        mine = found.setdefault(node, {})
        for k, (operand, follows) in enumerate(zip(node.operands, node.follows, strict=True)):
            for axis, reach in found[operand].items():
                target = follows[axis]
                if target is None and axis not in node.shifts:
                    return None
                if target is None:
                    target, (offsets, margin, wraps) = axis, node.shifts[axis]
                    is_slice = node.name == "a slice"
                    reach = _Reach(
                        reach.origin,
                        reach.lowest + offsets[k],
                        reach.highest + offsets[k],
                        reach.margin + margin,
                        reach.boundaries
                        | (set() if is_slice else {"periodic" if wraps else "none"}),
                    )
                other = mine.get(target, reach)
                if other.origin != reach.origin:
                    return None
                mine[target] = _Reach(
                    reach.origin,
                    min(reach.lowest, other.lowest),
                    max(reach.highest, other.highest),
                    max(reach.margin, other.margin),
                    reach.boundaries | other.boundaries,
                )
    return found[output]


def _map_overlap(
    name: str, inputs: list[Node], output: Node, chunks: Mapping[Node, Chunks]
) -> str | None:
    lazy = [node for node in inputs if hasattr(node.value, "chunks")]
    reaches = _reaches(output, chunks, lazy)
    if not reaches or any(node.shape != output.shape for node in lazy):
        return None
    depths, boundaries = {}, {}
    for axis, reach in sorted(reaches.items()):
        depth = max(-reach.lowest, reach.highest, reach.margin)
        smallest = min(min(chunks[node][axis]) for node in lazy)
        if reach.origin != axis or len(reach.boundaries) > 1 or depth > smallest:
            return None
        depths[axis], boundaries[axis] = depth, min(reach.boundaries, default="none")
    arguments = [x.name for x in lazy] + [f"{x.name}={x.name}" for x in inputs if x not in lazy]
    return (
        f"dask.array.map_overlap({name}, {', '.join(arguments)}, depth={depths}, "
        f"boundary={boundaries}, dtype='{output.dtype}')"
    )


def _rechunks(outputs: list[Node], chunks: Mapping[Node, Chunks]) -> list[str]:
    """The calls that join every axis of an argument that some node needs whole."""
    whole: dict[Node, set[int]] = {}
    calls = []
    for node in reversed(in_order(outputs)):
        mine = whole.get(node, set())
        for operand, follows in zip(node.operands, node.follows, strict=True):
            whole.setdefault(operand, set()).update(
                k
                for k, axis in enumerate(follows)
                if axis in mine or (axis is None and not node.reduction)
            )
        if node.is_input and hasattr(node.value, "chunks"):
            axes = {axis: -1 for axis in sorted(mine) if len(chunks[node][axis]) > 1}
            calls += [f"{node.name}.rechunk({axes})"] if axes else []
    return calls[::-1]


def refusal(
    name: str,
    node: Node,
    crossed: list[tuple[Node, int]],
    inputs: list[Node],
    outputs: list[Node],
    chunks: Mapping[Node, Chunks],
) -> TraceError:
    operand, axis = crossed[0]
    overlap = _map_overlap(name, inputs, outputs[0], chunks) if len(outputs) == 1 else None
    return TraceError(
        f"{node.name} cannot cross the {len(chunks[operand][axis])} chunks of axis {axis}: "
        + (f"call {overlap}, or " if overlap else "")
        + f"pass {' and '.join(_rechunks(outputs, chunks))}"
    )
