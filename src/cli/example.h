// Inputs that are described and not read, as explain and compile take them.
#ifndef ZM_CLI_EXAMPLE_H
#define ZM_CLI_EXAMPLE_H

#include "cli/expression.h"

#define EXAMPLE_HELP                                                                               \
    "A VALUE is as for eval, or a dtype and shape such as 'f32[64,1024]', or\n"                    \
    "a dtype alone, which takes the largest input's shape or else [1024,1024].\n"                  \
    "These may follow a shape:\n"                                                                  \
    "  :order=10   the axes as they lie in memory, outermost first\n"                              \
    "  :step=2     the stride of the innermost axis; -1 reverses it\n"                             \
    "  :weak       like a literal, it takes the type of what it meets\n"

/// An input_reader that gives a dtype, a shape and strides, but no data.
exit_code example_describe(expression *e, int index, const char *value);

/// Gives a shape to each input that has only a dtype, and says which on `report`, unless that is
/// NULL.
exit_code example_assume_shapes(expression *e, FILE *report);

#endif
