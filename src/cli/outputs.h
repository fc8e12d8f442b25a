// The files that -o names.
#ifndef ZM_CLI_OUTPUTS_H
#define ZM_CLI_OUTPUTS_H

#include "cli/command.h"
#include "io/save.h"

/// zm_save_begin, for a save that a signal abandons. End it with save_end, after a failure too.
zm_status save_begin(zm_save **out, const char *const *paths, int count);
void save_end(zm_save *save);

/// The results of eval. Starts as `{0}`.
typedef struct outputs {
    zm_tensor tensors[ZM_MAX_OUTPUTS];
    int count;
    const char *const *paths;
    zm_save *save;                ///< NULL if they are printed
    bool in_file[ZM_MAX_OUTPUTS]; ///< the tensor is a mapping of its new file
} outputs;

/// Gives memory to `out->tensors`, which are row-major descriptors. `paths` may be NULL.
zm_status outputs_allocate(outputs *out, const char *const *paths);

/// Saves them all, or none.
zm_status outputs_save(const outputs *out);

void outputs_free(outputs *out);

#endif
