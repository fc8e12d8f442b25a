// Prints one loop from its key, in the words of simd/loops/: a step, a row and a tile.
#ifndef ZM_IO_GENERATE_LOOP_H
#define ZM_IO_GENERATE_LOOP_H

#include "io/small_lanes.h"

/// Its function is `loop_NAME`.
void zm_generate_loop(FILE *stream, const zm_loop *loop, const char *name, bool fast_math);

/// Prints the statements of its step, if it has small lanes.
void zm_generate_small_step(FILE *stream, const zm_loop_key *key, const zm_small_lanes *lanes);

/// Prints what follows the name of a load.
void zm_generate_load_arguments(FILE *stream, const zm_loop_term *load);

#endif
