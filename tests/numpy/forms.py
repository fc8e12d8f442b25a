"""Runs texts with views, joins and gathers in the command and in NumPy, whose language they are.

Either both refuse a text, or both give the same shapes, dtypes and values. ZIPMAP names the
command. ROUNDS multiplies the number of random texts, and SEED is the seed of the first.
"""

import ast
import functools
import io
import math
import os
import random
import subprocess
import unittest

import numpy as np

ROUNDS = int(os.environ.get("ROUNDS", "1"))
SEED = int(os.environ.get("SEED", "0"))
DTYPES = {"bool": "b1", "u8": "u1", "i16": "i2", "i32": "i4", "i64": "i8", "f16": "f2"}
DTYPES |= {"i8": "i1", "f32": "f4", "f64": "f8"}
REDUCERS = ["sum", "prod", "mean", "min", "max", "any", "all", "argmin", "argmax"]
NUMPY_NAMES = """reshape transpose squeeze broadcast_to concatenate stack roll diff arange
    take take_along_axis clip floor log abs sqrt exp rint where minimum maximum"""


def pad(array, pad_width, mode="constant", **keywords):
    """Before 2.0, NumPy loses the period where unequal widths pass the length of the axis."""
    padded = np.pad(array, pad_width, mode, **keywords)
    if mode not in ("reflect", "wrap") or padded.size == 0:
        return padded
    for axis, (before, after) in enumerate(np.broadcast_to(pad_width, (array.ndim, 2))):
        length = array.shape[axis]
        period = [*range(length), *(range(length - 2, 0, -1) if mode == "reflect" else ())]
        array = np.take(array, np.take(period, range(-before, length + after), mode="wrap"), axis)
    return array


class Cast:
    """A dtype's name, which is a function too."""

    def __init__(self, code):
        self.dtype = np.dtype(code)

    def __call__(self, value):
        return np.asarray(value).astype(self.dtype)


NAMES = {name: getattr(np, name) for name in NUMPY_NAMES.split()}
NAMES |= {name: functools.partial(getattr(np, name), keepdims=True) for name in REDUCERS}
NAMES |= {name: Cast(code) for name, code in DTYPES.items()}
NAMES |= {"pad": pad, "rsqrt": lambda x: 1 / np.sqrt(x), "inf": np.inf}
NAMES["sliding_window_view"] = np.lib.stride_tricks.sliding_window_view


def by_numpy(text, inputs):
    """The outputs, or None for a refusal."""
    *assignments, last = ast.parse(text).body
    names = NAMES | inputs
    try:
        exec(compile(ast.Module(assignments, []), "text", "exec"), names)  # noqa: S102
        outputs = eval(compile(ast.Expression(last.value), "text", "eval"), names)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return [np.asarray(output) for output in (outputs if type(outputs) is tuple else [outputs])]


def by_zipmap(text, inputs, n_outputs):
    """The command's exit status, its message and its outputs."""
    given = io.BytesIO()
    for array in inputs.values():
        np.save(given, array)
    words = [os.environ["ZIPMAP"], "eval", *["-o", "-"] * n_outputs, "--", text]
    words += [f"{name}=-" for name in inputs]
    done = subprocess.run(words, input=given.getvalue(), capture_output=True, check=False)
    stream = io.BytesIO(done.stdout)
    outputs = [np.load(stream) for _ in range(0 if done.returncode else n_outputs)]
    return done.returncode, done.stderr.decode(), outputs


def sample(seed, dtype, shape):
    numbers = np.random.default_rng(seed)
    if dtype[0] == "f":
        return numbers.normal(size=shape).astype(DTYPES[dtype])
    return numbers.integers(*{"bool": (0, 2), "u8": (0, 256)}.get(dtype, (-9, 10)), shape).astype(
        DTYPES[dtype]
    )


def samples(declarations):
    """Inputs from words such as `x:f32[2,3]`."""
    inputs = {}
    for seed, word in enumerate(declarations.split()):
        name, dtype, shape = word.replace("[", ":[").split(":")
        inputs[name] = sample(seed, dtype, ast.literal_eval(shape))
    return inputs


