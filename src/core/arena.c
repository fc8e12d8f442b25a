#include "core/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, FIRST_CHUNK = 32 << 10, LARGEST_STEP = 16 << 20, FIRST_CAPACITY = 32 };

struct zm_chunk {
    zm_chunk *next;
    size_t size;
    char bytes[];
};

static void *take_from_current(zm_arena *arena, size_t bytes, size_t alignment) {
    zm_chunk *chunk = arena->current;
    const size_t start = arena->used + (-(uintptr_t)(chunk->bytes + arena->used) & (alignment - 1));
    if (start + bytes > chunk->size)
        return NULL;
    arena->used = start + bytes;
    return chunk->bytes + start;
}

// A request larger than the usual step gets room to spare: if it grows a little at each rewind, as
// a lengthening sequence does, the chunks left behind then add up to no more than a few times it.
static zm_chunk *new_chunk(const zm_arena *arena, size_t bytes) {
    const zm_chunk *last = arena->current;
    const zm_memory *memory = arena->memory;
    size_t size = last ? 2 * last->size : FIRST_CHUNK;
    if (size > LARGEST_STEP)
        size = LARGEST_STEP;
    if (size < bytes + CACHE_LINE)
        size = bytes + bytes / 2 + CACHE_LINE;
    zm_chunk *chunk = memory ? memory->allocate(sizeof *chunk + size, CACHE_LINE, memory->context)
                             : malloc(sizeof *chunk + size);
    if (chunk)
        *chunk = (zm_chunk){.size = size};
    return chunk;
}

static void *allocate(zm_arena *arena, size_t count, size_t size, size_t alignment) {
    size_t bytes = 0;
    arena->failed |= __builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2;
    bytes = (bytes + alignment - 1) & ~(alignment - 1);
    while (!arena->failed) {
        void *memory = arena->current ? take_from_current(arena, bytes, alignment) : NULL;
        if (memory)
            return memory;
        zm_chunk **next = arena->current ? &arena->current->next : &arena->first;
        if (!*next)
            *next = new_chunk(arena, bytes);
        arena->failed = !*next;
        arena->current = *next;
        arena->used = 0;
    }
    return NULL;
}

void *zm_arena_take(zm_arena *arena, size_t count, size_t size) {
    void *memory = allocate(arena, count, size, _Alignof(max_align_t));
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *zm_arena_reserve(zm_arena *arena, size_t count, size_t size) {
    return allocate(arena, count, size, CACHE_LINE);
}

void *zm_arena_copy(zm_arena *arena, const void *objects, size_t count, size_t size) {
    void *memory = allocate(arena, count, size, _Alignof(max_align_t));
    return memory && count ? memcpy(memory, objects, count * size) : memory;
}

// The capacity is implied: it is the power of two that the count has not yet passed.
void *zm_arena_extend(zm_arena *arena, void *objects, size_t count, size_t size) {
    if (count == 0)
        return zm_arena_reserve(arena, FIRST_CAPACITY, size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
        return objects;
    void *larger = zm_arena_reserve(arena, 2 * count, size);
    return larger ? memcpy(larger, objects, count * size) : NULL;
}

void zm_arena_rewind(zm_arena *arena) {
    *arena = (zm_arena){.memory = arena->memory, .first = arena->first};
}

size_t zm_arena_bytes(const zm_arena *arena) {
    size_t bytes = 0;
    for (const zm_chunk *chunk = arena->first; chunk; chunk = chunk->next)
        bytes += chunk->size;
    return bytes;
}

void zm_arena_free(zm_arena *arena) {
    while (arena->first) {
        zm_chunk *chunk = arena->first;
        arena->first = chunk->next;
        if (arena->memory)
            arena->memory->deallocate(chunk, sizeof *chunk + chunk->size, arena->memory->context);
        else
            free(chunk);
    }
    *arena = (zm_arena){0};
}
