// From typed terms to nodes on lanes.
#ifndef ZM_COMPILE_LOWER_H
#define ZM_COMPILE_LOWER_H

#include "compile/emit.h"
#include "expr/text.h"

/// A term's value in the lanes of its dtype. A bool's mask may have either width.
typedef struct zm_lowered {
    int32_t node;
    bool unwrapped; ///< a narrow integer whose lanes are right only in its own low bits
} zm_lowered;

typedef struct zm_lowering {
    zm_emitter *emitter;
    zm_lowered *values; ///< by a term's position
    int32_t *copies;    ///< likewise: the node that has its bytes as they are in memory, or -1
    bool fast_math, uses_forms;
} zm_lowering;

/// Emits nodes for the terms that `outputs` need, and finds those of the outputs.
zm_status zm_lower(zm_emitter *emitter, const zm_graph *graph, const zm_outputs *outputs,
                   bool fast_math, zm_kernel_output *out);

/// The node of a term that is already lowered, with all its bits right.
int32_t zm_lower_wrapped(const zm_lowering *lowering, const zm_term *term);

/// The same as it lies in memory.
int32_t zm_lower_stored(const zm_lowering *lowering, const zm_term *term);

/// Whether a lowered term turned out to be constant; if so, sets `value`.
bool zm_lower_read(const zm_lowering *lowering, const zm_term *term, zm_scalar *value);

/// `value` as a `dtype`, in lanes.
int32_t zm_lower_constant(zm_emitter *emitter, zm_scalar value, zm_dtype dtype);

/// Whether `dtype` holds every value of `source` exactly.
bool zm_holds(zm_dtype dtype, zm_dtype source);

zm_lowered zm_lower_cast(const zm_lowering *lowering, const zm_term *term, zm_dtype dtype);
int32_t zm_lower_comparison(const zm_lowering *lowering, const zm_term *comparison);

/// A form on its values in lanes.
zm_lowered zm_lower_form(const zm_lowering *lowering, const zm_term *term);

/// A form on its values as they are in memory, which converts nothing; -1 unless they all are.
int32_t zm_lower_form_copy(const zm_lowering *lowering, const zm_term *term);

/// The same two for a scan, a group or a filter.
int32_t zm_lower_sweep(const zm_lowering *lowering, const zm_term *term);
int32_t zm_lower_sweep_copy(const zm_lowering *lowering, const zm_term *term);

/// `operands` has the nodes of the form's values, and gets those of its other operands.
int32_t zm_emit_form(const zm_lowering *lowering, const zm_term *term, zm_dtype dtype,
                     int32_t *operands);

/// Applies an op to masks, which it first brings to one width.
int32_t zm_lower_on_masks(zm_emitter *emitter, zm_op op, const int32_t *masks);

/// Emits nodes that compute what `node`, a PROD of any floats, stands for.
int32_t zm_emit_float_product(zm_emitter *emitter, const zm_node *node);

/// Emits an op, or cheaper ones if a constant operand allows.
int32_t zm_emit_reduced(zm_emitter *emitter, zm_op op, zm_dtype lanes, const int32_t *operands,
                        bool fast_math);

#endif
