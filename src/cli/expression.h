// An expression and its named inputs, as eval, explain and compile take them.
#ifndef ZM_CLI_EXPRESSION_H
#define ZM_CLI_EXPRESSION_H

#include "cli/command.h"
#include "cli/input.h"

/// The help for the options of TAKES_EXPRESSION.
#define EXPRESSION_OPTIONS_HELP                                                                    \
    "  -f, --file FILE     read the expression from FILE\n"                                        \
    "      --threads N     use at most N threads (default: all)\n"                                 \
    "      --fast-math     allow contraction, and cheaper functions within 4 ULP\n"

typedef struct expression {
    bool numbers_vary; ///< so that an integer is an input like any other, and never a literal
    const char *text;
    zm_kernel *kernel;
    zm_param params[ZM_MAX_INPUTS];
    zm_tensor inputs[ZM_MAX_INPUTS];
    mapped_file files[ZM_MAX_INPUTS];
    int n_inputs;
} expression;

/// Makes input number `index` from the VALUE of a NAME=VALUE that is not a number.
typedef exit_code (*input_reader)(expression *e, int index, const char *value);

/// Reads the expression and its inputs, and compiles it. Free it after a failure too.
exit_code expression_prepare(expression *e, const arguments *given, input_reader read_input);

void expression_free(expression *e);

#endif
