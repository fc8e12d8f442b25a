// The variables that a template sees. A message gives the cause alone.
#ifndef ZM_IO_SCOPE_H
#define ZM_IO_SCOPE_H

#include <zipmap/base.h>

/// Starts as `{.outer = ...}`. Bind its variables, seal it, and only then look them up.
typedef struct zm_scope {
    const struct zm_scope *outer;
    char **bindings; ///< each a name, a NUL and a value
    size_t count, capacity;
} zm_scope;

/// The length of the variable's name that `text` starts with, or 0.
size_t zm_variable_name_length(const char *text);

/// Copies the name, of `length` bytes, and the value.
zm_status zm_scope_bind(zm_scope *scope, const char *name, size_t length, const char *value);

/// Refuses repeated names, and adds the traits that `dtype` and `op` bring, unless they are bound.
zm_status zm_scope_seal(zm_scope *scope);

/// Finds the innermost value of a name, of `length` bytes. Fails with ZM_ERROR_NAME.
zm_status zm_scope_look_up(const char **out, const zm_scope *scope, const char *name,
                           size_t length);

void zm_scope_free(zm_scope *scope);

#endif
