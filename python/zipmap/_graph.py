"""The graph that tracing a function gives, and its text in the library's language."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np

from . import _core

DType = np.dtype[Any]
Shape = tuple[int, ...]
Chunks = tuple[tuple[int, ...], ...]  # of a Dask array: their sizes along each axis
# For each axis of an operand, the axis of the result that follows it position by position; or None
# where one position of the result may read any of that axis.
Follows = tuple[int | None, ...]

UNKNOWN = -1  # the length of x[mask]
_CAPTURED = "an array"


class TraceError(TypeError):
    """A fused function does something that cannot be part of a kernel."""


class NeedsValues(BaseException):
    """Restarts a trace with these numbers as constants. A user's `except Exception` lets it by."""

    def __init__(self, numbers: list[Node]) -> None:
        self.numbers = numbers


class Reduction(NamedTuple):
    name: str
    axes: tuple[int, ...]
    keepdims: bool
    ddof: float = 0


class Shift(NamedTuple):
    """How position i of a result reads near position i of its operands, along one axis."""

    offsets: tuple[int, ...]  # for each operand
    margin: int  # how far from an end the result is made in another way, or a window reaches
    wraps: bool = False


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Node:
    """An input, a literal, or one line of text in which {0}, {1}, ... stand for the operands."""

    name: str  # for messages
    dtype: DType
    shape: Shape
    template: str = ""  # empty for an input
    operands: tuple[Node, ...] = ()
    follows: tuple[Follows, ...] = ()
    value: Any = None  # of an input or a literal
    weak: bool = False  # it stands for a number of Python's, not of NumPy's
    reduction: Reduction | None = None
    shifts: Mapping[int, Shift] = dataclasses.field(default_factory=dict)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def is_input(self) -> bool:
        return not self.template

    @property
    def is_captured(self) -> bool:
        """Whether it is an input that the function did not get as an argument."""
        return self.is_input and self.name == _CAPTURED

    @property
    def is_literal(self) -> bool:
        return bool(self.template) and not self.operands

    def demand(self, use: str, advice: str = "") -> BaseException:
        """What ends a trace that needs this node's value."""
        inputs = [node for node in in_order([self]) if node.is_input]
        if inputs and all(node.weak for node in inputs):
            return NeedsValues(inputs)
        reason = f"cannot trace {use}, since the values of an array are not known yet"
        return TraceError(f"{reason}: {advice}" if advice else reason)

    def __index__(self) -> int:
        raise self.demand("an array as a length, a bound or an axis")

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        raise self.demand(
            "np.array, np.asarray, or a store into an ordinary array",
            "use the value as it is, or with np.stack, astype or np.zeros_like",
        )


def in_order(outputs: Iterable[Node], is_leaf: Callable[[Node], bool] | None = None) -> list[Node]:
    """What the outputs are made from, operands first. A long chain must not recurse."""
    done: dict[Node, None] = {}
    stack = [(node, False) for node in reversed(list(outputs))]
    while stack:
        node, is_ready = stack.pop()
        if is_ready or (is_leaf and is_leaf(node)):
            done[node] = None
        elif node not in done:
            stack.append((node, True))
            stack.extend((operand, False) for operand in reversed(node.operands))
    return list(done)


def write(outputs: Sequence[Node], inputs: Mapping[Node, str]) -> str:
    """The text that computes the outputs from these named nodes."""
    names = dict(inputs)
    lines: list[str] = []
    for node in in_order(outputs, inputs.__contains__):
        if node not in inputs:
            if node.is_input:
                raise TraceError("cannot use a traced array outside the call that made it")
            names[node] = f"t{len(lines)}"
            line = node.template.format(*(names[operand] for operand in node.operands))
            lines.append(f"{names[node]} = {line}")
    # A subscript puts the whole kernel under NumPy's rules for shapes.
    lines.append(", ".join(names[n] + ("" if UNKNOWN in n.shape else "[...]") for n in outputs))
    return "\n".join(lines)


def check_length(node: Node) -> Node:
    if UNKNOWN in node.shape:
        raise TraceError(
            "cannot trace a use of x[mask], whose length depends on values: return it as it is, "
            "or use np.where"
        )
    return node


