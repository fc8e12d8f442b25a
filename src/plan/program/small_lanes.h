// Rewrites a program on bools and narrow integers for lanes of 8 or 16 bits, of which a vector
// holds four times or twice as many.
#ifndef ZM_PLAN_PROGRAM_SMALL_LANES_H
#define ZM_PLAN_PROGRAM_SMALL_LANES_H

#include "plan/program/program.h"

/// Takes the smallest lanes that give the same results, and whose block is no longer than `line`.
/// If there are such, replaces the program and sets `lane_size`. Fails only for want of memory.
zm_status zm_choose_small_lanes(zm_program *program, size_t *lane_size, const zm_pass *pass,
                                int64_t line, const zm_backend *backend, zm_arena *arena);

#endif
