// The shapes that texts get, and where their views find each element.
#include "plan/shape/shapes.h"

#include <inttypes.h>
#include <string.h>

#include "expr/texts.h"

static const char declared[] = "v:f32 m:f32 t:f32 e:f32 s:f32";
static const zm_tensor inputs[] = {
    {.dtype = ZM_F32, .rank = 1, .shape = {5}},
    {.dtype = ZM_F32, .rank = 2, .shape = {3, 4}},
    {.dtype = ZM_F32, .rank = 3, .shape = {2, 3, 4}},
    {.dtype = ZM_F32, .rank = 2, .shape = {0, 4}},
    {.dtype = ZM_F32},
};

typedef struct example {
    const char *source, *wanted;
} example;

typedef void printer(FILE *stream, const zm_shape *shape);

static void print_extents(FILE *stream, const zm_shape *shape) {
    fputs(zm_format_shape(shape->extents->rank, shape->extents->along).text, stream);
}

/// The positions along the last axis, each after a letter for its operand, with a bar between
/// segments.
static void print_positions(FILE *stream, const zm_shape *shape) {
    cr_assert(shape->origin == ZM_ORIGIN_MAPPING);
    const zm_view_axis *axis = &shape->mapping->axes[shape->extents->rank - 1];
    for (int k = 0; k < axis->n_segments; k++) {
        const zm_segment *segment = &axis->segments[k];
        fprintf(stream, "%s%c", k ? "|" : "", 'a' + segment->operand);
        for (int64_t i = 0; i < segment->length; i++)
            fprintf(stream, "%" PRId64, segment->start + i * segment->step);
    }
}

static void print_known(FILE *stream, const zm_shape *shape) {
    if (shape->origin == ZM_ORIGIN_KNOWN)
        fprintf(stream, "%" PRId64, shape->value.i64);
}

/// Compares what `print` says of each text's output, or else the start of its refusal.
static void expect_examples(printer *print, const example *examples, int count) {
    for (int k = 0; k < count; k++) {
        zm_kernel *kernel = kernel_of(declared, examples[k].source, NULL);
        zm_arena arena = {0};
        zm_shapes shapes;
        char got[ZM_ERROR_BYTES] = "";
        const zm_status status = zm_infer_shapes(&shapes, kernel, inputs, &arena);
        FILE *stream = fmemopen(got, sizeof got, "w");
        if (status != ZM_OK)
            fputs(zm_last_error(), stream);
        else if (print)
            print(stream, &shapes.nodes[kernel->outputs[0].node]);
        fclose(stream);
        const size_t compared = print ? sizeof got : strlen(examples[k].wanted);
        cr_expect(strncmp(got, examples[k].wanted, compared) == 0, "%s gives %s",
                  examples[k].source, got);
        zm_arena_free(&arena);
        zm_kernel_free(kernel);
    }
}

Test(plan_shapes, forms_have_the_shapes_of_numpy) {
    static const example examples[] = {
        {"m[1:-1, ::2]", "[1, 2]"},
        {"t[..., 0]", "[2, 3]"},
        {"t[1, ..., None, :,]", "[3, 1, 4]"},
        {"v[:, newaxis] * m[0]", "[5, 4]"},
        {"v[3]", "[]"},
        {"s[...]", "[]"},
        {"v[9:]", "[0]"},
        {"t.T", "[4, 3, 2]"},
        {"transpose(t, (1, -1, 0))", "[3, 4, 2]"},
        {"reshape(t, (-1, 2))", "[12, 2]"},
        {"reshape(m, t[0].T.shape)", "[4, 3]"},
        {"reshape(v[:1], ())", "[]"},
        {"reshape(e, -1)", "[0]"},
        {"broadcast_to(1, m.shape)", "[3, 4]"},
        {"broadcast_to(v, [m.size, 5])", "[12, 5]"},
        {"squeeze(t[:1, :1], 1)", "[1, 4]"},
        {"sliding_window_view(m, (2, 3))", "[2, 2, 2, 3]"},
        {"sliding_window_view(v, (2, 3), axis=(0, 0))", "[2, 2, 3]"},
        {"concatenate((m, e, m))", "[6, 4]"},
        {"concatenate([m, v, s], axis=None)", "[18]"},
        {"concatenate(([0], v))", "[6]"},
        {"stack((m, m), -1)", "[3, 4, 2]"},
        {"roll(m, 1)", "[3, 4]"},
        {"roll(e, 1, 0)", "[0, 4]"},
        {"diff(m, 2)", "[3, 2]"},
        {"diff(m, axis=0, prepend=0, append=m)", "[6, 4]"},
        {"diff(v, 7)", "[0]"},
        {"pad(m, 1)", "[5, 6]"},
        {"pad(m, (1, 2), constant_values=max(m))", "[6, 7]"},
        {"pad(e, ((1, 2), (0, 1)))", "[3, 5]"},
        {"arange(10, 0, -3)", "[4]"},
        {"arange(stop=v.size, dtype='float32')", "[5]"},
        {"sum(t, axis=(0, 2), keepdims=False)", "[3]"},
        {"mean(t, keepdims=False)", "[]"},
        {"sum(v[1:], axis=0) + m", "[3, 4]"},
        {"sum(m, axis=1, keepdims=True).T", "[1, 3]"},
        {"(m - mean(m, axis=1))[1:]", "[2, 4]"},
    };
    expect_examples(print_extents, examples, COUNT_OF(examples));
}

