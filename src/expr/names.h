// The names that a text can use besides the built-in ones: inputs, assignments and functions.
#ifndef ZM_EXPR_NAMES_H
#define ZM_EXPR_NAMES_H

#include "expr/graph.h"

/// A name, borrowed, and its meaning: either a value or a function.
typedef struct zm_binding {
    const char *name;
    size_t length;
    const zm_term *term;
    const zm_function *function;
} zm_binding;

/// A hash table. Start from `{.arena = ...}`.
typedef struct zm_names {
    zm_arena *arena;
    zm_binding *slots;
    size_t capacity, count;
} zm_names;

/// NULL if the name has no binding.
const zm_binding *zm_names_find(const zm_names *names, const char *name, size_t length);

/// Replaces any earlier binding of the name.
zm_status zm_names_bind(zm_names *names, zm_binding binding);

#endif
