// Prints the C of a kernel that is compiled with the user's program: its loops, and a function that
// makes the kernel.
#ifndef ZM_IO_GENERATE_H
#define ZM_IO_GENERATE_H

#include <zipmap/kernel.h>

typedef struct zm_recipe {
    const char *name; ///< of the function, as zm_check_kernel_name allows
    const char *text;
    const zm_param *params;
    const zm_tensor *inputs;  ///< examples, whose data is not looked at
    const zm_tensor *outputs; ///< likewise, or NULL for row-major ones
    int n_inputs;
    bool fast_math;
    bool loops_only; ///< leaves out the function that makes the kernel, and with it the text
} zm_recipe;

/// Refuses a name that a program in C or in C++ could not give a function.
zm_status zm_check_kernel_name(const char *name);

/// Prints a file that is compiled once as it is, and once more for each back end. If the recipe is
/// at fault it prints nothing. It leaves failed writes for the caller to notice.
zm_status zm_generate_source(FILE *stream, const zm_recipe *recipe);

/// Prints a header that declares what that file defines.
zm_status zm_generate_header(FILE *stream, const zm_recipe *recipe);

#endif
