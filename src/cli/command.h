// The command line, parsed, and what the commands share.
#ifndef ZM_CLI_COMMAND_H
#define ZM_CLI_COMMAND_H

#include <zipmap/zipmap.h>

typedef enum exit_code { EXIT_OK, EXIT_FAILED, EXIT_USAGE } exit_code;

/// Returns from the calling function if `call` gives anything but EXIT_OK.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const exit_code tried_ = (call);                                                           \
        if (tried_ != EXIT_OK)                                                                     \
            return tried_;                                                                         \
    } while (0)

typedef struct arguments {
    bool help;
    char **operands;
    int n_operands;
    const char *expression_file, *name;
    const char *outputs[ZM_MAX_OUTPUTS];
    int n_outputs;
    zm_options options;
    zm_print_options print;
} arguments;

/// The options that a command takes, beside --help.
enum { TAKES_EXPRESSION = 1, TAKES_OUTPUT = 2, TAKES_PRINT = 4, TAKES_NAME = 8 };

typedef struct command {
    const char *name;
    const char *help;
    int takes;
    exit_code (*run)(const arguments *);
} command;

extern const command compile_command, eval_command, explain_command, info_command, render_command;

/// `argv[0]` is the command's name. The operands are gathered in `argv` itself.
exit_code parse_arguments(arguments *out, const command *chosen, int argc, char **argv);

/// Splits NAME=VALUE in place.
exit_code split_assignment(char *operand, const char **name, const char **value);

/// "-" stands for the standard input.
const char *input_path(const char *operand);

/// Whether a word holds the extension of an input or an output.
bool names_a_file(const char *word);

/// Prints a message on the standard error.
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/// Complains and gives `code`. A macro, so that analysers see which code comes back.
#define fail(code, ...) (complain(__VA_ARGS__), (code))

/// Reports the library's message if `status` is a failure.
static inline exit_code check(zm_status status) {
    return status == ZM_OK ? EXIT_OK : fail(EXIT_FAILED, "%s", zm_last_error());
}

#endif
