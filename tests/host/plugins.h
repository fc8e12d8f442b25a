// What the host finds in its two plugins.
#ifndef ZM_TESTS_HOST_PLUGINS_H
#define ZM_TESTS_HOST_PLUGINS_H

#include <stdbool.h>

/// Uses zipmap.
typedef struct zipmap_plugin {
    bool (*run)(int threads); ///< whether a softmax on `threads` has the bits of one on 1
} zipmap_plugin;

/// Stands for the host's own use of OpenMP.
typedef struct regions_plugin {
    void (*mark)(int threads);       ///< sets a threadprivate variable in each thread of a team
    bool (*are_marked)(int threads); ///< whether each thread still has its value
} regions_plugin;

__attribute__((visibility("default"))) extern const zipmap_plugin zipmap_calls;
__attribute__((visibility("default"))) extern const regions_plugin regions_calls;

#endif