class Drawing:
    """A random text. Each statement is one form or op on earlier values, and a few are wrong."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.dtype = self.dice.choice(["i64", "i64", "i32", "i16", "f32", "f64"])
        shape = [self.dice.choice([0, *[1, 2, 3, 4, 5, 6, 8, 12, 35] * 3]) for _ in range(4)]
        shape = shape[: self.dice.choice([0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4])]
        # Small whole numbers, whose sums are exact in any order.
        self.inputs = {
            name: sample(seed, "i64", own).astype(DTYPES[self.dtype])
            for name, own in [("a", shape), ("b", shape[self.dice.randint(0, 1) :])]
        }
        self.values = {"b": self.inputs["b"], "a": self.inputs["a"]}
        self.statements = []

    def rarely(self, one_in=25):
        return self.dice.randrange(one_in) == 0

    def listed(self, items):
        items = [*map(str, items)]
        if self.rarely(4):
            return f"[{', '.join(items)}]"
        return f"({', '.join(items)}{',' * (len(items) == 1)})"

    def one_or_listed(self, items):
        return str(items[0]) if len(items) == 1 and not self.rarely(3) else self.listed(items)

    def keyword(self, name, value):
        return f"{name}={value}" if self.rarely(2) else value

    def axis(self, rank):
        return self.dice.randrange(-rank, rank) if rank and not self.rarely(40) else rank

    def position(self, x, shape, axis):
        if not self.rarely(5):
            return self.dice.randint(-shape[axis] - 1, shape[axis])
        return self.dice.choice(["{}", "{}//2", "{} - 1", "-({}//3)", "{} % 4"]).format(
            f"{x}.shape[{axis}]"
        )

    def subscript(self, x, shape, axis):
        if self.rarely(5):
            return str(self.position(x, shape, axis))
        start = self.dice.choice(["", "", "", 1, self.position(x, shape, axis)])
        stop = self.dice.choice(["", "", "", -1, self.position(x, shape, axis)])
        step = self.dice.choice(["", "", "", ":", ":1", ":2", ":3", ":-1", ":-2"])
        start, stop = (stop, start) if "-" in step else (start, stop)
        return f"{start}:{stop}{':0' if self.rarely(100) else step}"

    def index(self, x, shape):
        parts = [self.subscript(x, shape, axis) for axis in range(len(shape))]
        first = self.dice.randint(0, len(parts))
        if self.rarely(2) or not parts:
            parts[first : self.dice.randint(first, len(parts))] = ["..."]
        else:
            del parts[first + 1 :]
        for extra, one_in in [("None", 4), ("None", 10), (":", 40), ("...", 40)]:
            if self.rarely(one_in):
                parts.insert(self.dice.randint(0, len(parts)), extra)
        return f"{x}[{', '.join(parts)}]"

    def indices(self, lengths, length):
        """Indices of the shape `lengths`, in range for an axis of `length`, as a new input."""
        name, dtype = f"k{len(self.inputs)}", self.dice.choice(["i1", "i2", "i4", "i8", "u1"])
        bounds = (0 if dtype == "u1" else max(-length, -128), max(min(length, 128), 1))
        drawn = np.random.default_rng(self.dice.randrange(99)).integers(*bounds, lengths, dtype)
        self.inputs[name] = np.asarray(drawn)
        self.values = {name: self.inputs[name]} | self.values
        return self.dice.choice([name, name, f"({name} | 0)"])

    def index_shape(self):
        return [self.dice.choice([1, 2, 3, 40]) for _ in range(self.dice.choice([0, 1, 1, 2]))]

    def gather(self, x, shape):
        if not all(shape) or not shape:
            return f"{x}[None]"
        parts, lengths = (
            [self.subscript(x, shape, k) for k in range(len(shape))],
            self.index_shape(),
        )
        for axis in {self.dice.randrange(len(shape)) for _ in range(self.dice.randint(1, 3))}:
            own = [1 if self.rarely(4) else n for n in lengths[self.rarely(4) :]]
            parts[axis] = "[-1, 0]" if self.rarely(8) else self.indices(own, shape[axis])
        for extra in ("None", "..."):
            if self.rarely(5):
                parts.insert(self.dice.randint(0, len(parts)), extra)
        return f"{x}[{', '.join(parts)}]"

    def take(self, x, shape):
        if not all(shape) or not shape:
            return f"{x}[None]"
        axis = None if self.rarely(5) else self.dice.randrange(-len(shape), len(shape))
        table = [math.prod(shape)] if axis is None else [*shape]
        length, along = table[axis or 0], self.keyword("axis", axis)
        if self.rarely(2):
            table = [1 if self.rarely(4) else n for n in table]
            table[axis or 0] = self.dice.choice([1, 2, 40])
            return f"take_along_axis({x}, {self.indices(table, length)}, {along})"
        mode = self.dice.choice(["", ", mode='clip'", ", mode='wrap'"])
        indices = self.indices(self.index_shape(), length * (3 if mode else 1))
        return f"take({x}, {indices}, {along}{mode})"

    def reshape(self, x, shape):
        left, lengths = math.prod(shape), []
        for _ in range(self.dice.randint(0, 3)):
            lengths.append(self.dice.choice([n for n in range(1, 13) if left % n == 0]))
            left //= lengths[-1]
        last = self.dice.choice([-1, left, f"{x}.size // {math.prod(lengths)}"])
        lengths.append(left + 1 if self.rarely() else last)
        self.dice.shuffle(lengths)
        return f"reshape({x}, {self.one_or_listed(lengths)})"

    def transpose(self, x, shape):
        if self.rarely(3) or not shape:
            return self.dice.choice([f"{x}.T", f"transpose({x})"])
        order = [axis - len(shape) * self.rarely(4) for axis in range(len(shape) + self.rarely())]
        self.dice.shuffle(order)
        return f"transpose({x}, {self.keyword('axes', self.listed(order))})"

    def squeeze(self, x, shape):
        axes = [axis for axis, length in enumerate(shape) if length == 1 or self.rarely()]
        return f"squeeze({x}, axis={tuple(axes[:2])})" if axes else f"squeeze({x})"

    def broadcast_to(self, x, shape):
        lengths = [1] * self.dice.randint(0, 1) + [*shape]
        lengths = [self.dice.randint(1, 4) if n == 1 or self.rarely() else n for n in lengths]
        return f"broadcast_to({x}, {self.keyword('shape', self.one_or_listed(lengths))})"

    def sliding_window_view(self, x, shape):
        axes = [self.axis(len(shape)) for _ in range(self.dice.randint(1, 2))]
        axes, named = (range(len(shape)), False) if self.rarely(3) else (axes, True)
        lengths = [self.dice.randint(1, min(4, [*shape, 1][axis] + 1)) for axis in axes]
        over = f", {self.keyword('axis', self.one_or_listed(axes))}" if named else ""
        return f"sliding_window_view({x}, {self.one_or_listed(lengths)}{over})"

    def partner(self, x):
        names = [name for name in self.values if not name.startswith("k")]
        alike = [name for name in names if self.values[name].shape == self.values[x].shape]
        name = self.dice.choice(names if self.rarely(10) else alike)
        return self.dice.choice([name, name, f"-{name}", f"{name}[::-1]" if name != "b" else name])

    def join(self, x, shape):
        stacks = self.rarely(2)
        pieces = [x, *(self.partner(x) for _ in range(self.dice.randint(0, 3)))]
        self.dice.shuffle(pieces)
        axis = "None" if self.rarely(8) and not stacks else self.axis(len(shape) + stacks)
        along = "" if self.rarely(5) else f", {self.keyword('axis', axis)}"
        return f"{'stack' if stacks else 'concatenate'}({self.listed(pieces)}{along})"

    def roll(self, x, shape):
        count = self.dice.choice([0, 1, 1, 1, 2, 3]) if shape else 0
        shifts = [self.dice.randint(-9, 9) for _ in range(1 if self.rarely(4) else count or 1)]
        axes = self.one_or_listed([self.axis(len(shape)) for _ in range(count)])
        along = f", {self.keyword('axis', axes)}" if count else ""
        return f"roll({x}, {self.one_or_listed(shifts)}{along})"

    def diff(self, x, shape):
        order = self.dice.choice(["", "", ", 1", ", 2", ", n=3"])
        along = "" if self.rarely(3) else f", axis={self.axis(len(shape))}"
        ends = [end for end in ("prepend", "append") if self.rarely(4)]
        added = [
            f", {end}={self.dice.choice([f'{self.dtype}(5)', self.partner(x)])}" for end in ends
        ]
        return f"diff({x}{order}{along}{''.join(added)})"

    def pad(self, x, shape):
        def width():
            return -1 if self.rarely(150) else self.dice.choice([0, 0, 1, 1, 2, 3, 9])

        def pair():
            return self.listed([width(), width()])

        widths = self.dice.choice([width(), pair(), *[self.listed(pair() for _ in shape)] * 2])
        mode = self.dice.choice(["constant", "edge", "reflect", "wrap"])
        rest = self.keyword("mode", self.dice.choice([f'"{mode}"', f"'{mode}'"]))
        if mode == "constant":
            constants = self.dice.choice([7, pair(), self.listed(pair() for _ in shape)])
            rest = self.dice.choice([rest, f"constant_values={constants}"])
        return f"pad({x}, {widths}, {rest})" if shape else f"{x}[None]"

    def arange(self, x, shape):
        start, step = self.dice.randint(-5, 5), self.dice.choice([1, 2, -1, -3])
        length = f"{x}.shape[-1]" if shape else 3
        bounds = self.dice.choice([length, f"{start}, {start} + {length}*{step}, {step}"])
        return f"{x} + arange({bounds}, dtype={self.dtype})"

    def reduce(self, x, shape):
        reducer = self.dice.choice(["sum", "sum", "min", "max", "argmin", "argmax"])
        count = self.dice.choice([1, 1, 2]) if "arg" not in reducer else 1
        axes = [self.axis(len(shape)) for _ in range(count)]
        over = "None" if self.rarely(6) or not shape else axes[0] if count == 1 else tuple(axes)
        return f"{self.dtype}({reducer}({x}, axis={over}, keepdims={self.rarely(2)}) % 64)"

    def combine(self, x, _):
        patterns = ["{0} + {1}", "{0} - {1}", "maximum({0}, {1})", "where({0} > {1}, {0}, -{1})"]
        return self.dice.choice(patterns).format(x, self.partner(x))

    def text(self):
        forms = [self.index, self.index, self.index, self.reshape, self.transpose, self.join]
        forms += [self.join, self.broadcast_to, self.sliding_window_view, self.roll, self.diff]
        forms += [
            self.pad,
            self.pad,
            self.arange,
            self.squeeze,
            self.gather,
            self.gather,
            self.take,
        ]
        for step in range(self.dice.randint(1, 6)):
            x = [*self.values][-1]
            draw = self.dice.choice(forms + [self.reduce, self.combine] * (3 if step else 0))
            line = draw(x, self.values[x].shape)
            self.statements.append(f"t{step} = {line}")
            outputs = by_numpy(line, self.values)
            if outputs is None or outputs[0].size > 20000 or outputs[0].ndim > 6:
                break
            self.values[f"t{step}"] = outputs[0]
        others = [self.dice.choice([*self.values])] * self.rarely(4)
        return "; ".join([*self.statements, ", ".join([f"t{step}", *others])])


# fmt: off
JOBS = {
    "heat": ("u:f32[70,130]", """c = u[1:-1, 1:-1]
