// zipmap-accuracy: the worst error of each math function, measured through the public API.
#ifndef ZM_PERF_ACCURACY_H
#define ZM_PERF_ACCURACY_H

#include <zipmap/zipmap.h>

enum { BATCH = 4096 };

/// The three ways in which a function is computed.
typedef enum variant { VARIANT_F32, VARIANT_FAST, VARIANT_F64, VARIANT_END } variant;

static inline zm_dtype dtype_of(variant kind) { return kind == VARIANT_F64 ? ZM_F64 : ZM_F32; }

/// The arguments of BATCH calls. They are values of the dtype under test, held as doubles.
typedef struct batch {
    double x[BATCH];
    double y[BATCH];
} batch;

/// The largest error met, in ULP, and where. A wrong NaN, infinity or sign counts as infinite.
typedef struct worst {
    double error;
    double x, y, result;
} worst;

typedef struct settings {
    bool isas[ZM_ISA_END];
    int64_t samples; ///< for f64; f32, whose reference is cheaper, gets 16 times as many
    bool exhaustive; ///< functions of one f32 get every value instead
} settings;

/// Fills batch number `index` of a fixed sequence. The first holds all pairs of special values.
void sample_batch(batch *out, zm_op op, zm_dtype dtype, int64_t index);

/// The true values of an f32 function, from the C library's f64 one.
void reference_f32(double *out, zm_op op, const batch *arguments);

/// The true values of an f64 function, from MPFR.
void reference_f64(long double *out, zm_op op, const batch *arguments);

/// Measures every variant of `op` on the chosen back ends.
zm_status measure(worst out[ZM_ISA_END][VARIANT_END], zm_op op, const settings *chosen);

#endif
