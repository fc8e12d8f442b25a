// What the suites of stages share.
#ifndef ZM_TESTS_PLAN_EXPLAINED_H
#define ZM_TESTS_PLAN_EXPLAINED_H

#include <zipmap/zipmap.h>

/// Runs `text` on inputs named a to d and then p to s, and tells whether its plan has `words`.
/// Outputs that start as `{0}` are created, and the caller releases them.
bool run_explained(zm_tensor *outputs, const char *text, const char *words, const zm_tensor *inputs,
                   int n_inputs, zm_isa isa);

#endif
