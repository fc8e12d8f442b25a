// Many small allocations that are freed together.
#ifndef ZM_CORE_ARENA_H
#define ZM_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include <zipmap/storage.h>

typedef struct zm_chunk zm_chunk;

/// Starts as `{0}`.
typedef struct zm_arena {
    const zm_memory *memory; ///< a caller's allocator, or NULL for the heap
    zm_chunk *first, *current;
    size_t used; ///< of the current chunk
    bool failed; ///< since the last rewind, so that one check covers several allocations
} zm_arena;

/// Zeroed memory for `count` objects, or NULL.
void *zm_arena_take(zm_arena *arena, size_t count, size_t size);

/// The same, but not zeroed, and in cache lines of its own.
void *zm_arena_reserve(zm_arena *arena, size_t count, size_t size);

#define ZM_NEW(arena, type, count) ((type *)zm_arena_take(arena, (size_t)(count), sizeof(type)))

/// A copy of `count` objects, or NULL.
void *zm_arena_copy(zm_arena *arena, const void *objects, size_t count, size_t size);

/// An array of `count` objects with room for one more: `objects` itself, a larger copy, or NULL.
/// `objects` came from this function, or is NULL if `count` is 0. It stays readable.
void *zm_arena_extend(zm_arena *arena, void *objects, size_t count, size_t size);

/// Forgets the objects and keeps the memory. Allocations that succeeded before will succeed again
/// if repeated in the same order.
void zm_arena_rewind(zm_arena *arena);

/// How much memory it holds, used or not.
size_t zm_arena_bytes(const zm_arena *arena);

void zm_arena_free(zm_arena *arena);

#endif
