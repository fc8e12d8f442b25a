// Tensors that touch an unmapped page, at their start or their end. A stray access is a crash.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "embed/jobs.h"
#include "plan/tuning.h"

enum {
    GUARD_BYTES = 1 << 16, // the largest page size
    ARENA_BYTES = 1 << 17,
    LONGEST_TAIL = 130, // past a block of eight of the widest vectors
    POISON = 0xEE,
};

typedef enum edge { AT_START, AT_END } edge;

/// Two inputs and the output, each between two guards.
static uint8_t *arenas[3];

static void map_arenas(void) {
    uint32_t state = 1;
    for (int i = 0; i < COUNT_OF(arenas); i++) {
        uint8_t *all = mmap(NULL, ARENA_BYTES + 2 * GUARD_BYTES, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        cr_assert_neq(all, MAP_FAILED);
        arenas[i] = all + GUARD_BYTES;
        cr_assert_eq(mprotect(arenas[i], ARENA_BYTES, PROT_READ | PROT_WRITE), 0);
        // Such bytes make a finite number in every dtype.
        for (int at = 0; at < ARENA_BYTES; at++) {
            state = state * 1664525 + 1013904223;
            arenas[i][at] = (uint8_t)(0x38 + (state >> 29));
        }
        if (i < 2)
            cr_assert_eq(mprotect(arenas[i], ARENA_BYTES, PROT_READ), 0);
    }
}

TestSuite(host_guard, .init = map_arenas);

typedef struct named_layout {
    const char *name;
    int64_t shape[2], strides[2];
} named_layout;

enum { N_LAYOUTS = 14 };

static named_layout layout_of(int which, int64_t n) {
    const named_layout all[N_LAYOUTS] = {
        {"contiguous", {1, n}, {n, 1}},
        {"long", {1, 4096 + n}, {4096 + n, 1}},
        {"reversed", {1, n}, {n, -1}},
        {"every other", {1, n}, {2 * n, 2}},
        {"every third, reversed", {1, n}, {3 * n, -3}},
        {"rows", {3, n}, {n, 1}},
        {"padded rows, flipped", {3, n}, {-n - 5, 1}},
        {"short rows", {n, 3}, {3, 1}},
        {"three channels of four", {n, 3}, {4, 1}},
        {"channels first", {3, n}, {1, 3}},
        {"tall and column-major", {n, 17}, {1, n}},
        {"wide and column-major", {17, n}, {1, 17}},
        {"one row, repeated", {5, n}, {0, 1}},
        {"one column, repeated", {n, 5}, {1, 0}},
    };
    return all[which];
}

/// How far the element at index 0 lies past the lowest one, in bytes.
static size_t origin_of(const zm_tensor *tensor) {
    int64_t origin = 0;
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->strides[axis] < 0)
            origin -= (tensor->shape[axis] - 1) * tensor->strides[axis];
    return (size_t)origin * zm_dtype_size(tensor->dtype);
}

/// Where the lowest byte of a tensor goes.
static uint8_t *place(const zm_tensor *tensor, uint8_t *arena, edge side) {
    return side == AT_START ? arena : arena + ARENA_BYTES - zm_tensor_span_bytes(tensor);
}

/// Whether a run against the guards gives what it gives on a copy in ordinary memory.
static bool agrees_with_copy(zm_plan *plan, const zm_tensor tensors[3], edge side) {
    static uint64_t copies[3][ARENA_BYTES / sizeof(uint64_t)];
    uint8_t *lowest[3];
    void *guarded[3], *copied[3];
    const size_t output_bytes = zm_tensor_span_bytes(&tensors[2]);
    for (int i = 0; i < 3; i++) {
        lowest[i] = place(&tensors[i], arenas[i], side);
        if (i == 2)
            memset(lowest[i], POISON, output_bytes);
        memcpy(copies[i], lowest[i], zm_tensor_span_bytes(&tensors[i]));
        guarded[i] = lowest[i] + origin_of(&tensors[i]);
        copied[i] = (uint8_t *)copies[i] + origin_of(&tensors[i]);
    }
    return run_in_parts(plan, (const void *const *)guarded, &guarded[2]) == ZM_OK &&
           run_in_parts(plan, (const void *const *)copied, &copied[2]) == ZM_OK &&
           memcmp(lowest[2], copies[2], output_bytes) == 0;
}

/// `x` has the layout and `y` is row-major. So is the output, unless it takes the layout of `x`.
static bool stays_inside(const zm_kernel *kernel, named_layout layout, bool output_like_x) {
    const zm_dtype dtype = zm_kernel_input_dtype(kernel, 0);
    zm_tensor tensors[3] = {0};
    zm_plan *plan = NULL;
    if (zm_tensor_describe(&tensors[0], dtype, 2, layout.shape, layout.strides) != ZM_OK ||
        zm_tensor_describe(&tensors[1], dtype, 2, layout.shape, NULL) != ZM_OK ||
        zm_kernel_describe_outputs(kernel, tensors, 2, &tensors[2], 1) != ZM_OK)
        return false;
    if (output_like_x && layout.strides[0] != 0 && layout.strides[1] != 0)
        memcpy(tensors[2].strides, layout.strides, sizeof layout.strides);
    const bool passed = zm_plan_create(&plan, kernel, tensors, 2, &tensors[2], 1, 0) == ZM_OK &&
                        agrees_with_copy(plan, tensors, AT_START) &&
                        agrees_with_copy(plan, tensors, AT_END);
    zm_plan_free(plan);
    return passed;
}