Test(plan_shapes, views_take_the_right_positions_in_the_fewest_segments) {
    static const example examples[] = {
        {"v[::-1]", "a43210"},
        {"v[-2::-2]", "a31"},
        {"v[-99:99:3]", "a03"},
        {"v[99:-99:-2**63]", "a4"},
        {"v[None:v.shape[-1] // 2]", "a01"},
        {"roll(v, 2, 0)", "a34|a012"},
        {"roll(v, (-7, 1), 0)", "a1234|a0"},
        {"roll(v, v.size, 0)", "a01234"},
        {"concatenate((v[:0], v, v[:2]))", "b01234|c01"},
        {"stack((v, v), 1)", "a0|b0"},
        {"pad(v, 0)", "a01234"},
        {"pad(v, (2, 1))", "b00|a01234|b0"},
        {"pad(m, 1, constant_values=(1, 2))", "d0|a0123|e0"},
        {"pad(v, 2, 'edge')", "a00|a01234|a44"},
        {"pad(v, 2, \"reflect\")", "a21|a01234|a32"},
        {"pad(v[:3], (5, 6), 'reflect')", "a1|a01|a21|a012|a1|a01|a210"},
        {"pad(v[:3], (4, 5), 'wrap')", "a2|a012|a012|a012|a01"},
        {"pad(v[:1], 2, 'reflect')", "a00000"},
    };
    expect_examples(print_positions, examples, COUNT_OF(examples));
}

Test(plan_shapes, integer_arithmetic_on_lengths_is_known) {
    static const example examples[] = {
        {"t.size", "24"},
        {"-t.shape[-1] // 3 + v.shape[0] ** 2", "23"},
        {"where(v.size > 4, i64(u8(v.size * 60)), 0)", "44"},
        {"v.size ** 0", "1"},
        {"v.size << 62", ""},
        {"prod(i32(e), axis=0, keepdims=True) + v.size", "6"},
    };
    expect_examples(print_known, examples, COUNT_OF(examples));
}

