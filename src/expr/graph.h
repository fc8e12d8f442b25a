// The typed graph: terms in the order they were made, with every conversion spelled out as a cast.
//
// What makes a term never returns NULL. On a failure the graph keeps the error and the result is a
// harmless stand-in, so a caller checks the graph's status once, at the end.
#ifndef ZM_EXPR_GRAPH_H
#define ZM_EXPR_GRAPH_H

#include <zipmap/graph.h>

#include "core/arena.h"
#include "core/dtype.h"
#include "core/error.h"
#include "expr/form.h"
#include "expr/site.h"

typedef enum zm_term_kind {
    ZM_TERM_INPUT,
    ZM_TERM_CONSTANT,
    ZM_TERM_INDEX,
    ZM_TERM_CAST, ///< to a 16-bit float, it rounds
    ZM_TERM_EXPAND,
    /// Operands have the dtype that it computes in, which is f32 for a 16-bit float. A condition
    /// is a bool, and a comparison takes any two dtypes and is exact.
    ZM_TERM_OP,
    ZM_TERM_REDUCE,
    ZM_TERM_CALL,
    ZM_TERM_FORM,    ///< its values have its dtype
    ZM_TERM_SHAPED,  ///< its first operand's value, with the shape of both together
    ZM_TERM_COMPLEX, ///< its operands are its parts. No other kind of term has a complex dtype.
} zm_term_kind;

/// How firmly a term holds its dtype.
typedef enum zm_strength {
    ZM_TYPED,
    ZM_WEAK,     ///< a literal or the like, held as a bool or in 64 bits
    ZM_WEAK_F64, ///< an f64 made from wide integers, which gives way only to another float
} zm_strength;

typedef struct zm_type {
    zm_dtype dtype;
    zm_strength strength;
} zm_type;

typedef struct zm_reduced_axes {
    zm_axes axes;
    bool kept_by_default; ///< the text did not say `keepdims`
} zm_reduced_axes;

typedef struct zm_term zm_term;
struct zm_term {
    zm_term_kind kind;
    zm_type type;
    int32_t position; ///< in the graph's `terms`
    int n_operands;
    const zm_term *const *operands;
    /// The extremes of the integer literals that a weak term may pass on unchanged, or NULL.
    const zm_term *least, *greatest;
    bool follows_from_shapes; ///< an integer or bool made from constants and lengths alone
    bool is_rounded_half;     ///< a form whose values all pass zm_is_rounded_half
    bool uses_form;           ///< it is one, or depends on one
    zm_site site;
    union {
        struct {
            int input;
            zm_complex_part part; ///< of that input, if it is complex
        };
        bool parts_agree; ///< in their shapes
        zm_scalar value;  ///< one that the dtype holds
        int axis;
        zm_op op;
        struct {
            zm_reducer reducer;
            const zm_axes *axes;
            bool keeps_by_default; ///< the text did not say `keepdims`
            bool may_be_empty;     ///< and then gives 0, though its reducer has no identity
        } reduce;
        const struct zm_callee *callee;
        const zm_array_form *form;
    };
};

/// The chosen overload of a user's function. It reads its operands in their own dtypes.
typedef struct zm_callee {
    zm_block_fn block;
    void *context;
    const char *name;
    zm_dtype writes;
    size_t context_bytes; ///< if the context is the library's own, which a kernel then copies
} zm_callee;

struct zm_graph {
    zm_arena arena;
    uint32_t serial; ///< tells its values from those of other graphs
    int n_terms, n_inputs, n_operations;
    const zm_term **terms;
    const char *input_names[ZM_MAX_INPUTS];
    zm_dtype input_dtypes[ZM_MAX_INPUTS];
    zm_site site; ///< of the terms that are being added
    zm_status status;
    char message[ZM_ERROR_BYTES];
};

/// Keeps the error unless the graph has one, and gives the stand-in.
__attribute__((format(printf, 3, 4), cold)) const zm_term *
zm_graph_fail(zm_graph *graph, zm_status status, const char *format, ...);

/// Copies memory into the graph, or fails it and gives NULL.
const void *zm_graph_keep(zm_graph *graph, const void *source, size_t bytes);

/// Appends a copy of `term` and of its list of operands.
const zm_term *zm_graph_add(zm_graph *graph, const zm_term *term);

/// Counts one of the user's operations, and fails the graph past the limit.
void zm_graph_count_operation(zm_graph *graph);

/// Fails the graph if no tensor can have this axis.
void zm_graph_check_axis(zm_graph *graph, int axis);

/// The same for a list. Gives it with zeros after its last axis, so that equal lists compare equal.
zm_axes zm_graph_check_axes(zm_graph *graph, const zm_axes *axes);

/// NULL if `value` is not one of this graph's.
const zm_term *zm_graph_find(const zm_graph *graph, zm_value value);

/// The builder of <zipmap/graph.h>, on terms.
const zm_term *zm_term_input(zm_graph *graph, const char *name, zm_dtype dtype, bool weak);
const zm_term *zm_term_literal(zm_graph *graph, zm_scalar value);
const zm_term *zm_term_constant(zm_graph *graph, zm_dtype dtype, zm_scalar value);
const zm_term *zm_term_index(zm_graph *graph, int axis, zm_dtype dtype);
const zm_term *zm_term_cast(zm_graph *graph, const zm_term *operand, zm_dtype dtype);
const zm_term *zm_term_expand(zm_graph *graph, const zm_term *operand);
const zm_term *zm_term_map(zm_graph *graph, zm_op op, const zm_term *const *operands, int count);
const zm_term *zm_term_reduce(zm_graph *graph, zm_reducer reducer, const zm_term *operand,
                              const zm_reduced_axes *over, bool may_be_empty);

/// A bound may be NULL.
const zm_term *zm_term_clip(zm_graph *graph, const zm_term *x, const zm_term *low,
                            const zm_term *high);
const zm_term *zm_term_call(zm_graph *graph, const zm_function *function,
                            const zm_term *const *operands, int count);

/// Whether a user's function is well formed; zm_term_call needs one that is.
zm_status zm_function_check(const zm_function *function);

static inline bool zm_term_is_literal(const zm_term *term) {
    return term->kind == ZM_TERM_CONSTANT && term->type.strength == ZM_WEAK;
}

#endif