c + 0.2*(u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4*c)"""),
    "heat_periodic": ("u:f32[70,130]",
        "u + 0.2*(roll(u, 1, 0) + roll(u, -1, 0) + roll(u, 1, 1) + roll(u, -1, 1) - 4*u)"),
    "heat_insulated": ("u:f64[40,50]", """p = pad(u, 1, mode="edge")
u + 0.2*(p[:-2, 1:-1] + p[2:, 1:-1] + p[1:-1, :-2] + p[1:-1, 2:] - 4*u)"""),
    "laplacian_3d": ("u:f32[12,20,37]", """x = diff(u, 2, 0)[:, 1:-1, 1:-1]
x + diff(u, 2, 1)[1:-1, :, 1:-1] + diff(u, 2, 2)[1:-1, 1:-1]"""),
    "life": ("x:bool[40,70]", """c = u8(x); h = c + roll(c, 1, 1) + roll(c, -1, 1)
n = h + roll(h, 1, 0) + roll(h, -1, 0); (n == 3) | (x & (n == 4))"""),
    "rope": ("x:f32[9,32,128] c:f32[9,1,64] s:f32[9,1,64]",
        "a = x[..., :64]; b = x[..., 64:]; concatenate((a*c - b*s, a*s + b*c), axis=-1)"),
    "rope_pairs": ("x:f32[9,32,64,2] c:f32[9,1,64] s:f32[9,1,64]",
        "a = x[..., 0]; b = x[..., 1]; stack((a*c - b*s, a*s + b*c), axis=-1)"),
    "rope_interleaved": ("x:f32[9,4,64] c:f32[9,32] s:f32[9,32]", """a = x[..., ::2]
