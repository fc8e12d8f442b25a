/// The caller's function, called for each element. Unless threads are asked for, that is once each,
/// in row-major order, on the calling thread. A returned scalar is cast as in a kernel.
#ifndef ZIPMAP_VISIT_H
#define ZIPMAP_VISIT_H

#include "tensor.h"

typedef void (*zm_visit_fn)(const int64_t *index, zm_scalar value, void *context);
typedef zm_scalar (*zm_update_fn)(const int64_t *index, zm_scalar value, void *context);
typedef zm_scalar (*zm_generate_fn)(const int64_t *index, void *context);
typedef zm_scalar (*zm_draw_fn)(void *state);
typedef zm_scalar (*zm_draw_map_fn)(zm_scalar drawn, void *state);

/// Shows each element to `visit`. This and zm_tensor_update refuse a complex tensor.
ZM_API zm_status zm_tensor_visit(const zm_tensor *tensor, zm_visit_fn visit, void *context);

/// Replaces each element by what `update` makes of it.
ZM_API zm_status zm_tensor_update(const zm_tensor *tensor, zm_update_fn update, void *context);

/// Sets each element from its multi-index. `threads` of 0 means 1. With more, `generate` is called
/// from several at once, in no order and perhaps twice for an element.
ZM_API zm_status zm_tensor_generate(const zm_tensor *tensor, zm_generate_fn generate, void *context,
                                    int threads);

/// Sets each element to the next draw from the caller's own distribution and random state, passed
/// through `map` unless that is NULL.
ZM_API zm_status zm_tensor_draw(const zm_tensor *tensor, zm_draw_fn draw, zm_draw_map_fn map,
                                void *state);

#endif
