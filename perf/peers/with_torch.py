"""Eager PyTorch, with its fused built-ins, writing into tensors made beforehand where it can."""

import functools

import numpy as np
import torch
from torch.nn import functional

from .arrays import Array, Call, dtype_named
from .notation import DTYPES, REDUCERS, Function, index_shape, to_function
from .results import Result
from .with_numpy import full_arrays


def start(threads: int) -> str:
    torch.set_num_threads(threads)
    torch.set_grad_enabled(False)
    return f"PyTorch {torch.__version__}"


def from_numpy(array: Array) -> Array:
    """Shares the array's memory."""
    if array.dtype == dtype_named("bfloat16"):
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def to_numpy(output: Array) -> Array:
    if output.dtype == torch.bfloat16:
        return output.view(torch.int16).numpy().view(dtype_named("bfloat16"))
    return output.numpy()


def segment_sum(x: Array, ids: Array, length: int) -> Array:
    return x.new_zeros(length).index_add_(0, ids, x)


def nanstd(x: Array, axis: int) -> Array:
    return (x - x.nanmean(axis, True)).square().nanmean(axis, True).sqrt()


def from_text(result: Result) -> Function:
    def reducer(name: str) -> Function:
        reduce = getattr(torch, {"min": "amin", "max": "amax"}.get(name, name))
        return lambda x, axis=None, keepdims=True: (
            reduce(x) if axis is None else reduce(x, axis, keepdims)
        )

    def cast(name: str) -> Function:
        return lambda x: x.to(getattr(torch, name))

    rank = max(len(given["shape"]) for given in result["inputs"])
    shapes = [
        index_shape(result, axis) for axis in range(rank) if "iteridx" in result["expression"]
    ]
    names: dict[str, Function] = {
        "iteridx": lambda i: torch.arange(shapes[i][i], dtype=torch.int32).reshape(shapes[i]),
        "maximum": torch.clamp_min,  # unlike torch.maximum, these take a number too
        "minimum": torch.clamp_max,
        "fma": lambda a, b, c: torch.addcmul(c, a, b),
        "rint": torch.round,
        "concatenate": lambda parts, axis: torch.cat(parts, axis),
        "stack": lambda parts, axis: torch.stack(parts, axis),
        "take_along_axis": lambda x, indices, axis: x.gather(axis, indices),
        "cumsum": lambda x, axis: x.cumsum(axis),
        # torch.bincount's shape depends on its values, which torch.compile cannot fuse.
        "bincount": lambda ids, length: segment_sum(torch.ones_like(ids), ids, length),
        "segment_sum": segment_sum,
        "nanmean": lambda x, axis: x.nanmean(axis, True),
        "nanstd": nanstd,
    }
    names |= {name: reducer(name) for name in REDUCERS}
    names |= {short: cast(long) for short, long in DTYPES.items()}
    return to_function(result, torch, names)


BUILT_INS: dict[str, Function] = {
    "gelu": lambda x: functional.gelu(x, approximate="tanh"),
    "swiglu_bf16": lambda a, b: functional.silu(a).mul_(b),
    "softmax": lambda x: torch.softmax(x, 1),
    "layernorm": lambda x, w, b: functional.layer_norm(x, w.shape, w, b, 1e-5),
    "cross_entropy": lambda x, k: functional.cross_entropy(x, k[:, 0], reduction="none"),
}

TERMS = [torch.tensor(term / 10) for term in range(1, 10)]


def poly8(a: Array, out: Array) -> Array:
    torch.add(TERMS[1], a, alpha=0.1, out=out)
    for term in TERMS[2:]:
        torch.addcmul(term, out, a, out=out)
    return out


def adam(p: Array, g: Array, m: Array, v: Array, p1: Array, m1: Array, v1: Array) -> Array:
    torch.lerp(m, g, 0.1, out=m1)
    torch.mul(v, 0.999, out=v1).addcmul_(g, g, value=0.001)
    torch.sqrt(v1, out=p1).add_(1e-8)
    return torch.addcdiv(p, m1, p1, value=-0.001, out=p1), m1, v1


def select(a: Array, b: Array, c: Array, out: Array, spare: Array) -> Array:
    yes, no = torch.addcmul(c, a, b, out=out), torch.mul(c, 0.5, out=spare)
    return torch.where(a > b, yes, no, out=out)


# Each takes the inputs and then tensors of the full shape, as many as it names.
IDIOMS: dict[str, Function] = BUILT_INS | {
    "fma": lambda a, b, c, out: torch.addcmul(c, a, b, out=out),
    "fma_bf16": lambda a, b, c, out: torch.addcmul(c, a, b, out=out),
    "axpby_f64": lambda a, b, out: torch.mul(a, 2, out=out).add_(b, alpha=3),
    "select": select,
    "poly8": poly8,
    "bias_clamp": lambda x, s, b, out: torch.addcmul(b, x, s, out=out).clamp_(0, 6),
    "rgb_normalize": lambda x, m, s, out: out.copy_(x).sub_(m).mul_(s),
    "transposed": lambda a, b, out: torch.add(a, b, out=out),
    "adam": adam,
    "sq_distance": lambda a, b, spare: torch.sub(a, b, out=spare).dot(spare),
    "column_sum": lambda x, spare: torch.mul(x, x, out=spare).sum(0),
    "outer_min": lambda a, b, spare: torch.sub(a, b, out=spare).abs_().amin(1),
    "add_i16": lambda a, b, out: torch.add(a, b, out=out),
    "decimate": lambda a, b, out: torch.sub(a, b, alpha=0.5, out=out),
    "add_saturate": lambda a, b, out: torch.bitwise_not(a, out=out).clamp_max_(b).add_(a),
    "embedding": lambda table, ids: functional.embedding(ids, table).mul_(8),
    "running_sum": lambda a, b, out: torch.mul(a, b, out=out).cumsum_(0),
    "histogram": lambda x: torch.bincount((x * 64).add_(128).int(), minlength=257),
    "complex_mix": lambda a, b, out: torch.mul(a, b.conj(), out=out),
}


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    functions = [IDIOMS.get(result["name"]) or from_text(result)]
    if result["name"] == "sq_distance":  # whose dot is only as good as the BLAS
        functions.append(lambda a, b: functional.mse_loss(a, b, reduction="sum"))
    return [
        functools.partial(function, *map(from_numpy, inputs + full_arrays(function, inputs)))
        for function in functions
    ]
