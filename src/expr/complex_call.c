// A user's function on complex numbers. A pass holds their parts apart, so it calls an adapter that
// puts them together. A call gives one real value, so a complex result takes two.
#include <stdalign.h>
#include <string.h>

#include "expr/complex.h"

/// The stack that an adapter takes for the elements that it puts together.
enum { ROOM_BYTES = 8192, SLOT_ALIGNMENT = 64 };

typedef struct adapter {
    zm_block_fn block;
    void *context;
    int n_inputs;
    zm_dtype inputs[ZM_MAX_INPUTS], output; ///< as the function sees them
    zm_complex_part part;                   ///< of its result that is wanted
    int64_t chunk;                          ///< how many elements fit the room
} adapter;

static inline void copy_sized(char *to, size_t to_step, const char *from, size_t from_step,
                              size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
}

/// Steps count in parts. The two calls let the compiler see the size.
static inline void copy_parts(char *to, size_t to_step, const char *from, size_t from_step,
                              zm_dtype dtype, size_t count) {
    if (dtype == ZM_C64)
        copy_sized(to, to_step, from, from_step, sizeof(float), count);
    else
        copy_sized(to, to_step, from, from_step, sizeof(double), count);
}

static void run_chunk(const adapter *a, char *out, const void *const *parts, size_t first,
                      size_t count) {
    alignas(SLOT_ALIGNMENT) char room[ROOM_BYTES];
    char *slot = room;
    const void *inputs[ZM_MAX_INPUTS];
    for (int k = 0; k < a->n_inputs; k++) {
        const zm_dtype dtype = a->inputs[k];
        const size_t size = zm_dtype_size(zm_part_dtype(dtype));
        inputs[k] = (const char *)*parts++ + first * size;
        if (!zm_is_complex(dtype))
            continue;
        copy_parts(slot, 2, inputs[k], 1, dtype, count);
        copy_parts(slot + size, 2, (const char *)*parts++ + first * size, 1, dtype, count);
        inputs[k] = slot;
        slot += 2 * size * (size_t)a->chunk;
    }
    const size_t size = zm_dtype_size(zm_part_dtype(a->output));
    a->block(zm_is_complex(a->output) ? slot : out + first * size, inputs, (int64_t)count,
             a->context);
    if (zm_is_complex(a->output))
        copy_parts(out + first * size, 1, slot + a->part * size, 2, a->output, count);
}

static void run_adapted(void *out, const void *const *parts, int64_t count, void *context) {
    const adapter *a = context;
    for (int64_t first = 0; first < count; first += a->chunk)
        run_chunk(a, out, parts, (size_t)first,
                  (size_t)(count - first < a->chunk ? count - first : a->chunk));
}

static size_t room_for(zm_dtype dtype) { return zm_is_complex(dtype) ? zm_dtype_size(dtype) : 0; }

static const zm_term *add_call(zm_graph *graph, const adapter *a, const char *name, zm_term *call) {
    void *context = (void *)zm_graph_keep(graph, a, sizeof *a); // which is only read
    const zm_callee callee = {run_adapted, context, name, zm_part_dtype(a->output), sizeof *a};
    call->callee = zm_graph_keep(graph, &callee, sizeof callee);
    return zm_graph_add(graph, call);
}

const zm_term *zm_call_complex(zm_graph *graph, const zm_callee *callee, zm_dtype result,
                               const zm_term *const *operands, int count) {
    adapter a = {callee->block, callee->context, count, .output = callee->writes};
    const zm_term *parts[2 * ZM_MAX_INPUTS];
    zm_term call = {ZM_TERM_CALL, .type = {zm_part_dtype(result), ZM_TYPED}, .operands = parts};
    size_t bytes = sizeof(double[2]); // for the result
    for (int k = 0; k < count; k++) {
        a.inputs[k] = operands[k]->type.dtype;
        bytes += room_for(a.inputs[k]);
        const bool is_pair = operands[k]->kind == ZM_TERM_COMPLEX;
        parts[call.n_operands++] = is_pair ? operands[k]->operands[0] : operands[k];
        if (is_pair)
            parts[call.n_operands++] = operands[k]->operands[1];
    }
    if (graph->status != ZM_OK || call.n_operands > ZM_MAX_INPUTS)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT,
                             "'%.64s' has more inputs than the limit of %d, as a complex one "
                             "counts twice",
                             callee->name ? callee->name : "", ZM_MAX_INPUTS);
    a.chunk = (int64_t)(ROOM_BYTES / bytes / 8 * 8);
    const zm_term *results[2] = {add_call(graph, &a, callee->name, &call)};
    if (!zm_is_complex(result))
        return results[0];
    a.part = ZM_IMAGINARY_PART;
    results[1] = add_call(graph, &a, callee->name, &call);
    return zm_join_parts(graph, results);
}