def reason_of(error: Exception) -> str:
    """The library's message, less its line and column in a text that the user has not seen."""
    return re.sub(r"^line \d+, column \d+: ", "", str(error))


def apply(
    name: str,
    template: str,
    operands: Sequence[Node],
    follows: Sequence[Follows] | None = None,
    dtype: DType | None = None,
    **facts: Any,
) -> Node:
    """A new node, with the shape that the library gives it. It is element-wise by default."""
    node = Node(name, np.dtype(bool), (), template, tuple(map(check_length, operands)), **facts)
    names = {operand: f"x{k}" for k, operand in enumerate(operands) if not operand.is_literal}
    examples = {names[x]: np.broadcast_to(np.zeros((), x.dtype), x.shape) for x in names}
    try:
        found, shape = _core.describe(write([node], names), examples)
    except NameError:
        raise TraceError(f"cannot trace {name}, which zipmap lacks") from None
    except (TypeError, ValueError, SyntaxError) as error:
        kind = TraceError if isinstance(error, SyntaxError) else type(error)
        raise kind(f"{name}: {reason_of(error)}") from None
    if follows is None:
        follows = [broadcast(operand.shape, shape) for operand in operands]
    if dtype is not None and dtype != found:
        template, found = f"{dtype.name}({template})", dtype
    return dataclasses.replace(
        node, template=template, dtype=found, shape=shape, follows=tuple(follows)
    )


def broadcast(shape: Shape, result: Shape) -> Follows:
    axes = enumerate(shape, len(result) - len(shape))
    return tuple(axis if length == result[axis] else None for axis, length in axes)


def except_along(x: Node, axes: Iterable[int]) -> Follows:
    mixed = set(axes)
    return tuple(None if axis in mixed else axis for axis in range(x.ndim))


def spell(number: complex) -> str:
    if isinstance(number, complex):
        return f"complex({number.real!r}, {number.imag!r})"
    return repr(number)


def as_input(name: str, value: Any) -> Node:
    if type(value) in (float, complex):
        return Node(name, np.dtype(type(value)), (), value=value, weak=True)
    if not all(isinstance(length, int | np.integer) for length in value.shape):
        raise TraceError(f"{name} has chunks of unknown size: call compute_chunk_sizes() first")
    return Node(name, value.dtype.newbyteorder("="), value.shape, value=value)


def as_node(value: Any) -> Node:
    """The node for an operand. An array that is not traced becomes one more input."""
    if isinstance(value, Node):
        return value
    if isinstance(value, np.longdouble | np.clongdouble):
        raise TraceError(f"cannot trace a number of {value.dtype}, which zipmap lacks")
    if isinstance(value, np.number | np.bool_):
        text = f"{value.dtype.name}({spell(value.item())})"
        return Node("a number", value.dtype, (), text, value=value)
    for kind in (bool, int, float, complex):
        if isinstance(value, kind):
            number = kind(value)  # type: ignore[arg-type]
            return Node("a number", np.dtype(kind), (), spell(number), value=number, weak=True)
    if not isinstance(value, np.ndarray | list | tuple | range):
        raise TraceError(f"cannot trace an operand of {type(value)}; pass arrays as arguments")
    return as_input(_CAPTURED, np.asanyarray(value))


def cast(x: Node, dtype: DType, *, loosely: bool = False) -> Node:
    """`loosely` leaves a literal weak, so that the library can still simplify x**2."""
    if x.is_literal:
        with np.errstate(all="ignore"):
            number = np.array(x.value).astype(dtype)[()]
        return as_node(number.item() if loosely else number)
    if x.dtype == dtype and (loosely or not x.weak):
        return x
    return apply(f"a cast to {dtype}", dtype.name + "({0})", [x])


def samples(nodes: Sequence[Node]) -> list[Any]:
    """Small operands on which NumPy shows what dtype it would give."""
    # Beside an array, NumPy 1 narrows a scalar by its value. An unknown integer might then wrap.
    integers = all(x.dtype.kind in "biu" for x in nodes) and any(x.shape for x in nodes)

    def sample(node: Node) -> Any:
        if node.is_literal:
            return node.value
        one = np.ones((1,) if node.shape or integers else (), node.dtype)
        return one.item() if node.weak else one

    return [sample(node) for node in nodes]