b = x[..., 1::2]; c = c[:, None]; s = s[:, None]
reshape(stack([a*c - b*s, a*s + b*c], -1), x.shape)"""),
    "rotate_half": ("x:f32[5,8,96] c:f32[96] s:f32[96]", """h = x.shape[-1]//2
x*c + concatenate((-x[..., h:], x[..., :h]), axis=-1)*s"""),
    "swiglu": ("x:f32[33,200]",
        "g = x[..., :x.shape[-1]//2]; g / (1 + exp(-g)) * x[..., x.shape[-1]//2:]"),
    "causal_softmax": ("x:f32[3,40,40]", """i = arange(x.shape[-1])
y = where(i[:, None] >= i, x, f32(-inf)); e = exp(y - max(y, axis=-1)); e / sum(e, axis=-1)"""),
    "group_norm": ("x:f32[2,12,9,9]", """g = reshape(x, (x.shape[0], 4, -1))
d = g - mean(g, axis=2, keepdims=True)
reshape(d * rsqrt(mean(d*d, axis=2, keepdims=True) + 1e-5), x.shape)"""),
    "split_heads": ("x:f16[2,17,96]", "transpose(reshape(x, (2, -1, 6, 16)), (0, 2, 1, 3))"),
    "repeat_heads": ("x:f16[17,2,32]",
        "reshape(broadcast_to(x[:, :, None], (17, 2, 4, 32)), (17, 8, 32))"),
    "append_to_cache": ("k:f16[4,30,64] x:f16[4,64]", "concatenate((k, x[:, None]), axis=1)"),
    "quantize_blocks": ("x:f32[300,32]", "d = max(abs(x), axis=1)/127; i8(rint(x/d)), f16(d)"),
    "unpack_nibbles": ("q:u8[50,16] d:f32[50]",
        "reshape((f32(concatenate((q & 15, q >> 4), axis=1)) - 8) * d[:, None], -1)"),
    "luma": ("x:u8[5000,3]",
        "p = i32(x); u8((77*p[:, 0] + 150*p[:, 1] + 29*p[:, 2] + 128) >> 8)"),
    "blur": ("x:u8[50,300]", """p = i16(x); h = p[:, :-2] + 2*p[:, 1:-1] + p[:, 2:]
