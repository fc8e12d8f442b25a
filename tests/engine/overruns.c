// Passes that run on from row to row, and the columns that are the borders of `roll` and `pad`.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "notation.h"
#include "plan/tuning.h"
#include "run/plan.h"

enum { MARK = 255 };

static bool plan_overruns(const char *text, zm_tensor input, zm_tensor output,
                          const zm_options *options) {
    zm_kernel *kernel = kernel_of(text, &input, 1, options);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, &input, 1, &output, 1, 0));
    char *explanation = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&explanation, &size);
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    const bool overruns = strstr(explanation, "overruns its rows");
    free(explanation);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return overruns;
}

static int64_t get(const zm_tensor *tensor, int64_t i) {
    zm_scalar value = {0};
    assert_ok(zm_tensor_get_flat(&value, tensor, i));
    return value.i;
}

/// Values under 16 in no short pattern, so that the sums here fit a byte and are never MARK.
static int64_t value_for(int64_t i) { return (i * i / 7 + i) % 13; }

static zm_tensor filled(zm_tensor tensor) {
    for (int64_t i = 0, count = zm_tensor_count(&tensor); i < count; i++)
        assert_ok(zm_tensor_set_flat(&tensor, i, zm_scalar_int(value_for(i))));
    return tensor;
}

static const char stencil[] = "a + 2*roll(a, 1, 2) + 3*roll(a, -2, 2) + 4*roll(a, 1, 1) + "
                              "5*pad(a, ((1, 0), (0, 0), (0, 0)))[:-1]";

static void assert_stencil(zm_tensor input, zm_tensor output, const zm_options *options) {
    assert_ok(run_text(stencil, &input, 1, &output, 1, options));
    const int64_t columns = output.shape[2], plane = output.shape[1] * columns;
    for (int64_t i = 0; i < output.shape[0] * plane; i++) {
        const int64_t row = i - i % columns;
        const int64_t wanted = value_for(i) + 2 * value_for(row + (i + columns - 1) % columns) +
                               3 * value_for(row + (i + 2) % columns) +
                               4 * value_for(i - i % plane + (i + plane - columns) % plane) +
                               (i < plane ? 0 : 5 * value_for(i - plane));
        if (get(&output, i) != wanted)
            cr_assert_fail("%s, rows of %d: element %d", zm_dtype_name(output.dtype), (int)columns,
                           (int)i);
    }
}

static zm_tensor memory_for(const char *dtype, int64_t count) {
    char notation[32];
    snprintf(notation, sizeof notation, "%s[%d] %d", dtype, (int)count, MARK);
    return tensor_of(notation);
}

Test(overruns, the_borders_are_right_in_every_layout) {
    static const char *const dtypes[] = {"u8", "i16", "i32", "i64"};
    static const struct {
        const char *shape, *strides;
        int64_t offset;
    } layouts[] = {{"5,14,16", "224,16,1", 0},   {"7,11,67", "737,67,1", 0},
                   {"4,7,520", "3640,520,1", 0}, {"21,6,32", "1,21,126", 0},
                   {"5,14,70", "980,70,-1", 69}, {"5,14,70", "-980,-70,-1", 4899}};
    for (int k = 0; k < COUNT_OF(layouts) * COUNT_OF(dtypes); k++) {
        const int l = k / COUNT_OF(dtypes);
        const char *dtype = dtypes[k % COUNT_OF(dtypes)];
        const zm_tensor input = filled(view_of(memory_for(dtype, 15000), layouts[l].offset,
                                               layouts[l].shape, layouts[l].strides));
        for (zm_options options = {0}; next_options(&options);) {
            zm_cache_bytes = (k + l) % 2 ? 0 : INT64_MAX;
            const zm_tensor output = view_of(memory_for(dtype, 15000), layouts[l].offset + k % 3,
                                             layouts[l].shape, layouts[l].strides);
            cr_assert(plan_overruns(stencil, input, output, &options), "layout %d", l);
            assert_stencil(input, output, &options);
        }
    }
}

Test(overruns, the_gaps_of_an_output_are_not_written) {
    const zm_tensor input = filled(view_of(memory_for("i32", 4000), 0, "5,12,60", "744,62,1"));
    const zm_tensor memory = memory_for("i32", 4000);
    assert_stencil(input, view_of(memory, 0, "5,12,60", "744,62,1"), NULL);
    for (int64_t row = 0; row < 60; row++)
        cr_assert(get(&memory, 62 * row + 60) == MARK && get(&memory, 62 * row + 61) == MARK);

    // Here only the output has gaps, and the input has the same pitch.
    zm_tensor wide = filled(view_of(memory_for("i32", 4000), 0, "60,62", "62,1"));
    zm_tensor narrow = view_of(memory, 0, "60,60", "62,1");
    assert_ok(run_text("pad(a[:, 1:-3], ((0, 0), (1, 1)))", &wide, 1, &narrow, 1, NULL));
    for (int64_t row = 0; row < 60; row++)
        cr_assert(get(&memory, 62 * row + 60) == MARK && get(&memory, 62 * row + 61) == MARK);
}

