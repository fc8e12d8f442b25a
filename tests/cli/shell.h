// Running the command through the shell, as its users do.
#ifndef ZM_TESTS_CLI_SHELL_H
#define ZM_TESTS_CLI_SHELL_H

#include "io/files.h"

/// Puts the command on the PATH, and enters a scratch folder with x.npy, f32[2,3], and n.npy,
/// u8[3].
void set_up_shell(void);

/// What a shell line prints, once it has ended with `code`. It leaves the files "out" and "err".
const char *run(const char *line, int code);

/// The line succeeds, and prints exactly `wanted`, or something that holds `words`.
void prints(const char *line, const char *wanted);
void mentions(const char *line, const char *words);

/// The line ends with `code`, prints nothing, and has `words` in its messages.
void fails(const char *line, int code, const char *words);

#endif
