#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/signals.h"

static const char help[] =
    "Usage: zipmap COMMAND [ARGUMENT]...\n"
    "Fused element-wise functions and reductions over tensors.\n"
    "\n"
    "  compile   print an expression's loops as C, to build with your program\n"
    "  eval      evaluate an expression on .npy and .npz files\n"
    "  explain   show an expression's types, fused steps and back end\n"
    "  info      list the dtypes, the ops and this CPU's back ends\n"
    "  render    fill in a kernel template\n"
    "\n"
    "  -h, --help     print this help; after a command, that command's\n"
    "      --version  print the version\n"
    "\n"
    "Example: zipmap eval 'where(x > 0, x, slope*x)' x=in.npy slope=0.01 -o out.npy\n"
    "\n"
    "ZIPMAP_ISA=portable|avx2|avx512|neon chooses the back end.\n"
    "The exit status is 0 on success, 1 on failure and 2 for a wrong command line.\n";

static const command *const commands[] = {&compile_command, &eval_command,   &explain_command,
                                          &info_command,    &render_command, NULL};

static exit_code run_command(const command *chosen, int argc, char **argv) {
    arguments given = {0};
    exit_code code = parse_arguments(&given, chosen, argc, argv);
    if (code == EXIT_OK && given.help)
        (void)fputs(chosen->help, stdout);
    else if (code == EXIT_OK)
        code = chosen->run(&given);
    if (code == EXIT_USAGE)
        (void)fprintf(stderr, "Try 'zipmap %s --help'.\n", chosen->name);
    return code;
}

static exit_code dispatch(int argc, char **argv) {
    if (argc < 2) {
        (void)fputs(help, stderr);
        return EXIT_USAGE;
    }
    const char *word = argv[1];
    for (const command *const *each = commands; *each; each++)
        if (strcmp(word, (*each)->name) == 0)
            return run_command(*each, argc - 1, argv + 1);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        (void)fputs(help, stdout);
    else if (strcmp(word, "--version") == 0)
        (void)printf("zipmap %s\n", zm_version());
    else
        return fail(EXIT_USAGE, "unknown command '%s'\nTry 'zipmap --help'.", word);
    return EXIT_OK;
}

int main(int argc, char **argv) {
    signals_handle();
    const exit_code code = dispatch(argc, argv);
    if (code == EXIT_OK && (fflush(stdout) != 0 || ferror(stdout)))
        return fail(EXIT_FAILED, "standard output: cannot write: %s", strerror(errno));
    return (int)code;
}