// A step along a row is a page, and the page after each row is not mapped.
Test(overruns, the_gaps_of_an_input_are_not_read) {
    enum { ROWS = 3, COLUMNS = 12 };
    const int64_t page = sysconf(_SC_PAGESIZE), row = (COLUMNS + 1) * page;
    char *pages = mmap(NULL, (size_t)(ROWS * row), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(pages, MAP_FAILED);
    for (int64_t r = 0; r < ROWS; r++)
        cr_assert_eq(mprotect(pages + r * row, (size_t)(row - page), PROT_READ | PROT_WRITE), 0);
    zm_tensor input;
    assert_ok(zm_tensor_wrap(&input, pages, ZM_U8, 2, (int64_t[]){ROWS, COLUMNS},
                             (int64_t[]){row, page}));
    assert_gives("pad(a + 1, ((0, 0), (0, 1)))", &input, 1,
                 notation_of((zm_tensor[]){tensor_of("u8[3,13] 1 1 1 1 1 1 1 1 1 1 1 1 0")}));
    munmap(pages, (size_t)(ROWS * row));
}

static void refuse_marks(void *out, const void *const *inputs, int64_t count, void *context) {
    (void)context;
    cr_assert_null(memchr(inputs[0], MARK, (size_t)count));
    memcpy(out, inputs[0], (size_t)count);
}

Test(overruns, a_function_sees_only_the_elements_that_it_is_given) {
    zm_tensor input = tensor_of("u8[40,12] 255 1 2 3 4 5 6 7 8 9 10 11");
    zm_tensor output = tensor_of("u8[40,12]");
    const zm_overload overload = {.call = refuse_marks, .output = ZM_U8, .inputs = &input.dtype};
    const zm_function f = {.name = "f", .n_inputs = 1, .overloads = &overload, .n_overloads = 1};
    const zm_options options = {.functions = &f, .n_functions = 1, .threads = 1};
    cr_assert(plan_overruns("pad(-a[:, 1:], ((0, 0), (1, 0)))", input, output, &options));
    assert_ok(run_text("pad(f(a[:, 1:]), ((0, 0), (1, 0)))", &input, 1, &output, 1, &options));
    for (int64_t i = 0; i < zm_tensor_count(&output); i++)
        cr_assert_eq(get(&output, i), i % 12);

    output = tensor_of("u8[40,10]");
    cr_assert(plan_overruns("-a[:, 1:-1] + a[:, 2:]", input, output, &options));
    assert_ok(run_text("f(a[:, 1:-1]) + a[:, 2:]", &input, 1, &output, 1, &options));
    for (int64_t i = 0; i < zm_tensor_count(&output); i++)
        cr_assert_eq(get(&output, i), 2 * (i % 10) + 3);
}

Test(overruns, an_output_may_lie_on_an_input) {
    static const struct {
        const char *text;
        int64_t border_factor;
    } cases[] = {{"concatenate((3*a[:, :1], a[:, 1:] + 1), axis=1)", 3},
                 {"pad(a[:, 1:] + 1, ((0, 0), (1, 0)))", 0}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        for (zm_options options = {0}; next_options(&options);) {
            zm_tensor a = filled(tensor_of("i32[50,90]"));
            cr_assert(plan_overruns(cases[k].text, a, a, &options));
            assert_ok(run_text(cases[k].text, &a, 1, &a, 1, &options));
            for (int64_t i = 0; i < zm_tensor_count(&a); i++)
                cr_assert_eq(get(&a, i),
                             i % 90 ? value_for(i) + 1 : cases[k].border_factor * value_for(i));
        }
    }
}

// The pass of the border comes first here, so `a` need not be copied.
Test(overruns, give_way_to_a_run_in_place) {
    const zm_tensor a = tensor_of("f32[100,100]"), b = tensor_of("f32[100,100]");
    zm_kernel *kernel =
        kernel_of("concatenate((2*a[:, :1], b[:, 1:]), axis=1)", TENSORS(a, b), NULL);
    zm_plan *plan = NULL;
    assert_ok(zm_plan_create(&plan, kernel, TENSORS(a, b), TENSORS(a), 1));
    cr_assert(plan->execution.schedule.partition.in_place[0] & 1);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

static const char views[] = "a[:, 1:, 2:] + 2*a[:, 1:, :-2] + 3*a[:, :-1, 1:-1] + 4*a[:, 1:, :1]";

/// The rows of the output are `pitch` apart, and what lies between them must keep its mark.
static void assert_views(const zm_tensor *input, int64_t pitch, const zm_options *options) {
    const int64_t height = input->shape[1], width = input->shape[2];
    const int64_t rows = input->shape[0] * (height - 1);
    const zm_tensor memory = memory_for(zm_dtype_name(input->dtype), rows * pitch);
    zm_tensor output;
    assert_ok(zm_tensor_wrap(&output, memory.data, memory.dtype, 3,
                             (int64_t[]){input->shape[0], height - 1, width - 2},
                             (int64_t[]){(height - 1) * pitch, pitch, 1}));
    cr_assert(plan_overruns(views, *input, output, options), "rows of %d", (int)width);
    assert_ok(run_text(views, input, 1, &output, 1, options));
    for (int64_t i = 0; i < rows * pitch; i++) {
        const int64_t row = i / pitch, start = (row + row / (height - 1) + 1) * width;
        const int64_t at = start + i % pitch;
        const int64_t wanted = value_for(at + 2) + 2 * value_for(at) +
                               3 * value_for(at - width + 1) + 4 * value_for(start);
        if (get(&memory, i) != (i % pitch < width - 2 ? wanted : MARK))
            cr_assert_fail("%s, rows of %d: element %d", zm_dtype_name(output.dtype), (int)width,
                           (int)i);
    }
}

Test(overruns, short_rows_of_views_are_read_in_place) {
    static const char *const inputs[] = {"u8[30,9,16]", "i16[3,90,21]", "i32[50,6,12]",
                                         "i32[2,70,62]", "i64[9,13,33]"};
    for (int k = 0; k < 3 * COUNT_OF(inputs); k++) {
        const zm_tensor input = filled(tensor_of(inputs[k / 3]));
        zm_cache_bytes = k % 2 ? 0 : INT64_MAX;
        for (zm_options options = {0}; next_options(&options);)
            assert_views(&input, input.shape[2] - k % 3, &options);
    }
}

Test(overruns, short_rows_with_gaps_are_packed) {
    const zm_tensor whole = tensor_of("f32[100,40]"), output = tensor_of("f32[100,38]");
    cr_assert(plan_overruns("a[:, 1:-1] - a[:, :-2]", whole, output, NULL));
    cr_assert_not(
        plan_overruns("a[:, 1:] - a[:, :-1]", view_of(whole, 0, "100,39", "40,1"), output, NULL));
}

Test(overruns, wide_borders_are_skipped) {
    const zm_tensor a = tensor_of("f32[8,1000]"), short_rows = tensor_of("f32[100,40]");
    cr_assert(plan_overruns("a + roll(a, 64, 1)", a, a, NULL));
    cr_assert_not(plan_overruns("a + roll(a, 65, 1)", a, a, NULL));
    cr_assert(plan_overruns("a + roll(a, 10, 1)", short_rows, short_rows, NULL));
    cr_assert_not(plan_overruns("a + roll(a, 11, 1)", short_rows, short_rows, NULL));
    cr_assert_not(plan_overruns("exp(a) + sin(roll(a, 10, 1))", short_rows, short_rows, NULL));
}

// More of them than are packed together, in every size, and with rows left over from a strip.
Test(columns, of_a_table_are_packed_together) {
    static const char *const dtypes[] = {"u8", "i16", "i32", "i64"};
    enum { ROWS = 259, WIDTH = 70, USED = ZM_MOST_COLUMNS + 3 };
    char text[16 * USED] = "a[:, 69]";
    for (int c = 0; c < USED; c++)
        snprintf(text + strlen(text), sizeof text - strlen(text), " ^ a[:, %d]*%d", c, c % 9 + 1);
    for (int k = 0; k < COUNT_OF(dtypes); k++) {
        const zm_tensor table =
            filled(view_of(memory_for(dtypes[k], (int64_t)ROWS * WIDTH), 0, "259,70", "70,1"));
        for (zm_options options = {0}; next_options(&options);) {
            zm_tensor output = {0};
            assert_ok(run_text(text, &table, 1, &output, 1, &options));
            for (int64_t row = 0; row < ROWS; row++) {
                int64_t wanted = value_for(row * WIDTH + 69);
                for (int c = 0; c < USED; c++)
                    wanted ^= value_for(row * WIDTH + c) * (c % 9 + 1);
                cr_assert_eq(get(&output, row), wanted, "%s: row %d", dtypes[k], (int)row);
            }
            zm_tensor_release(&output);
        }
    }
}
