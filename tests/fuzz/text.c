// Any text is refused, or compiles and gives what zm_kernel_describe_outputs says, with the same
// values on each run.
#include "fuzz/fuzz.h"
#include "plan/shape/shapes.h"

enum { ROWS = 3, COLUMNS = 37, N_INPUTS = ZM_DTYPE_END + 1 };

static zm_param params[N_INPUTS];
static zm_tensor inputs[N_INPUTS];
static FILE *sink;

/// `a` to `o` have each dtype in turn, in layouts that broadcast; `r` and `s` are weak scalars.
static void make_inputs(void) {
    static const struct {
        int rank;
        int64_t shape[2], strides[2];
    } layouts[] = {{2, {ROWS, COLUMNS}, {COLUMNS, 1}},
                   {2, {ROWS, COLUMNS}, {1, ROWS}},
                   {1, {COLUMNS}, {-2}},
                   {2, {ROWS, 1}, {1, 1}},
                   {0, {0}, {0}}};
    static char names[N_INPUTS][2];
    for (int i = 0; i < N_INPUTS; i++) {
        const int weak = i - (N_INPUTS - 2), layout = weak < 0 ? (i + 1) % 4 : 4;
        const zm_dtype scalar = weak ? ZM_F64 : ZM_I64,
                       dtype = weak < 0 ? (zm_dtype)(i + 1) : scalar;
        names[i][0] = (char)(weak < 0 ? 'a' + i : 'r' + weak);
        params[i] = (zm_param){names[i], dtype, .flags = weak < 0 ? 0 : ZM_PARAM_WEAK};
        CHECK(!zm_tensor_create_strided(&inputs[i], dtype, layouts[layout].rank,
                                        layouts[layout].shape, layouts[layout].strides, NULL));
        const zm_fill fill =
            dtype == ZM_BOOL ? zm_fill_bernoulli(0.5, 0) : zm_fill_normal(0, 60, (uint64_t)i);
        CHECK(!zm_tensor_fill(&inputs[i], fill, NULL));
    }
    sink = fopen("/dev/null", "w");
}

/// Whether a value is so large, as that of `arange(10**12)` is, that a run would outlast the
/// fuzzer.
static bool is_too_large(const zm_kernel *kernel) {
    zm_arena arena = {0};
    zm_shapes shapes;
    bool too_large = false;
    const bool fits = accepted(zm_infer_shapes(&shapes, kernel, inputs, &arena));
    for (int node = 0; fits && node < kernel->n_nodes; node++) {
        const zm_extents *extents = shapes.nodes[node].extents;
        int64_t count = 1;
        for (int axis = 0; axis < extents->rank; axis++)
            count *= extents->along[axis] ? extents->along[axis] : 1;
        too_large |= count > 1 << 16;
    }
    zm_arena_free(&arena);
    return too_large;
}

static bool same_form(const zm_tensor *a, const zm_tensor *b) {
    return a->dtype == b->dtype && a->rank == b->rank &&
           memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

static void check_run(const zm_kernel *kernel) {
    const int count = zm_kernel_output_count(kernel);
    zm_tensor described[ZM_MAX_OUTPUTS] = {0}, first[ZM_MAX_OUTPUTS] = {0};
    zm_tensor second[ZM_MAX_OUTPUTS] = {0};
    CHECK(!zm_kernel_explain(kernel, sink));
    if (is_too_large(kernel))
        return;
    const bool fits =
        accepted(zm_kernel_describe_outputs(kernel, inputs, N_INPUTS, described, count));
    CHECK(accepted(zm_run(kernel, inputs, N_INPUTS, first, count)) == fits);
    CHECK(!fits || !zm_run(kernel, inputs, N_INPUTS, second, count));
    for (int i = 0; fits && i < count; i++) {
        // Only a run can tell the shape of `x[mask]`.
        CHECK(described[i].dtype == ZM_DTYPE_INVALID || same_form(&first[i], &described[i]));
        CHECK(first[i].dtype == zm_kernel_output_dtype(kernel, i));
        CHECK(same_form(&first[i], &second[i]));
        const size_t bytes = zm_tensor_span_bytes(&first[i]);
        CHECK(bytes == 0 || memcmp(first[i].data, second[i].data, bytes) == 0);
        zm_tensor_release(&first[i]);
        zm_tensor_release(&second[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!sink)
        make_inputs();
    char *text = strndup((const char *)data, size);
    const zm_options options = {.threads = 1, .fast_math = size % 2};
    zm_kernel *kernel = NULL;
    if (accepted(zm_compile_text(&kernel, text, params, N_INPUTS, &options)))
        check_run(kernel);
    zm_kernel_free(kernel);
    free(text);
    return 0;
}
