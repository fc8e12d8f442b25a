/// Templates: the caller's own kernel source, filled in for an op and a dtype.
///
///     ${name}                        a variable, or a trait such as ${type} or ${operator}
///     ${include "file" name=value}   another template, with variables of its own
///     $${                            a literal ${
#ifndef ZIPMAP_RENDER_H
#define ZIPMAP_RENDER_H

#include "op.h"

enum {
    ZM_MAX_INCLUDE_DEPTH = 64,
    ZM_MAX_INCLUDES = 16384,       ///< in one rendering
    ZM_MAX_RENDER_BYTES = 1 << 24, ///< of all text that it reads, and of all that it makes
};

/// A value is plain text, and is never expanded again.
typedef struct zm_variable {
    const char *name;
    const char *value;
    uint64_t reserved[2];
} zm_variable;

/// A template of at most ZM_MAX_TEXT_BYTES, and what fills it. All is borrowed.
typedef struct zm_template {
    const char *text; ///< the template; if NULL, it is read from `path`
    const char *path; ///< its name in messages; includes start from its folder. May be NULL
    zm_dtype dtype;   ///< if set, the variable `dtype`, which brings the dtype's traits
    zm_op op;         ///< if set, the variable `op`, which brings the op's traits
    const zm_variable *variables;
    int n_variables;
    bool confine_includes; ///< refuses to include an absolute path, or one through ".."
    uint64_t reserved[4];
} zm_template;

/// Fills in a template. The caller frees the text with free(). An unknown variable fails with
/// ZM_ERROR_NAME, and bad syntax or a cycle with ZM_ERROR_SYNTAX; the message has file and line.
ZM_API zm_status zm_render(char **out, const zm_template *source);

/// The same into a file, which it replaces as zm_npy_save does.
ZM_API zm_status zm_render_to_file(const zm_template *source, const char *path);

#endif