u8((h[:-2] + 2*h[1:-1] + h[2:] + 8) >> 4)"""),
    "add_saturate": ("a:u8[5000] b:u8[5000]", "u8(minimum(i16(a) + b, 255))"),
    "sobel": ("x:f32[40,60]", """p = pad(x, 1, mode="reflect"); h = p[:, 2:] - p[:, :-2]
v = p[2:] - p[:-2]; h[:-2] + 2*h[1:-1] + h[2:], v[:, :-2] + 2*v[:, 1:-1] + v[:, 2:]"""),
    "bgr_to_planar_rgb": ("x:u8[30,50,3]", "f32(transpose(x[..., ::-1], (2, 0, 1))) / 255"),
    "add_alpha": ("x:u8[30,50,3]", "pad(x, ((0, 0), (0, 0), (0, 1)), constant_values=255)"),
    "rotate_image": ("x:u8[70,90]", "x.T[::-1], x[::-1, ::-1]"),
    "upsample": ("x:f32[20,30]",
        "reshape(broadcast_to(x[:, None, :, None], (20, 2, 30, 2)), (40, 60))"),
    "pixel_shuffle": ("x:f32[2,12,10,14]",
        "reshape(transpose(reshape(x, (2, 3, 2, 2, 10, 14)), (0, 1, 4, 2, 5, 3)), (2, 3, 20, 28))"),
    "patches": ("x:f32[3,32,48]",
        "reshape(transpose(reshape(x, (3, 4, 8, 6, 8)), (1, 3, 0, 2, 4)), (24, -1))"),
    "max_pool": ("x:f32[3,20,36]",
        "max(reshape(x, (3, x.shape[1]//2, 2, -1, 2)), axis=(2, 4), keepdims=False)"),
    "overlapping_pool": ("x:f32[3,21,37]",
        """p = pad(x, ((0, 0), (1, 1), (1, 1)), constant_values=-inf)
