// The command line, the table, and the verdict against the stated bounds.
#include "accuracy.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

#include "simd/math/bounds.h"

enum { EXIT_PAST_BOUND = 1, EXIT_TROUBLE = 2, DEFAULT_SAMPLES = 1 << 15, MAX_SAMPLES = 1 << 30 };

static const char usage[] =
    "usage: zipmap-accuracy [OPTION]... [FUNCTION]...\n"
    "Prints the worst error of each math function in ULP, as f32 / f32 under fast_math / f64.\n"
    "Exits with 1 if one is past its stated bound.\n"
    "\n"
    "  --isa NAME    measure this back end; may be repeated (default: all that this CPU runs)\n"
    "  --samples N   arguments for each f64 function, and 16 N for f32 (default: 32768)\n"
    "  --exhaustive  also try all 2^32 arguments of each function of one f32\n";

static const bool is_math[ZM_OP_END] = {
#define ZM_OP(...)
#define ZM_MATH_OP(ID, ...) [ZM_OP_##ID] = true,
#include <zipmap/ops.def>
};

static _Noreturn void refuse(const char *cause, const char *subject) {
    fprintf(stderr, "zipmap-accuracy: %s%s\n", cause, subject);
    exit(EXIT_TROUBLE);
}

static zm_isa parse_isa(const char *name) {
    zm_isa isa = ZM_ISA_AUTO;
    if (zm_isa_parse(&isa, name) || (isa == ZM_ISA_AUTO && zm_isa_default(&isa)))
        refuse(zm_last_error(), "");
    return isa;
}

static int64_t parse_samples(const char *text) {
    char *end = NULL;
    const int64_t samples = strtoll(text, &end, 10);
    if (*end != '\0' || samples < 1 || samples > MAX_SAMPLES)
        refuse("--samples takes a count from 1 to 2^30, not ", text);
    return samples;
}

static zm_op parse_function(const char *name) {
    zm_op op = ZM_OP_INVALID;
    if (zm_op_parse(&op, name) || !is_math[op])
        refuse("no math function is named ", name);
    return op;
}

static settings parse_options(int argc, char **argv) {
    static const struct option options[] = {{"isa", required_argument, NULL, 'i'},
                                            {"samples", required_argument, NULL, 's'},
                                            {"exhaustive", no_argument, NULL, 'e'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    settings chosen = {.samples = DEFAULT_SAMPLES};
    bool named_isa = false;
    for (int option = 0; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'i': named_isa = chosen.isas[parse_isa(optarg)] = true; break;
        case 's': chosen.samples = parse_samples(optarg); break;
        case 'e': chosen.exhaustive = true; break;
        case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
        default: fputs(usage, stderr); exit(EXIT_TROUBLE);
        }
    }
    for (int isa = ZM_ISA_PORTABLE; isa < ZM_ISA_END && !named_isa; isa++)
        chosen.isas[isa] = zm_isa_available((zm_isa)isa);
    return chosen;
}

static void print_heading(const settings *chosen) {
    printf("| function | bound |");
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        if (chosen->isas[isa])
            printf(" %s |", zm_isa_name((zm_isa)isa));
    printf("\n|---|---|");
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        if (chosen->isas[isa])
            printf("---|");
    printf("\n");
}

static double rounded_up(double error) { return ceil(100 * error) / 100; }

static void print_cell(const worst errors[VARIANT_END]) {
    printf(" %.2f / %.2f / %.2f |", rounded_up(errors[VARIANT_F32].error),
           rounded_up(errors[VARIANT_FAST].error), rounded_up(errors[VARIANT_F64].error));
}

static double bound_of(zm_op op, variant kind) {
    return error_bound(op, dtype_of(kind), kind == VARIANT_FAST);
}

static bool check_bound(zm_op op, zm_isa isa, variant kind, const worst *found) {
    static const char *const names[VARIANT_END] = {"f32", "f32 under fast_math", "f64"};
    if (found->error <= bound_of(op, kind))
        return true;
    fprintf(stderr, "%s, %s: %s(%.17g", zm_isa_name(isa), names[kind], zm_op_name(op), found->x);
    if (zm_op_info(op)->arity == 2)
        fprintf(stderr, ", %.17g", found->y);
    fprintf(stderr, ") gave %.17g, an error of %.4g ULP where the bound is %g\n", found->result,
            found->error, bound_of(op, kind));
    return false;
}

// Prints the function's row, and tells whether it keeps its bounds.
static bool report(zm_op op, const settings *chosen) {
    worst errors[ZM_ISA_END][VARIANT_END];
    if (measure(errors, op, chosen))
        refuse(zm_last_error(), "");
    printf("| `%s` | %g / %g / %g |", zm_op_name(op), bound_of(op, VARIANT_F32),
           bound_of(op, VARIANT_FAST), bound_of(op, VARIANT_F64));
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        if (chosen->isas[isa])
            print_cell(errors[isa]);
    printf("\n");
    fflush(stdout);
    bool kept = true;
    for (int isa = 0; isa < ZM_ISA_END; isa++)
        for (variant kind = 0; kind < VARIANT_END; kind++)
            kept &= check_bound(op, (zm_isa)isa, kind, &errors[isa][kind]);
    return kept;
}

int main(int argc, char **argv) {
    const settings chosen = parse_options(argc, argv);
    bool named[ZM_OP_END] = {false};
    for (int i = optind; i < argc; i++)
        named[parse_function(argv[i])] = true;
    const bool *wanted = optind < argc ? named : is_math;

    print_heading(&chosen);
    bool kept = true;
    for (int op = 0; op < ZM_OP_END; op++)
        if (wanted[op])
            kept &= report((zm_op)op, &chosen);
    return kept ? EXIT_SUCCESS : EXIT_PAST_BOUND;
}
