// A compiled kernel: a graph with the type rules worked out, in the terms that stages run in.
//
// A node of a lane dtype (i32, u32, f32, i64, u64, f64) can live in registers. A node of any other
// dtype lives in memory only: an input, a NARROW, a CALL's result, or a FORM of those.
// A complex value is two nodes, one for each part.
// Within lanes, a narrow integer is extended, a 16-bit float is an f32, and a bool is a mask: an
// i32 or i64 of 0 or -1. An operand needs the right width but not the right dtype, so a
// reinterpretation costs no node.
#ifndef ZM_COMPILE_KERNEL_H
#define ZM_COMPILE_KERNEL_H

#include <stdatomic.h>

#include <zipmap/plan.h>

#include "core/dtype.h"
#include "expr/form.h"
#include "expr/site.h"
#include "simd/code.h"

typedef enum zm_node_kind {
    ZM_NODE_INPUT,
    ZM_NODE_CONSTANT, ///< of a lane dtype
    ZM_NODE_INDEX,    ///< iteridx, as an i32, u32, i64 or u64
    ZM_NODE_COUNT,    ///< how many elements its operand, a REDUCE, takes into a result; f32 or f64
    ZM_NODE_SHAPED,   ///< its first operand's value, with the shape of all its operands together;
                      ///< with one operand, with the shape of the iteration space
    ZM_NODE_OP,       ///< operands and result have one lane width
    ZM_NODE_CONVERT,  ///< to lanes of another size: from a narrow dtype to 32 bits, from 32 bits to
                      ///< 64 by the operand's dtype, and from 64 to 32 by truncating or rounding
    ZM_NODE_NARROW,   ///< from 32-bit lanes to a narrow dtype: truncates, or rounds an f32
    ZM_NODE_REDUCE,
    ZM_NODE_CALL, ///< a user's function, on operands of exactly its dtypes
    ZM_NODE_FORM, ///< a view, a join or the like, whose values have its size
    /// Only in a plan's regions. It reads an access, moved along one axis by its operand, an index.
    ZM_NODE_GATHER,
    ZM_NODE_COMPLEX, ///< its two operands as the parts of an output; or a model, for its shape
} zm_node_kind;

typedef struct zm_node {
    zm_node_kind kind;
    zm_dtype dtype;
    /// What an OP or a REDUCE computes in, and what a CONVERT or a GATHER reads its operand as.
    zm_dtype lanes;
    int n_operands;
    const int32_t *operands; ///< earlier nodes
    union {
        struct {
            int input;
            zm_complex_part part; ///< of that input, if it is complex
        };
        zm_lane constant;
        zm_code code;
        struct {
            int axis;       ///< as written: it may be negative
            zm_dtype dtype; ///< as asked for, which the extent must fit
        } index;
        struct {
            /// Any but MEAN, which is a SUM over a COUNT. ANY and ALL take and give masks; ARGMIN
            /// and ARGMAX give i64. A 64-bit SUM in 32-bit lanes has values of 16 bits at most.
            /// A float PROD takes significands, and gives their product over some power of two.
            zm_reducer reducer;
            const zm_axes *axes;   ///< as written
            bool keeps_by_default; ///< no `keepdims` was written, in a kernel that uses forms
            bool may_be_empty;     ///< and then gives 0, though its reducer has no identity
        } reduce;
        struct {
            zm_block_fn block;
            void *context;
            const char *name;
            size_t context_bytes; ///< if the context is the kernel's own
        } call;
        const zm_array_form *form;
        struct {
            int access;
            int64_t length, stride; ///< of the axis
        } gather;
    };
    zm_site site; ///< the first that gave it
} zm_node;

typedef struct zm_kernel_input {
    const char *name; ///< never NULL: an unnamed input is called by its position, "0"
    zm_dtype dtype;
} zm_kernel_input;

typedef struct zm_kernel_output {
    int32_t node; ///< has the size of `dtype`; any kind of node, and two outputs may share one
    zm_dtype dtype;
} zm_kernel_output;

enum { ZM_KEPT_PLANS = 8 };

/// The plans that zm_run leaves with a kernel: see run/plan_cache.h.
typedef struct zm_plan_cache {
    _Atomic(zm_plan *) plans[ZM_KEPT_PLANS];
    atomic_uint latest; ///< the slot that was filled last
    _Atomic(void (*)(zm_plan *)) discard;
} zm_plan_cache;

struct zm_kernel {
    zm_plan_cache cache;
    atomic_int references; ///< the caller's, and one for each plan
    zm_isa isa;            ///< never ZM_ISA_AUTO
    int threads;
    bool fast_math;
    const zm_loops *loops; ///< or NULL
    bool uses_forms;       ///< so it has NumPy's shapes and not one iteration space, and no INDEX
    int n_inputs, n_outputs, n_nodes;
    const zm_kernel_input *inputs;
    const zm_kernel_output *outputs;
    const zm_node *nodes; ///< each reaches an output, and no two are alike
};

/// Checks the caller's options, and replaces the defaults that a kernel cannot leave open.
zm_status zm_resolve_options(zm_options *out, const zm_options *given);

/// The filter of an output that is `x[mask]`, whose length only a run can tell; else NULL.
static inline const zm_node *zm_masked_node(const zm_kernel *kernel, int output) {
    const zm_node *node = &kernel->nodes[kernel->outputs[output].node];
    if (node->kind == ZM_NODE_COMPLEX)
        node = &kernel->nodes[node->operands[0]];
    return node->kind == ZM_NODE_FORM && node->form->kind == ZM_FORM_MASKED ? node : NULL;
}

/// Takes a reference, which zm_kernel_free drops.
zm_kernel *zm_kernel_retain(const zm_kernel *kernel);

#endif