static void copy_bytes(void *out, const void *const *inputs, int64_t count, void *context) {
    memcpy(out, inputs[0], (size_t)count * zm_dtype_size(*(const zm_dtype *)context));
}

static void sweep_layouts(const char *text, bool output_like_x, zm_dtype dtype, zm_isa isa) {
    const zm_overload overload = {.call = copy_bytes, .output = dtype, .inputs = &dtype};
    const zm_function own = {
        .name = "own", .n_inputs = 1, .overloads = &overload, .n_overloads = 1, .context = &dtype};
    const zm_options options = {.threads = 3, .isa = isa, .n_functions = 1, .functions = &own};
    zm_kernel *kernel = compile_xy(text, dtype, 2, &options);
    for (int which = 0; which < N_LAYOUTS; which++)
        for (int n = 1; n <= LONGEST_TAIL; n++)
            if (!stays_inside(kernel, layout_of(which, n), output_like_x))
                cr_assert_fail("%s on %s %s, %s, n = %d. Last error: %s", text, zm_isa_name(isa),
                               zm_dtype_name(dtype), layout_of(which, n).name, n, zm_last_error());
    zm_kernel_free(kernel);
}

static void sweep(const zm_dtype *dtypes, int n_dtypes) {
    static const struct {
        const char *text;
        bool output_like_x;
    } sweeps[] = {
        {"x", false},
        {"y", true},
        {"where(x < y, x, y) * x", true},
        {"exp(f32(x) / 64)", false},
        {"own(x) < y", true},
        {"sum(x)", false},
        {"sum(x * y, axis=1)", false},
        {"max(x, axis=0)", true},
        {"argmin(x, axis=1)", false},
        {"x * max(x, axis=1)", true},
    };
    for (zm_isa isa = ZM_ISA_PORTABLE; (int)isa < ZM_ISA_END; isa++)
        for (int d = 0; d < n_dtypes && zm_isa_available(isa); d++)
            for (int i = 0; i < COUNT_OF(sweeps); i++)
                sweep_layouts(sweeps[i].text, sweeps[i].output_like_x, dtypes[d], isa);
}

/// Makes the engine treat every tensor as it does a large one: in parts, prefetched and streamed.
static void treat_as_large(void) {
    zm_grain = 1;
    zm_cache_bytes = 0;
}

static const zm_dtype one_of_each_size[] = {ZM_U8, ZM_BF16, ZM_F32, ZM_I64};

Test(host_guard, small_tensors) { sweep(one_of_each_size, COUNT_OF(one_of_each_size)); }

Test(host_guard, large_tensors) {
    treat_as_large();
    sweep(one_of_each_size, COUNT_OF(one_of_each_size));
}

Test(slow, guards_around_the_other_dtypes, .init = map_arenas) {
    const zm_dtype others[] = {ZM_BOOL, ZM_I8,  ZM_I16, ZM_I32, ZM_U16,
                               ZM_U32,  ZM_U64, ZM_F16, ZM_F64};
    sweep(others, COUNT_OF(others));
    treat_as_large();
    sweep(others, COUNT_OF(others));
}

static bool fills_inside(zm_dtype dtype, named_layout layout, edge side,
                         const zm_options *options) {
    const zm_fill fill = zm_fill_normal(100, 10, 7);
    zm_tensor guarded = {0}, expected = {0};
    zm_comparison comparison = {0};
    if (zm_tensor_describe(&guarded, dtype, 2, layout.shape, layout.strides) != ZM_OK)
        return false;
    guarded.data = place(&guarded, arenas[2], side) + origin_of(&guarded);
    const bool compared =
        zm_tensor_fill(&guarded, fill, options) == ZM_OK &&
        zm_tensor_create_filled(&expected, dtype, 2, layout.shape, fill, options) == ZM_OK &&
        zm_tensor_allclose(&comparison, &guarded, &expected, (zm_tolerance){0}, options) == ZM_OK;
    zm_tensor_release(&expected);
    return compared && comparison.close;
}

Test(host_guard, fills_and_comparisons) {
    const zm_options serial = {.threads = 1};
    for (int d = 0; d < COUNT_OF(one_of_each_size); d++)
        for (int which = 0; which < N_LAYOUTS; which++)
            for (int n = 1; n <= LONGEST_TAIL; n += 3) {
                const named_layout layout = layout_of(which, n);
                if (layout.strides[0] != 0 && layout.strides[1] != 0)
                    cr_assert(fills_inside(one_of_each_size[d], layout, AT_START, &serial) &&
                                  fills_inside(one_of_each_size[d], layout, AT_END, &serial),
                              "%s, n = %d. Last error: %s", layout.name, n, zm_last_error());
            }
}
