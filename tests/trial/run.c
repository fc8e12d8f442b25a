#include "run.h"

#include <stdlib.h>
#include <string.h>

#include "build.h"
#include "oracle/evaluate.h"
#include "plan/tuning.h"
#include "samples.h"
#include "spell.h"

void set_thresholds(setting how) {
    static int64_t usual_grain, usual_cache_bytes;
    if (usual_grain == 0) {
        usual_grain = zm_grain;
        usual_cache_bytes = zm_cache_bytes;
    }
    zm_grain = how.split_finely ? 1 : usual_grain;
    zm_cache_bytes = how.stream ? 0 : usual_cache_bytes;
}

zm_status trial_compile(zm_kernel **out, const trial *t, const char *text, setting how) {
    const zm_options options = {.threads = how.route == ROUTE_RUN ? how.threads : 1,
                                .fast_math = t->fast_math,
                                .isa = how.isa,
                                .functions = t->functions,
                                .n_functions = t->n_functions,
                                .loops = how.loops};
    return t->from_text ? compile_spelling(out, &t->formula, text, &options)
                        : compile_built(out, &t->formula, &options);
}

/// Forms may refuse other extents, so there are several ways to change them. The last does not.
static const struct { int halves, added; } resizings[] = {{1, 3}, {2, 1}, {4, 0}, {2, 0}};

/// Describes row-major inputs that broadcast as the trial's do, and says what the rules make of
/// them.
static verdict resize_inputs(zm_tensor *inputs, const trial *t, int resizing) {
    for (int i = 0; i < t->formula.n_inputs; i++) {
        zm_tensor other = t->inputs[i];
        for (int axis = 0; axis < other.rank; axis++)
            if (other.shape[axis] != 1)
                other.shape[axis] =
                    other.shape[axis] * resizings[resizing].halves / 2 + resizings[resizing].added;
        inputs[i] = row_major_tensor(other.dtype, other.rank, other.shape);
    }
    formula_shapes *shapes = allocate_zeros(1, sizeof *shapes);
    const verdict found = shape_formula(shapes, &t->formula, inputs);
    free(shapes);
    return found;
}

/// Plans for the first other extents that the rules allow, and has the library refuse those before.
static zm_status plan_other_shapes(zm_plan **out, const zm_kernel *kernel, const trial *t,
                                   int threads, outcome *result) {
    zm_status status = ZM_ERROR_SHAPE;
    verdict found = VERDICT_OPEN;
    for (int i = 0; i < LENGTH_OF(resizings) && found != VERDICT_VALID && status != ZM_OK; i++) {
        zm_tensor inputs[MAX_FORMULA_INPUTS], outputs[MAX_FORMULA_OUTPUTS] = {{0}};
        found = resize_inputs(inputs, t, i);
        status = zm_plan_create(out, kernel, inputs, t->formula.n_inputs, outputs,
                                t->formula.n_outputs, threads);
    }
    if (status == ZM_OK && found == VERDICT_BAD_SHAPE)
        result->fault = "other shapes were accepted, but must be refused";
    return status;
}

static zm_status run_in_parts(zm_plan *plan, const workspace *w, int threads, outcome *result) {
    int n_rounds = 0;
    zm_status status = zm_plan_begin(plan, w->input_data, w->output_data, &n_rounds);
    for (int round = 0; round < n_rounds && status == ZM_OK; round++) {
        const int n_parts = zm_plan_part_count(plan, round);
        if (n_parts > threads)
            result->fault = "a round has more parts than the plan has threads";
        for (int part = n_parts - 1; part >= 0 && status == ZM_OK; part--)
            status = zm_plan_run_part(plan, round, part);
    }
    return status;
}

static zm_status run_planned(zm_kernel **kernel, const trial *t, const workspace *w, setting how,
                             outcome *result) {
    const int n_inputs = t->formula.n_inputs, n_outputs = t->formula.n_outputs;
    zm_plan *plan = NULL;
    zm_status status = how.route == ROUTE_RESHAPED
                           ? plan_other_shapes(&plan, *kernel, t, how.threads, result)
                           : zm_plan_create(&plan, *kernel, w->inputs, n_inputs, w->passed,
                                            n_outputs, how.threads);
    zm_kernel_free(*kernel); // a plan outlives its kernel
    *kernel = NULL;
    if (status == ZM_OK && how.route == ROUTE_RESHAPED)
        status = zm_plan_reshape(plan, w->inputs, n_inputs, w->passed, n_outputs);
    if (status == ZM_OK && how.route == ROUTE_PLAN) {
        workspace *other = workspace_create(t, how.shift + 1, GUARD_NONE);
        status = zm_plan_run(plan, other->input_data, other->output_data);
        workspace_free(other);
    }
    if (status == ZM_OK)
        status = how.route == ROUTE_PARTS ? run_in_parts(plan, w, how.threads, result)
                                          : zm_plan_run(plan, w->input_data, w->output_data);
    zm_plan_free(plan);
    return status;
}

