// Each kind of fill has a function that checks its parameters against the dtype and builds a graph.
#include <zipmap/fill.h>

#include <math.h>
#include <zipmap/complex_numbers.h>

#include "core/dtype.h"
#include "core/element.h"
#include "core/error.h"
#include "core/reserved.h"
#include "ops/distributions.h"
#include "ops/produce.h"
#include "ops/small.h"
#include "tensor/check.h"
#include "tensor/layout.h"

static zm_fill make(zm_fill_kind kind, zm_scalar first, zm_scalar second, uint64_t seed) {
    return (zm_fill){.kind = kind, .parameters = {first, second}, .seed = seed};
}

zm_fill zm_fill_none(void) { return (zm_fill){0}; }
zm_fill zm_fill_zero(void) { return zm_fill_constant(ZM_SCALAR(0)); }
zm_fill zm_fill_one(void) { return zm_fill_constant(ZM_SCALAR(1)); }
zm_fill zm_fill_identity(void) { return zm_fill_diagonal(ZM_SCALAR(1), 0); }

zm_fill zm_fill_constant(zm_scalar value) { return make(ZM_FILL_CONSTANT, value, ZM_SCALAR(0), 0); }

zm_fill zm_fill_diagonal(zm_scalar value, int64_t offset) {
    return make(ZM_FILL_DIAGONAL, value, ZM_SCALAR(offset), 0);
}

zm_fill zm_fill_range(zm_scalar start, zm_scalar step) {
    return make(ZM_FILL_RANGE, start, step, 0);
}

zm_fill zm_fill_uniform(zm_scalar low, zm_scalar high, uint64_t seed) {
    return make(ZM_FILL_UNIFORM, low, high, seed);
}

zm_fill zm_fill_normal(double mean, double deviation, uint64_t seed) {
    return make(ZM_FILL_NORMAL, ZM_SCALAR(mean), ZM_SCALAR(deviation), seed);
}

zm_fill zm_fill_glorot(double gain, uint64_t seed) {
    return make(ZM_FILL_GLOROT, ZM_SCALAR(gain), ZM_SCALAR(0), seed);
}

zm_fill zm_fill_bernoulli(double probability, uint64_t seed) {
    return make(ZM_FILL_BERNOULLI, ZM_SCALAR(probability), ZM_SCALAR(0), seed);
}

zm_fill zm_fill_complex(zm_complex_scalar value) {
    return make(ZM_FILL_COMPLEX, ZM_SCALAR(value.real), ZM_SCALAR(value.imag), 0);
}

/// A fill under way.
typedef struct filling {
    zm_fill fill;
    const zm_tensor *tensor;     ///< with the caller's shape; the engine may get it flattened
    const zm_dtype_traits *type; ///< of a part, if the tensor is complex
    zm_sampler sampler;
} filling;

static zm_status whole_parameter(zm_exact *out, const filling *job, int which) {
    const zm_scalar value = job->fill.parameters[which];
    if (value.kind == ZM_KIND_FLOAT && (trunc(value.f) != value.f || fabs(value.f) > 0x1p64))
        return zm_fail(ZM_ERROR_DTYPE, "%s needs a whole number of 64 bits, not %.17g",
                       job->type->name, value.f);
    *out = value.kind == ZM_KIND_FLOAT ? (zm_exact)value.f : zm_exact_of(value);
    return ZM_OK;
}

static double real_parameter(const filling *job, int which) {
    return zm_scalar_to_double(job->fill.parameters[which]);
}

static bool holds(const zm_dtype_traits *type, zm_exact value) {
    return value >= type->lowest.i && value <= type->largest.u;
}

static zm_status constant(zm_value *out, zm_graph *g, filling *job) {
    ZM_TRY(zm_check_fits(job->fill.parameters[0], job->tensor->dtype));
    *out = zm_constant(g, job->tensor->dtype, job->fill.parameters[0]);
    return ZM_OK;
}

