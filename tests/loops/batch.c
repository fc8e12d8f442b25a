#include "batch.h"

#include <stdlib.h>

#include "trial/spell.h"

enum { ROWS = -1, COLUMNS = -2, MOST_INPUTS = 4, SIZES = 4 };

typedef struct written_input {
    zm_dtype dtype;
    int64_t rows, columns; ///< a number, or ROWS or COLUMNS for that of the size
    int64_t step;          ///< between the columns; 0 transposes
} written_input;

typedef struct written_kernel {
    const char *text;
    written_input inputs[MOST_INPUTS];
    const int64_t (*sizes)[2];
} written_kernel;

static const int64_t any_rows[SIZES][2] = {{7, 1022}, {9, 4099}, {37, 64}, {25, 49}};
static const int64_t long_rows[SIZES][2] = {{70, 1024}, {17, 517}, {19, 2500}, {131, 640}};
static const int64_t short_rows[SIZES][2] = {{300, 32}, {45, 16}, {19, 100}, {9, 2077}};
static const int64_t slab_rows[SIZES][2] = {{150, 1024}, {4, 1024}, {700, 200}, {33, 50}};

#define WHOLE(dtype)                                                                               \
    { ZM_##dtype, ROWS, COLUMNS, 1 }
#define STEPPED(dtype, step)                                                                       \
    { ZM_##dtype, ROWS, COLUMNS, step }
#define ONE_ROW(dtype)                                                                             \
    { ZM_##dtype, 1, COLUMNS, 1 }
#define ONE_COLUMN(dtype)                                                                          \
    { ZM_##dtype, ROWS, 1, 1 }

static const written_kernel written[] = {
    {"minimum(maximum(a*b + c, 0), 6)", {WHOLE(F32), ONE_COLUMN(F32), ONE_ROW(F32)}, any_rows},
    {"a + b, a > b, f64(a) * c", {WHOLE(U8), WHOLE(I16), WHOLE(BF16)}, any_rows},
    {"a + b", {WHOLE(I16), WHOLE(I16)}, any_rows},
    {"maximum(a, b) ^ (a - 3), a & sign(b)", {WHOLE(U8), WHOLE(U8)}, any_rows},
    {"u8((77*i32(a) + 150*i32(b) + 128) >> 8), minimum(i16(a) + c, 255)",
     {STEPPED(U8, 3), STEPPED(U8, 2), ONE_COLUMN(I8)},
     any_rows},
    {"where(c, abs(a*b) >> 2, clip(b, -3, 90)), a*a < b",
     {WHOLE(I8), STEPPED(I16, -1), WHOLE(BOOL)},
     any_rows},
    {"u8((i32(a)*b + 600) >> 9), i32(a) - b > -7", {WHOLE(U8), WHOLE(U8)}, any_rows},
    {"u8(clip(clip(i32(a), 1, b), 0, 7)), u8(maximum(clip(i16(b), a, 100), b))",
     {WHOLE(U8), WHOLE(U16)},
     any_rows},
    {"a // 7 + a % 200, b // 3, b % 127, sign(a) + sign(b)", {WHOLE(U8), WHOLE(I8)}, any_rows},
    {"a // 10 + (i32(b) - 300) // 9, a % 1000, (i32(b) * 250) // 255, (i32(b) // 3) * 700 > 40000",
     {WHOLE(I16), WHOLE(U8)},
     any_rows},
    {"f32(a) + i32(b), i64(c) + i64(u32(c)), a < b",
     {WHOLE(F64), WHOLE(I64), WHOLE(I32)},
     any_rows},
    {"a - b*c + d",
     {STEPPED(F32, 3), STEPPED(F32, 2), STEPPED(F32, 4), STEPPED(F32, -1)},
     any_rows},
    {"i64(a) + b + c + d",
     {STEPPED(U8, 3), STEPPED(I16, 2), STEPPED(I64, 3), STEPPED(I8, 4)},
     any_rows},
    {"stack((a*b, a - b), axis=-1)", {STEPPED(F32, 2), WHOLE(F32)}, long_rows},
    {"stack((a[:, 2:-1:3] - a[:, :-3:3], a[:, 1:-2:3], a[:, :-3:3]), axis=-1)",
     {WHOLE(U8)},
     long_rows},
    {"u8((i32(a[:, :-3:4]) + 2*i32(a[:, 1:-2:4]) + a[:, 2:-1:4]) >> 2)", {WHOLE(U8)}, long_rows},
    {"stack((a, b, a*b, a - b), axis=-1)", {STEPPED(F64, 4), WHOLE(F64)}, long_rows},
    {"stack((f16(a), f16(a + b), f16(a*b)), axis=-1)", {WHOLE(F32), ONE_ROW(F32)}, any_rows},
    {"a[:, :-1:2] * a[:, 1::2]", {WHOLE(F32)}, long_rows},
    {"f16(a + b)", {WHOLE(F64), STEPPED(F32, 0)}, long_rows},
    {"where((iteridx(1) <= iteridx(0)) | ~(a < b), a, -inf)", {WHOLE(F32), WHOLE(F32)}, any_rows},
    {"where((a > 0) & (b != 1), a, b), (a < b) ^ (b >= 2)", {WHOLE(F64), WHOLE(I64)}, any_rows},
    {"where(isinf(a), a, maximum(a - b*(b/c), 0)) / where(c > 0, c, nan)",
     {WHOLE(F64), WHOLE(F64), WHOLE(I64)},
     long_rows},
    {"sum(a*b, axis=1), max(a, axis=1), sum(f64(b), axis=1)", {WHOLE(F32), WHOLE(F16)}, short_rows},
    {"sum(a, axis=1), min(a, axis=1), any(a > b, axis=1)", {WHOLE(I8), ONE_ROW(I8)}, short_rows},
    {"sum(a*a, axis=0), max(b, axis=0)", {WHOLE(F32), WHOLE(I64)}, long_rows},
    {"sum(a*b), all(a < 100)", {WHOLE(F32), WHOLE(F32)}, long_rows},
    {"sum(a*b)", {WHOLE(F64), ONE_ROW(F64)}, long_rows},
    {"sum(a[b[:, 0]] * take_along_axis(a, c, axis=1), axis=1)",
     {WHOLE(F32), ONE_COLUMN(I8), WHOLE(U8)},
     long_rows},
    {"argmax(a*b, axis=1), sum(a + b, axis=1)", {WHOLE(F32), ONE_ROW(F32)}, long_rows},
    {"e = exp(a - max(a, axis=1)); e / sum(e, axis=1)", {WHOLE(F32)}, slab_rows},
    {"d = a - mean(a, axis=1); d * rsqrt(mean(d*d, axis=1) + 1e-5) * b",
     {WHOLE(F32), ONE_ROW(F32)},
     slab_rows},
};

int batch_count(void) { return LENGTH_OF(written) + DRAWN_KERNELS; }
bool batch_is_written(int number) { return number < LENGTH_OF(written); }
int batch_sizes(int number) { return batch_is_written(number) ? SIZES : 1; }

static void add_input(trial *t, dice *d, const written_input *input, const int64_t *size) {
    const int64_t shape[] = {input->rows == ROWS ? size[0] : input->rows,
                             input->columns == COLUMNS ? size[1] : input->columns};
    zm_tensor layout = row_major_tensor(input->dtype, 2, shape);
    // With a gap after each row, no axes merge, and the other inputs keep the rows from reversing.
    layout.strides[0] = input->step ? llabs(input->step) * shape[1] + (input->step != 1) : 1;
    layout.strides[1] = input->step ? input->step : shape[0];
    trial_input(t, layout, false, 0);
    fill_with_samples(d, &t->inputs[t->formula.n_inputs - 1], FLAVOUR_SCALED);
}

static trial *write_trial(const written_kernel *kernel, int size) {
    dice d = {(uint64_t)size};
    trial *t = trial_create();
    t->text = kernel->text;
    t->from_text = true;
    t->verdict = VERDICT_VALID;
    for (int k = 0; k < MOST_INPUTS && kernel->inputs[k].dtype; k++)
        add_input(t, &d, &kernel->inputs[k], kernel->sizes[size]);
    zm_kernel *compiled = NULL;
    zm_status status = compile_spelling(&compiled, &t->formula, t->text, NULL);
    t->formula.n_outputs = zm_kernel_output_count(compiled);
    if (status == ZM_OK)
        status = zm_kernel_describe_outputs(compiled, t->inputs, t->formula.n_inputs, t->outputs,
                                            t->formula.n_outputs);
    if (status != ZM_OK) {
        fprintf(stderr, "%s: %s\n", t->text, zm_last_error());
        abort();
    }
    for (int k = 0; k < t->formula.n_outputs; k++)
        t->output_homes[k] = trial_house(t, &t->outputs[k], 0);
    zm_kernel_free(compiled);
    return t;
}

/// Some trials need the builder, or functions of their own.
static bool has_text(const trial *t) {
    char *text = trial_spelling(t);
    zm_kernel *kernel = NULL;
    const zm_status status = compile_spelling(&kernel, &t->formula, text, NULL);
    zm_kernel_free(kernel);
    free(text);
    return status == ZM_OK;
}

static bool is_worth_compiling(const trial *t) {
    enum { FEWEST_ELEMENTS = 40 };
    int64_t most = 0;
    for (int k = 0; k < t->formula.n_inputs; k++)
        if (zm_tensor_count(&t->inputs[k]) > most)
            most = zm_tensor_count(&t->inputs[k]);
    return t->verdict == VERDICT_VALID && most >= FEWEST_ELEMENTS && has_text(t);
}

trial *batch_trial(int number, int size) {
    enum { SEEDS_EACH = 1000 };
    if (batch_is_written(number))
        return write_trial(&written[number], size);
    const int drawn = FIRST_SEED + number - LENGTH_OF(written);
    for (uint64_t seed = (uint64_t)drawn * SEEDS_EACH;; seed++) {
        trial *t = draw_trial((theme)(drawn % THEME_END), seed);
        if (is_worth_compiling(t))
            return t;
        trial_free(t);
    }
}