w = sliding_window_view(p, (3, 3), axis=(1, 2))[:, ::2, ::2]
max(w, axis=(-2, -1), keepdims=False), argmax(reshape(w, (3, 11, 19, 9)), -1, keepdims=False)"""),
    "moving_average": ("x:f64[3000]", "mean(sliding_window_view(x, 20), axis=-1, keepdims=False)"),
    "filter": ("x:f32[3000] k:f32[31]", """p = pad(x, (k.size - 1, 0))
sum(sliding_window_view(p, k.size) * k[::-1], axis=1, keepdims=False)"""),
    "convolution": ("x:f32[3,18,22] k:f32[4,3,3,3]",
        """w = sliding_window_view(pad(x, ((0, 0), (1, 1), (1, 1))), (3, 3), axis=(1, 2))
sum(w * k[:, :, None, None], axis=(1, 4, 5), keepdims=False)"""),
    "total_variation": ("x:f64[40,50]", """v = sum(abs(diff(x, axis=0)), keepdims=False)
v + sum(abs(diff(x)), keepdims=False)"""),
    "trapezoid": ("x:f64[999] y:f64[999]", "sum(diff(x) * (y[1:] + y[:-1]), keepdims=False) / 2"),
    "polygon_area": ("p:f64[100,2]", """x = p[:, 0]; y = p[:, 1]
sum(x*roll(y, -1) - y*roll(x, -1)) / 2"""),
    "cross_product": ("a:f32[500,3] b:f32[500,3]",
        "roll(a, -1, 1)*roll(b, 1, 1) - roll(a, 1, 1)*roll(b, -1, 1)"),
    "fft_shift": ("x:f32[31,48]", "roll(x, (x.shape[0]//2, x.shape[1]//2), axis=(0, 1))"),
    "haar": ("x:f32[8,256]", "a = x[:, ::2]; b = x[:, 1::2]; concatenate((a + b, a - b), 1) / 2"),
    "diagonal": ("x:i32[40,40]", "reshape(x, -1)[::x.shape[0] + 1], x + x.T"),
    "matrix_product": ("a:f32[20,30] b:f32[30,17]",
        "sum(a[:, :, None] * b, axis=1, keepdims=False)"),
    "nearest": ("a:f32[200,3] b:f32[90,3]", """d = sum((a[:, None] - b)**2, axis=2, keepdims=False)