static zm_status complex_constant(zm_value *out, zm_graph *g, filling *job) {
    ZM_TRY(zm_check_complex(job->tensor->dtype));
    *out = zm_complex(g, zm_literal(g, job->fill.parameters[0]),
                      zm_literal(g, job->fill.parameters[1]));
    return ZM_OK;
}

static zm_status check_matrix(const zm_tensor *tensor) {
    if (tensor->rank < 2)
        return zm_fail(ZM_ERROR_SHAPE, "it needs two axes or more, not shape %s",
                       zm_format_shape(tensor->rank, tensor->shape).text);
    return ZM_OK;
}

static zm_status diagonal(zm_value *out, zm_graph *g, filling *job) {
    ZM_TRY(check_matrix(job->tensor));
    zm_value value = {0};
    ZM_TRY(constant(&value, g, job));
    const zm_value column =
        zm_add(g, zm_iteridx_as(g, -2, ZM_I64), zm_constant(g, ZM_I64, job->fill.parameters[1]));
    *out = zm_select(g, zm_equal(g, zm_iteridx_as(g, -1, ZM_I64), column), value,
                     zm_imm_as(g, job->tensor->dtype, 0));
    return ZM_OK;
}

static bool range_holds(const filling *job, zm_exact start, zm_exact step, uint64_t flat) {
    zm_exact value = 0;
    return !__builtin_mul_overflow(step, (zm_exact)flat, &value) &&
           !__builtin_add_overflow(start, value, &value) && holds(job->type, value);
}

static zm_status range(zm_value *out, zm_graph *g, filling *job) {
    const zm_value flat = job->sampler.flat;
    if (job->type->is_float) {
        *out = zm_add(g, zm_imm(g, real_parameter(job, 0)),
                      zm_multiply(g, zm_cast(g, flat, ZM_F64), zm_imm(g, real_parameter(job, 1))));
        return ZM_OK;
    }
    zm_exact start = 0, step = 0;
    ZM_TRY(whole_parameter(&start, job, 0));
    ZM_TRY(whole_parameter(&step, job, 1));
    const uint64_t count = (uint64_t)zm_count_of(job->tensor);
    if (count > 0 && !(range_holds(job, start, step, job->fill.first) &&
                       range_holds(job, start, step, job->fill.first + count - 1)))
        return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold all the values for shape %s",
                       job->type->name,
                       zm_format_shape(job->tensor->rank, job->tensor->shape).text);
    *out = zm_fma(g, flat, zm_imm(g, (uint64_t)step), zm_imm(g, (uint64_t)start));
    return ZM_OK;
}

/// The value of a float dtype next above or below `value`, which is one of its own.
static double neighbour(double value, zm_dtype dtype, bool above) {
    const double zero = above ? 0.0 : -0.0;
    uint64_t bits = 0;
    zm_element_store(&bits, dtype, ZM_SCALAR(value == 0 ? zero : value));
    bits = value == 0 || (value > 0) == above ? bits + 1 : bits - 1;
    return zm_element_load(&bits, dtype).f;
}

static zm_status uniform_floats(zm_value *out, zm_graph *g, filling *job, double low, double high) {
    const zm_dtype dtype = zm_part_dtype(job->tensor->dtype);
    const double rounded_low = zm_scalar_cast(ZM_SCALAR(low), dtype).f;
    const double rounded_high = zm_scalar_cast(ZM_SCALAR(high), dtype).f;
    if (isinf(rounded_low) || isinf(rounded_high))
        return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold the bounds %g and %g", job->type->name, low,
                       high);
    // These lie within the bounds both as given and as rounded, so either comparison holds.
    const double least = rounded_low < low ? neighbour(rounded_low, dtype, true) : rounded_low;
    const double most = neighbour(rounded_high, dtype, false);
    if (least > most)
        return zm_fail(ZM_ERROR_ARGUMENT, "%s has no value from %.17g up to %.17g", job->type->name,
                       low, high);
    *out = zm_clip(g, zm_sample_between(&job->sampler, zm_lanes_of(dtype), low, high),
                   zm_imm(g, least), zm_imm(g, most));
    return ZM_OK;
}

