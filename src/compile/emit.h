// Collects a kernel's nodes, folding constants and giving equal nodes one number.
//
// If memory runs out, the emitter keeps that status and hands out node 0, which is always there,
// so a caller checks once, at the end.
#ifndef ZM_COMPILE_EMIT_H
#define ZM_COMPILE_EMIT_H

#include "compile/kernel.h"
#include "core/arena.h"
#include "core/dtype.h"

typedef struct zm_emitter {
    zm_arena *arena;
    zm_node *nodes; ///< a pointer to one stays good as more are added
    int n_nodes;
    int32_t *table; ///< open addressing: node numbers, or -1
    size_t table_size;
    zm_site site; ///< of the nodes that are being added
    zm_status status;
} zm_emitter;

static inline bool zm_is_wide(zm_dtype dtype) { return zm_dtype_size(dtype) == 8; }

/// The dtype of a mask as wide as `lanes`.
static inline zm_dtype zm_mask_for(zm_dtype lanes) { return zm_is_wide(lanes) ? ZM_I64 : ZM_I32; }

zm_status zm_emitter_start(zm_emitter *emitter, zm_arena *arena, int expected_nodes);

/// Adds `node` unless there is one like it. Its operands are copied; what else it points to is not.
int32_t zm_emit(zm_emitter *emitter, const zm_node *node);

/// `value` cast to `lanes`.
int32_t zm_emit_constant(zm_emitter *emitter, zm_dtype lanes, zm_scalar value);
int32_t zm_emit_integer(zm_emitter *emitter, zm_dtype lanes, int64_t value);
int32_t zm_emit_float(zm_emitter *emitter, zm_dtype lanes, double value);

/// Whether `node` is a constant. If so, `value` is what it holds when read as `lanes`.
bool zm_read_constant(const zm_emitter *emitter, int32_t node, zm_dtype lanes, zm_scalar *value);

int32_t zm_emit_op(zm_emitter *emitter, zm_code code, zm_dtype lanes, const int32_t *operands);
int32_t zm_emit_unary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a);
int32_t zm_emit_binary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a, int32_t b);
int32_t zm_emit_ternary(zm_emitter *emitter, zm_code code, zm_dtype lanes, int32_t a, int32_t b,
                        int32_t c);

/// Takes a mask of either width.
int32_t zm_emit_select(zm_emitter *emitter, zm_dtype lanes, int32_t mask, int32_t a, int32_t b);

/// `node`, read as lanes of `from`, at the width of `to`. Both are floats or both integers.
int32_t zm_emit_resize(zm_emitter *emitter, int32_t node, zm_dtype from, zm_dtype to);

/// A mask of either width, at that of `lanes`.
int32_t zm_emit_mask(zm_emitter *emitter, int32_t mask, zm_dtype lanes);

/// The lanes in which masks meet: the narrowest among those that are computed at run time.
zm_dtype zm_common_mask(const zm_emitter *emitter, const int32_t *masks, int count);

/// From a node in memory to lanes, and from lanes to memory as `dtype`.
int32_t zm_emit_widen(zm_emitter *emitter, int32_t node);
int32_t zm_emit_narrow(zm_emitter *emitter, int32_t node, zm_dtype dtype);

#endif