argmin(d, axis=1, keepdims=False)"""),
    "nbody": ("p:f32[130,3]", """d = p[None] - p[:, None]; w = rsqrt(sum(d*d, axis=2) + 0.01)
sum(d*(w*w*w), axis=1)"""),
    "normalize_rows": ("x:f32[3,3]", "x / sum(x, axis=1, keepdims=False)[:, None]"),
    "embedding": ("t:f32[256,640] i:u8[4,9]", "t[i] * 8"),
    "embedding_bag": ("t:f32[256,48] i:u8[30,9]", "mean(t[i], axis=1, keepdims=False)"),
    "cross_entropy": ("x:f32[70,256] k:u8[70,1]", """m = max(x, axis=1)
m + log(sum(exp(x - m), axis=1)) - take_along_axis(x, k, axis=1)"""),
    "picked_by_arange": ("x:f32[70,256] k:u8[70]", "-mean(x[arange(k.size), k], keepdims=False)"),
    "at_the_best": ("x:f32[70,30] y:i16[70,30]",
        "take_along_axis(y, argmax(x, axis=1, keepdims=True), axis=1)"),
    "tone_curve": ("t:u8[256] x:u8[50,70,3]", "t[x], t[x][..., [2, 1, 0]]"),
    "palette": ("p:u8[256,3] x:u8[50,70]", "p[x]"),
    "codebook": ("c:f16[16] q:u8[50,32]", "c[concatenate((q & 15, q >> 4), axis=1)]"),
    "interpolate": ("t:f32[65] x:f32[30000]", """u = clip(x*16 + 32, 0, 63); i = i32(u)
t[i] + (t[i + 1] - t[i]) * (u - floor(u))"""),
    "warp": ("x:f32[40,60] u:i32[40,60] v:i32[40,60]",
        "x[clip(arange(40)[:, None] + u, 0, 39), clip(arange(60) + v, 0, 59)]"),
    "pointer_jump": ("p:u8[256]", "q = p[p]; q[q]"),
}
# fmt: on


class Forms(unittest.TestCase):
    def compare(self, text, inputs, tolerance):
        """Returns whether the text is accepted."""
        wanted = by_numpy(text, inputs)
        status, message, outputs = by_zipmap(text, inputs, len(wanted or []))
        self.assertEqual(status, int(wanted is None), message or "NumPy refuses this")
        for ours, theirs in zip(outputs, wanted or [], strict=True):
            self.assertEqual((ours.shape, ours.dtype), (theirs.shape, theirs.dtype))
            if tolerance and theirs.dtype.kind == "f":
                slack = tolerance * np.finfo(theirs.dtype).eps * np.abs(theirs).max()
                np.testing.assert_allclose(ours, theirs, rtol=0, atol=slack)
            else:
                np.testing.assert_array_equal(ours, theirs)
        return wanted is not None

    def test_jobs(self):
        for name, (declarations, text) in JOBS.items():
            with self.subTest(name):
                self.assertTrue(self.compare(text, samples(declarations), tolerance=16))

    def test_random_texts(self):
        seeds, accepted = range(SEED, SEED + 400 * ROUNDS), []
        for seed in seeds:
            drawing = Drawing(seed)
            text, shapes = drawing.text(), [array.shape for array in drawing.inputs.values()]
            with self.subTest(text, seed=seed, dtype=drawing.dtype, shapes=shapes):
                accepted.append(self.compare(text, drawing.inputs, tolerance=0))
        self.assertTrue(0.5 < np.mean(accepted) < 0.95, "the draws have become one-sided")


if __name__ == "__main__":
    # NumPy 1 otherwise gives an array of rank 0 another dtype beside a literal.
    if np.lib.NumpyVersion(np.__version__) < "2.0.0":
        np._set_promotion_state("weak")
    unittest.main()
