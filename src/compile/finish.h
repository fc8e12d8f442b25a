// What happens to the nodes between lowering and the finished kernel.
#ifndef ZM_COMPILE_FINISH_H
#define ZM_COMPILE_FINISH_H

#include "compile/emit.h"

/// For each node, how many outputs and live nodes read it: 0 for a dead one. It is in the emitter's
/// arena, or NULL if there is no memory.
int32_t *zm_count_uses(const zm_emitter *emitter, const zm_kernel_output *outputs, int n_outputs);

/// Emits the nodes anew, with a product that only one sum reads contracted into it.
zm_status zm_contract(zm_emitter *emitter, zm_kernel_output *outputs, int n_outputs);

/// Makes a kernel that owns a copy of all that `draft` points to, with the emitter's live nodes.
zm_status zm_kernel_assemble(zm_kernel **out, const zm_kernel *draft, const zm_emitter *emitter);

#endif
