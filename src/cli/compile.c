#include <string.h>

#include "cli/example.h"
#include "io/generate.h"
#include "io/save.h"

static const char help[] =
    "Usage: zipmap compile --name NAME 'EXPR' [NAME=VALUE]... [OPTION]...\n"
    "Print an expression's loops as C, to be compiled with your program.\n"
    "It defines zm_status NAME(zm_kernel **out, const zm_options *options).\n"
    "\n" EXAMPLE_HELP "The extents are examples, and a number stands for any weak scalar.\n"
    "\n"
    "      --name NAME     the name of the function that makes the kernel\n"
    "  -f, --file FILE     read the expression from FILE\n"
    "  -o, --output FILE   write the header if FILE ends in .h, and otherwise the C;\n"
    "                      give it twice for both (default: the C, on the standard output)\n"
    "      --fast-math     allow contraction, and cheaper functions within 4 ULP\n"
    "\n"
    "Example: zipmap compile --name axpy 'a*x + y' 'a=f32[]' x=f32 y=f32 -o axpy.c -o axpy.h\n";

typedef struct printed_files {
    const arguments *given;
    const zm_recipe *recipe;
} printed_files;

static zm_status print_file(FILE *stream, const void *content, int index) {
    const printed_files *files = content;
    const char *extension = strrchr(files->given->outputs[index], '.');
    return extension && strcmp(extension, ".h") == 0 ? zm_generate_header(stream, files->recipe)
                                                     : zm_generate_source(stream, files->recipe);
}

static exit_code compile(expression *e, const arguments *given) {
    if (!given->name)
        return fail(EXIT_USAGE, "expected --name, for the function that makes the kernel");
    if (given->options.threads)
        return fail(EXIT_USAGE, "compile has no option --threads: the kernel's options set them");
    if (zm_check_kernel_name(given->name) != ZM_OK)
        return fail(EXIT_USAGE, "%s", zm_last_error());
    TRY(expression_prepare(e, given, example_describe));
    TRY(example_assume_shapes(e, NULL));
    const zm_recipe recipe = {.name = given->name,
                              .text = e->text,
                              .params = e->params,
                              .inputs = e->inputs,
                              .n_inputs = e->n_inputs,
                              .fast_math = given->options.fast_math};
    if (given->n_outputs == 0)
        return check(zm_generate_source(stdout, &recipe));
    return check(zm_save_files(given->outputs, given->n_outputs, print_file,
                               &(printed_files){given, &recipe}));
}

static exit_code run(const arguments *given) {
    expression e = {.numbers_vary = true};
    const exit_code code = compile(&e, given);
    expression_free(&e);
    return code;
}

const command compile_command = {"compile", help, TAKES_EXPRESSION | TAKES_OUTPUT | TAKES_NAME,
                                 run};