static zm_status uniform(zm_value *out, zm_graph *g, filling *job) {
    if (job->type->is_float)
        return uniform_floats(out, g, job, real_parameter(job, 0), real_parameter(job, 1));
    zm_exact low = 0, high = 0;
    ZM_TRY(whole_parameter(&low, job, 0));
    ZM_TRY(whole_parameter(&high, job, 1));
    if (low >= high)
        return zm_fail(ZM_ERROR_ARGUMENT, "low must be below high");
    if (!holds(job->type, low) || !holds(job->type, high - 1))
        return zm_fail(ZM_ERROR_DTYPE, "%s cannot hold all the values from %.0f up to %.0f",
                       job->type->name, real_parameter(job, 0), real_parameter(job, 1));
    *out = zm_add(g, zm_sample_up_to(&job->sampler, (uint64_t)(high - 1 - low)),
                  zm_imm(g, (uint64_t)low));
    return ZM_OK;
}

static zm_status normal(zm_value *out, zm_graph *g, filling *job) {
    const double deviation = real_parameter(job, 1);
    if (deviation < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the deviation %g is negative", deviation);
    if (job->type->kind == ZM_KIND_BOOL)
        return zm_fail(ZM_ERROR_DTYPE, "bool is not a number: use zm_fill_bernoulli");
    const zm_dtype lanes = job->type->is_float ? zm_lanes_of(job->tensor->dtype) : ZM_F64;
    const zm_value standard = zm_sample_normal(&job->sampler, lanes);
    *out = zm_add(g, zm_multiply(g, standard, zm_imm(g, deviation)),
                  zm_imm(g, real_parameter(job, 0)));
    if (!job->type->is_float)
        *out = zm_rint(g, *out);
    return ZM_OK;
}

static zm_status glorot(zm_value *out, zm_graph *g, filling *job) {
    const zm_tensor *weights = job->tensor;
    const double gain = real_parameter(job, 0);
    ZM_TRY(check_matrix(weights));
    if (!job->type->is_float)
        return zm_fail(ZM_ERROR_DTYPE, "it needs a float dtype, not %s", job->type->name);
    if (gain <= 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the gain %g is not positive", gain);
    double fans = (double)weights->shape[0] + (double)weights->shape[1];
    for (int axis = 2; axis < weights->rank; axis++)
        fans *= (double)weights->shape[axis];
    const double limit = gain * sqrt(6 / fmax(fans, 1));
    return uniform_floats(out, g, job, -limit, limit);
}

static zm_status bernoulli(zm_value *out, zm_graph *g, filling *job) {
    (void)g;
    const double probability = real_parameter(job, 0);
    if (probability < 0 || probability > 1)
        return zm_fail(ZM_ERROR_ARGUMENT, "the probability %g is not from 0 to 1", probability);
    *out = zm_sample_bernoulli(&job->sampler, probability);
    return ZM_OK;
}

static const struct kind {
    const char *name;
    zm_status (*build)(zm_value *out, zm_graph *g, filling *job);
    bool by_flat_index;
    bool draws_each_part; ///< of a complex element. Other fills give it a real value.
} kinds[] = {
    [ZM_FILL_CONSTANT] = {"constant", constant, false, false},
    [ZM_FILL_DIAGONAL] = {"diagonal", diagonal, false, false},
    [ZM_FILL_RANGE] = {"range", range, true, false},
    [ZM_FILL_UNIFORM] = {"uniform", uniform, true, true},
    [ZM_FILL_NORMAL] = {"normal", normal, true, true},
    [ZM_FILL_GLOROT] = {"Glorot", glorot, true, true},
    [ZM_FILL_BERNOULLI] = {"Bernoulli", bernoulli, true, false},
    [ZM_FILL_COMPLEX] = {"complex", complex_constant, false, false},
};

/// Checks the parameters of a fill by flat index, and gives the sampler that index.
static zm_status start_sampler(zm_graph *graph, const zm_tensor *target, filling *job) {
    for (int which = 0; which < 2; which++) {
        ZM_TRY(zm_check_fits(job->fill.parameters[which], ZM_F64));
        if (!isfinite(real_parameter(job, which)))
            return zm_fail(ZM_ERROR_ARGUMENT, "%g is not finite", real_parameter(job, which));
    }
    if (job->fill.first > UINT64_MAX - (uint64_t)zm_count_of(target))
        return zm_fail(ZM_ERROR_LIMIT, "`first` plus the count is past the limit of 2^64 - 1");
    job->sampler.graph = graph;
    job->sampler.seed = job->fill.seed;
    job->sampler.flat = zm_flat_index(graph, target, job->fill.first);
    return job->sampler.isa == ZM_ISA_AUTO ? zm_isa_default(&job->sampler.isa) : ZM_OK;
}

/// The parts of element `i` get what the elements `2*i` and `2*i + 1` of a real tensor would.
static zm_status draw_parts(zm_value *out, zm_graph *g, filling *job) {
    const zm_value first = zm_add(g, job->sampler.flat, job->sampler.flat);
    zm_value parts[2];
    for (int part = 0; part < 2; part++) {
        job->sampler.flat = zm_add(g, first, zm_imm(g, part));
        ZM_TRY(kinds[job->fill.kind].build(&parts[part], g, job));
    }
    *out = zm_complex(g, parts[0], parts[1]);
    return ZM_OK;
}

static zm_status build(zm_value *out, zm_graph *graph, const zm_tensor *target, void *context) {
    filling *job = context;
    const struct kind *kind = &kinds[job->fill.kind];
    zm_status status = kind->by_flat_index ? start_sampler(graph, target, job) : ZM_OK;
    if (status == ZM_OK)
        status = kind->draws_each_part && zm_is_complex(target->dtype)
                     ? draw_parts(out, graph, job)
                     : kind->build(out, graph, job);
    return status == ZM_OK ? ZM_OK : zm_fail(status, "%s fill: %s", kind->name, zm_last_error());
}

zm_status zm_tensor_fill(const zm_tensor *tensor, zm_fill fill, const zm_options *options) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_TRY(zm_check_reserved(fill.reserved, sizeof fill.reserved, "zm_fill"));
    if ((unsigned)fill.kind >= sizeof kinds / sizeof *kinds)
        return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a kind of fill", (int)fill.kind);
    if (fill.kind == ZM_FILL_NONE)
        return ZM_OK;
    if (fill.kind == ZM_FILL_CONSTANT &&
        zm_check_fits(fill.parameters[0], tensor->dtype) == ZM_OK &&
        zm_fill_if_small(tensor, fill.parameters[0], options))
        return ZM_OK;
    filling job = {.fill = fill,
                   .tensor = tensor,
                   .type = zm_dtype_info(zm_part_dtype(tensor->dtype)),
                   .sampler.isa = options ? options->isa : ZM_ISA_AUTO};
    const zm_tensor target = kinds[fill.kind].by_flat_index ? zm_flattened(tensor) : *tensor;
    return zm_produce(&target, build, &job, options);
}

zm_status zm_tensor_create_filled(zm_tensor *out, zm_dtype dtype, int rank, const int64_t *shape,
                                  zm_fill fill, const zm_options *options) {
    ZM_REQUIRE(out);
    zm_tensor tensor;
    ZM_TRY(zm_tensor_create(&tensor, dtype, rank, shape));
    return zm_deliver(out, &tensor, zm_tensor_fill(&tensor, fill, options));
}