uint64_t canonical_bits(const void *element, zm_dtype dtype) {
    static const uint64_t infinities[ZM_DTYPE_END] = {
        [ZM_F16] = 0x7C00, [ZM_BF16] = 0x7F80, [ZM_F32] = 0x7F800000, [ZM_F64] = 0x7FFULL << 52};
    uint64_t bits = 0;
    memcpy(&bits, element, (size_t)bytes_of(dtype));
    const uint64_t unsigned_part = UINT64_MAX >> (65 - bits_of(dtype));
    return infinities[dtype] && (bits & unsigned_part) > infinities[dtype] ? unsigned_part : bits;
}

static bool same_layout(const zm_tensor *a, const zm_tensor *b) {
    bool same = a->dtype == b->dtype && a->rank == b->rank;
    for (int axis = 0; same && axis < a->rank; axis++)
        same = a->shape[axis] == b->shape[axis] &&
               (a->strides[axis] == b->strides[axis] || a->shape[axis] == 1 ||
                element_count(a->rank, a->shape) == 0);
    return same;
}

/// Reads an output, and puts back the bytes that were there before the run.
static uint64_t *take_output(const trial *t, const workspace *w, int output) {
    const zm_tensor *tensor = w->passed[output].dtype ? &w->passed[output] : &w->outputs[output];
    const int64_t count = element_count(tensor->rank, tensor->shape),
                  size = bytes_of(tensor->dtype);
    uint64_t *bits = allocate_zeros(count, sizeof *bits);
    walk elements = walk_tensor(tensor);
    for (int64_t i = 0; i < count; i++) {
        const int64_t offset = walk_next(&elements) * size;
        bits[i] = canonical_bits((char *)tensor->data + offset, tensor->dtype);
        memcpy((char *)tensor->data + offset, (char *)t->outputs[output].data + offset,
               (size_t)size);
    }
    return bits;
}

static void collect(outcome *result, const trial *t, const workspace *w) {
    for (int i = 0; i < t->formula.n_outputs; i++) {
        if (result->status != ZM_OK && t->left_to_library[i] && w->passed[i].dtype)
            result->fault = "a refused run set an output";
        if (result->status != ZM_OK || t->verdict != VERDICT_VALID)
            continue;
        if (w->passed[i].dtype && !same_layout(&w->passed[i], &w->outputs[i]))
            result->fault = "an output came back with the wrong dtype, shape or strides";
        else
            result->bits[i] = take_output(t, w, i);
    }
    if (!result->fault && !workspace_is_unchanged(w, t))
        result->fault = "bytes outside the outputs changed";
}

static bool has_dtypes_of(const zm_kernel *kernel, const trial *t) {
    bool same = true;
    for (int i = 0; i < t->formula.n_outputs; i++)
        same &= zm_kernel_output_dtype(kernel, i) == t->outputs[i].dtype;
    return same;
}

outcome trial_run(const trial *t, setting how) {
    char *text = t->from_text ? trial_spelling(t) : NULL;
    workspace *w = workspace_create(t, how.shift, how.guard);
    zm_kernel *kernel = NULL;
    set_thresholds(how);
    enter_float_mode(how.mode, how.threads);
    outcome result = {.status = trial_compile(&kernel, t, text, how)};
    result.compiled = result.status == ZM_OK;
    if (result.compiled && zm_kernel_isa(kernel) != how.isa)
        result.fault = "the kernel has another back end than was asked for";
    else if (result.compiled && t->verdict == VERDICT_VALID && !has_dtypes_of(kernel, t))
        result.fault = "an output has the wrong dtype";
    else if (result.compiled && (how.route == ROUTE_RUN || t->verdict != VERDICT_VALID))
        result.status =
            zm_run(kernel, w->inputs, t->formula.n_inputs, w->passed, t->formula.n_outputs);
    else if (result.compiled)
        result.status = run_planned(&kernel, t, w, how, &result);
    if (!leave_float_mode(how.mode, how.threads))
        result.fault = "the floating-point mode was not restored";
    set_thresholds((setting){0});
    if (!result.fault)
        collect(&result, t, w);
    zm_kernel_free(kernel);
    workspace_free(w);
    free(text);
    return result;
}

void outcome_free(outcome *result) {
    for (int i = 0; i < MAX_FORMULA_OUTPUTS; i++)
        free(result->bits[i]);
    *result = (outcome){0};
}

void setting_print(setting how, FILE *stream) {
    static const char *const routes[ROUTE_END] = {"zm_run", "a plan", "a reshaped plan", "parts"};
    static const char *const guards[GUARD_END] = {"", ", a guard before", ", a guard after"};
    fprintf(stream, "  %s, by %s, %d threads, shifted by %d%s, %s mode%s%s\n", zm_isa_name(how.isa),
            routes[how.route], how.threads, how.shift, guards[how.guard], float_mode_name(how.mode),
            how.split_finely ? ", zm_grain = 1" : "", how.stream ? ", zm_cache_bytes = 0" : "");
}
