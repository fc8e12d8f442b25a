"""torch.compile, specialised to each shape, on the text and on PyTorch's built-in if it has one."""

import functools

import torch
from torch._inductor.cpu_vec_isa import pick_vec_isa

from . import with_torch
from .arrays import Array, Call
from .results import Result

to_numpy = with_torch.to_numpy


def start(threads: int) -> str:
    isa = pick_vec_isa()
    if not isa:
        raise SystemExit("torch.compile found no vector instructions, so the race would be unfair")
    with_torch.start(threads)
    return f"torch.compile {torch.__version__} on {str(isa).split()[0]}"


def candidates(result: Result, inputs: list[Array]) -> list[Call]:
    torch.compiler.reset()  # so that no call checks the guards of another size
    functions = [with_torch.from_text(result), with_torch.BUILT_INS.get(result["name"])]
    tensors = [with_torch.from_numpy(x) for x in inputs]
    return [
        functools.partial(torch.compile(function, dynamic=False, fullgraph=True), *tensors)
        for function in functions
        if function
    ]
