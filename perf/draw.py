"""Draws the benchmarks' random expressions: `python3 draw.py SEED FOLDER`.

FOLDER gets their rows for workloads.cmake, their plain loops, and the same in Eigen.
"""

import math
import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path

COUNT = 10
LEAST_OPS, MOST_OPS = 5, 30
SAMPLES = 64


@dataclass(frozen=True)
class Form:
    """A statement's right side, in which {x} and {y} are values and {k} is a constant."""

    weight: int
    ops: int
    text: str
    c: str = ""  # where it differs from the text
    eigen: str = ""


# Rounding must not change a result much, so only inputs are compared, and no function has a pole.
FORMS = [
    Form(6, 1, "{x} + {y}"),
    Form(6, 1, "{x} - {y}"),
    Form(10, 1, "{x}*{y}"),
    Form(3, 1, "{k}*{x}"),
    Form(3, 1, "{x} + {k}"),
    Form(2, 3, "{x}/({y}*{y} + {k})"),
    Form(2, 1, "minimum({x}, {y})", "fmin({x}, {y})", "{x}.min({y})"),
    Form(2, 1, "maximum({x}, {y})", "fmax({x}, {y})", "{x}.max({y})"),
    Form(2, 1, "abs({x})", "fabs({x})"),
    Form(2, 2, "where(a > b, {x}, {y})", "a > b ? {x} : {y}", "(a > b).select({x}, {y})"),
    Form(1, 3, "sqrt({x}*{x} + {k})"),
    Form(1, 3, "log({x}*{x} + {k})"),
    Form(1, 3, "exp(-abs({x}))", "exp(-fabs({x}))"),
    Form(1, 1, "tanh({x})"),
    Form(1, 1, "sin({x})"),
]
FUNCTIONS = {"minimum": min, "maximum": max, "where": lambda c, x, y: x if c else y} | vars(math)


@dataclass(frozen=True)
class Statement:
    name: str
    form: Form
    operands: dict[str, str]

    def spell(self, own: str = "", suffix: str = "") -> str:
        """As text, or in a language's own spelling, with its suffix on the constant."""
        return (own or self.form.text).format_map(
            self.operands | {"k": self.operands["k"] + suffix}
        )

    def reads(self) -> list[str]:
        return re.findall(r"\b(?:[a-d]|t\d+)\b", self.spell())


@dataclass(frozen=True)
class Expression:
    name: str
    dtype: str
    inputs: str  # a letter each
    statements: list[Statement]


def is_lively(samples: list[float], earlier: dict[str, list[float]]) -> bool:
    """Whether a value stays moderate, varies, and is no repeat that a compiler could drop."""
    return (
        max(abs(x) for x in samples) < 20
        and max(samples) - min(samples) > 0.5
        and all(math.dist(samples, other) > 0.5 for other in earlier.values())
    )


def draw_statements(rng: random.Random, inputs: str, ops: int) -> list[Statement]:
    """Statements of `ops` ops in all, whose last depends on every input and every other one."""
    values = {name: [rng.uniform(-2, 2) for _ in range(SAMPLES)] for name in inputs}
    unread, left = list(inputs), ops
    statements: list[Statement] = []
    for _ in range(100 * ops):
        form = rng.choices(FORMS, [form.weight for form in FORMS])[0]
        x, y = (rng.choice(unread if rng.random() < 0.6 else list(values)) for _ in range(2))
        constant = f"{rng.uniform(0.25, 2):.2f}"
        new = Statement(f"t{len(statements)}", form, {"x": x, "y": y, "k": constant})
        still_unread = [name for name in unread if name not in new.reads()]
        if form.ops + len(still_unread) > left:  # each takes an op to join the result
            continue
        code = compile(new.spell(), new.name, "eval")
        points = ({name: values[name][i] for name in new.reads()} for i in range(SAMPLES))
        samples = [eval(code, FUNCTIONS, point) for point in points]
        if is_lively(samples, values):
            values[new.name] = samples
            statements.append(new)
            unread, left = [*still_unread, new.name], left - form.ops
        if left == 0:
            return statements
    return draw_statements(rng, inputs, ops)  # a dead end


def draw_expression(rng: random.Random, number: int) -> Expression:
    dtype = "f64" if number % 5 == 4 else "f32"
    inputs = "abcd"[: rng.randint(2, 4)]
    statements = draw_statements(rng, inputs, rng.randint(LEAST_OPS, MOST_OPS))
    return Expression(f"random{number}", dtype, inputs, statements)


def table_row(drawn: Expression) -> str:
    *body, last = drawn.statements
    text = "".join(f"{each.name} = {each.spell()}; " for each in body) + last.spell()
    inputs = f"{','.join(drawn.inputs)}={drawn.dtype}[n]"
    return f'workload(EXPRESSIONS {drawn.name} "{text}" "{inputs}")\n'


C_TYPES = {"f32": ("float", "f"), "f64": ("double", "")}  # and the suffix of a constant


def plain_loop(drawn: Expression) -> str:
    real, suffix = C_TYPES[drawn.dtype]
    inputs = list(enumerate(drawn.inputs))
    lines = [
        f"static void {drawn.name}(const operands *data) {{",
        *(f"    const {real} *restrict in{i} = data->in[{i}];" for i, _ in inputs),
        f"    {real} *restrict out = data->out[0];",
        "#pragma omp parallel for simd",
        "    for (int64_t i = 0; i < data->n; i++) {",
        *(f"        {real} {name} = in{i}[i];" for i, name in inputs),
        *(f"        {real} {s.name} = {s.spell(s.form.c, suffix)};" for s in drawn.statements),
        f"        out[i] = {drawn.statements[-1].name};",
        "    }",
        "}",
    ]
    return "\n".join(lines)


def eigen_loop(drawn: Expression) -> str:
    real, suffix = C_TYPES[drawn.dtype]
    reads = [name for each in drawn.statements for name in each.reads()]

    def define(value: Statement) -> str:
        # Eigen would compute an `auto` value again at each use.
        kind = f"Row<{real}>" if reads.count(value.name) > 1 else "auto"
        return f"        {kind} {value.name} = {value.spell(value.form.eigen, suffix)};"

    lines = [
        f"static void {drawn.name}(const operands *data) {{",
        "    each_row(data, [=](Index i) {",
        *(f"        auto {x} = in<{real}>(data, {k}, i);" for k, x in enumerate(drawn.inputs)),
        *map(define, drawn.statements),
        f"        out<{real}>(data, 0, i) = {drawn.statements[-1].name};",
        "    });",
        "}",
    ]
    return "\n".join(lines)


def main(seed: int, folder: Path) -> None:
    rng = random.Random(seed)
    drawn = [draw_expression(rng, number) for number in range(COUNT)]
    table = f"[] = {{{''.join(f'NAMED({each.name}), ' for each in drawn)}END_OF_PEERS}};\n"
    files = {
        "workloads.cmake": "".join(map(table_row, drawn)),
        "loops.c": "\n\n".join(
            [
                '#include <tgmath.h>\n\n#include "perf/peers/loops/loops.h"',
                *map(plain_loop, drawn),
                f"const named_peer LOOPS(random){table}",
            ]
        ),
        "eigen.cpp": "\n\n".join(
            [
                '#include "perf/peers/eigen/rows.h"',
                *map(eigen_loop, drawn),
                f"const named_peer eigen_random{table}",
            ]
        ),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text() != text:  # or the build would compile it again
            path.write_text(text)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
