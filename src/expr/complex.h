// Complex values. Each is a pair of real terms from the start, and whatever is applied to it is
// applied to those. So nothing after the graph has complex work to do.
#ifndef ZM_EXPR_COMPLEX_H
#define ZM_EXPR_COMPLEX_H

#include "expr/graph.h"

bool zm_any_complex(const zm_term *const *terms, int count);

/// `complex(real, imag)`.
const zm_term *zm_term_complex(zm_graph *graph, const zm_term *real, const zm_term *imag);

/// The same for two floats of one type and one shape.
const zm_term *zm_join_parts(zm_graph *graph, const zm_term *const parts[2]);

const zm_term *zm_complex_input(zm_graph *graph, int input, zm_dtype dtype, bool weak);

/// Any term as one of a complex type.
const zm_term *zm_as_complex(zm_graph *graph, const zm_term *term, zm_type type);

/// A cast from or to a complex dtype.
const zm_term *zm_convert_complex(zm_graph *graph, const zm_term *term, zm_dtype dtype);

/// These three take real terms too. A part has the shape of the whole.
const zm_term *zm_term_part(zm_graph *graph, const zm_term *z, zm_complex_part part);
const zm_term *zm_term_conj(zm_graph *graph, const zm_term *z);
const zm_term *zm_term_angle(zm_graph *graph, const zm_term *z);

typedef const zm_term *zm_real_function(zm_graph *graph, const zm_term *x, const void *context);

/// `function` of a real term, or of each part of a complex one.
const zm_term *zm_part_by_part(zm_graph *graph, const zm_term *z, zm_real_function *function,
                               const void *context);

/// Fails the graph because its current site takes no complex numbers.
const zm_term *zm_refuse_complex(zm_graph *graph, zm_dtype dtype);

/// An op on operands of which one at least is complex.
const zm_term *zm_map_complex(zm_graph *graph, zm_op op, const zm_term *const *operands);

/// Reduces or scans a real term.
typedef const zm_term *zm_accumulator(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                                      const void *context);

/// The reduction or scan of a complex term, from those of real ones.
const zm_term *zm_accumulate_complex(zm_graph *graph, zm_reducer reducer, const zm_term *z,
                                     zm_accumulator *accumulate, const void *context);
const zm_term *zm_reduce_complex(zm_graph *graph, zm_reducer reducer, const zm_term *z,
                                 const zm_reduced_axes *over);

/// A call whose `operands`, which have the callee's dtypes, or whose `result` are complex.
const zm_term *zm_call_complex(zm_graph *graph, const zm_callee *callee, zm_dtype result,
                               const zm_term *const *operands, int count);

#endif