Test(plan_shapes, a_refusal_has_the_place_the_name_and_the_shapes) {
    static const example examples[] = {
        {"y = v[1:]\ny + v", "line 2, column 3: +: the shapes [5] and [4] do not broadcast"},
        {"m[0, -5]",
         "line 1, column 2: indexing: -5 is out of range for axis 1 of the shape [3, 4]"},
        {"v[:, 0]", "line 1, column 2: indexing: the shape [5] has too few axes for 2 indices"},
        {"v[::e.size]", "line 1, column 2: indexing: the step of a slice is 0"},
        {"v[:v.size * 2**62]", "line 1, column 2: indexing: the arithmetic on lengths overflows"},
        {"v.shape[1]", "line 1, column 8: .shape: axis 1 is out of range for the shape [5]"},
        {"m / sum(m, axis=1)[:, None]", "line 1, column 19: indexing: axis 1 of the shape [3, 1]"},
        {"(2 * max(m)).T", "line 1, column 13: .T: axis 0 of the shape [1, 1] is left from a"},
        {"sum(sum(m.T, 0), 0)", "line 1, column 1: sum: axis 0 of the shape [1, 3] is left from a"},
        {"mean(m, 2, keepdims=False)", "line 1, column 1: mean: axis 2 is out of range"},
        {"diff(v, axis=1)", "line 1, column 1: diff: axis 1 is out of range for the shape [5]"},
        {"min(v[:0])", "line 1, column 1: min: it has nothing to choose from"},
        {"reshape(m, (5, -1))", "line 1, column 1: reshape: the 12 elements of the shape [3, 4]"},
        {"reshape(m, (-1, -1))", "line 1, column 1: reshape: [-1, -1] is no shape"},
        {"reshape(e, (0, -1))", "line 1, column 1: reshape: in [0, -1], the -1 beside a 0"},
        {"broadcast_to(m, 4)", "line 1, column 1: broadcast_to: the shape [3, 4] does not"},
        {"transpose(t, (1, 0))", "line 1, column 1: transpose: the order must name all 3 axes"},
        {"transpose(m, (1, -1))", "line 1, column 1: transpose: axis 1 is named twice"},
        {"squeeze(m, 0)", "line 1, column 1: squeeze: axis 0 of the shape [3, 4] does not"},
        {"sliding_window_view(v, 6)", "line 1, column 1: sliding_window_view: a window of 6"},
        {"sliding_window_view(m, 2)", "line 1, column 1: sliding_window_view: the shape [3, 4]"},
        {"concatenate((m, e), 1)", "line 1, column 1: concatenate: the shapes [3, 4] and [0, 4]"},
        {"concatenate((s, s))", "line 1, column 1: concatenate: the shape [] has no axis"},
        {"stack((m, v))", "line 1, column 1: stack: the shapes [3, 4] and [5] differ"},
        {"stack((v, v), 2)", "line 1, column 1: stack: axis 2 is out of range"},
        {"pad(v, -1)", "line 1, column 1: pad: the width -1 is negative"},
        {"pad(v, 2**63 - 1)", "line 1, column 1: pad: the length of an axis overflows"},
        {"pad(v, 161, 'wrap')", "line 1, column 1: pad: a width of 161 on axis 0"},
        {"pad(e, 1, 'edge')", "line 1, column 1: pad: axis 0 of the shape [0, 4] has no element"},
        {"pad(v, ((1, 1), (1, 1)))", "line 1, column 1: pad: the shape [5] takes one pair"},
        {"pad(v, 1, constant_values=v)", "line 1, column 1: pad: a constant must be one element"},
        {"arange(300, dtype=u8)", "line 1, column 1: arange: the integers from 0 to 299 do not"},
        {"arange(2**40)[:, None] + arange(2**40)", "line 1, column 24: +: "},
    };
    expect_examples(NULL, examples, COUNT_OF(examples));
}

Test(plan_shapes, without_a_form_values_lie_in_one_space) {
    zm_kernel *kernel = kernel_of("m:f32 t:f32", "unused = m.T; m + 1, mean(m, axis=2)", NULL);
    zm_arena arena = {0};
    zm_shapes shapes;
    assert_ok(zm_infer_shapes(&shapes, kernel, inputs + 1, &arena));
    const zm_extents *sum = shapes.nodes[kernel->outputs[0].node].extents;
    cr_expect_str_eq(zm_format_shape(sum->rank, sum->along).text, "[1, 3, 4]");
    cr_expect_str_eq(zm_format_shape(3, shapes.outputs[0]->along).text, "[2, 3, 4]");
    cr_expect_str_eq(zm_format_shape(3, shapes.outputs[1]->along).text, "[1, 3, 1]");
    zm_kernel_free(kernel);

    kernel = kernel_of("m:f32", "unused = sum(m, axis=3); mean(m, axis=3)", NULL);
    assert_refused(zm_infer_shapes(&shapes, kernel, inputs + 1, &arena), ZM_ERROR_SHAPE,
                   "line 1, column 26: mean: axis 3 is out of range for the shape [3, 4]");
    zm_kernel_free(kernel);
    zm_arena_free(&arena);
}
