// Prints the batch's kernels into the files that are named, which share them evenly.
#include <stdlib.h>

#include "batch.h"
#include "io/generate.h"
#include "io/save.h"
#include "trial/spell.h"

static zm_status print_kernel(FILE *stream, int number) {
    trial *t = batch_trial(number, 0);
    char name[32];
    snprintf(name, sizeof name, "kernel%d", number);
    char *text = trial_spelling(t);
    zm_param params[MAX_FORMULA_INPUTS];
    spell_params(params, &t->formula);
    const zm_status status =
        zm_generate_source(stream, &(zm_recipe){name, text, params, t->inputs, t->outputs,
                                                t->formula.n_inputs, t->fast_math, false});
    free(text);
    trial_free(t);
    return status;
}

static void print_list(FILE *stream) {
    fputs("#ifndef ZM_BACKEND\n", stream);
    for (int number = 0; number < batch_count(); number++)
        fprintf(stream, "const zm_loops *kernel%d_loops(void);\n", number);
    fputs("const zm_loops *(*const batch_loops[])(void) = {", stream);
    for (int number = 0; number < batch_count(); number++)
        fprintf(stream, "kernel%d_loops, ", number);
    fputs("};\n#endif\n", stream);
}

static zm_status print_file(FILE *stream, const void *n_files, int index) {
    fputs("#define ZM_WIDE_LANES\n#define ZM_MATH_BODIES\n", stream);
    zm_status status = ZM_OK;
    for (int number = index; number < batch_count() && !status; number += *(const int *)n_files)
        status = print_kernel(stream, number);
    if (index == 0)
        print_list(stream);
    return status;
}

int main(int argc, char **argv) {
    const int n_files = argc - 1;
    if (zm_save_files((const char *const *)argv + 1, n_files, print_file, &n_files) == ZM_OK)
        return 0;
    fprintf(stderr, "%s\n", zm_last_error());
    return 1;
}
