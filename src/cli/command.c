#include "cli/command.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli/progress.h"

enum { OPERAND = 1, THREADS = 256, FAST_MATH, PRECISION, FULL, NAME };

static const struct option long_options[] = {
    {"help", no_argument, NULL, 'h'},
    {"file", required_argument, NULL, 'f'},
    {"output", required_argument, NULL, 'o'},
    {"threads", required_argument, NULL, THREADS},
    {"fast-math", no_argument, NULL, FAST_MATH},
    {"precision", required_argument, NULL, PRECISION},
    {"full", no_argument, NULL, FULL},
    {"name", required_argument, NULL, NAME},
    {0},
};

void complain(const char *format, ...) {
    progress_pause();
    va_list values;
    va_start(values, format);
    (void)fputs("zipmap: ", stderr);
    (void)vfprintf(stderr, format, values);
    (void)fputc('\n', stderr);
    va_end(values);
}

exit_code split_assignment(char *operand, const char **name, const char **value) {
    char *equals = strchr(operand, '=');
    if (!equals || equals == operand)
        return fail(EXIT_USAGE, "expected NAME=VALUE, not '%s'; quote what holds spaces", operand);
    *equals = '\0';
    *name = operand;
    *value = equals + 1;
    return EXIT_OK;
}

const char *input_path(const char *operand) {
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

bool names_a_file(const char *word) {
    return strcasestr(word, ".npy") || strcasestr(word, ".npz") || strcasestr(word, ".csv");
}

static exit_code parse_count(int *out, const char *option, int most) {
    char *end = NULL;
    const long count = strtol(optarg, &end, 10);
    if (end == optarg || *end || count < 0 || count > most)
        return fail(EXIT_USAGE, "%s takes a number from 0 to %d, not '%s'", option, most, optarg);
    *out = (int)count;
    return EXIT_OK;
}

static int group_of(int option) {
    switch (option) {
    case 'f':
    case THREADS:
    case FAST_MATH: return TAKES_EXPRESSION;
    case 'o': return TAKES_OUTPUT;
    case PRECISION:
    case FULL: return TAKES_PRINT;
    case NAME: return TAKES_NAME;
    default: return 0;
    }
}

static exit_code apply_option(arguments *out, int option) {
    switch (option) {
    case OPERAND: out->operands[out->n_operands++] = optarg; break;
    case 'h': out->help = true; break;
    case 'f':
        if (out->expression_file)
            return fail(EXIT_USAGE, "-f is given twice");
        out->expression_file = optarg;
        break;
    case 'o':
        if (out->n_outputs == ZM_MAX_OUTPUTS)
            return fail(EXIT_USAGE, "outputs are past the limit of %d", ZM_MAX_OUTPUTS);
        out->outputs[out->n_outputs++] = strcmp(optarg, "-") == 0 ? "/dev/stdout" : optarg;
        break;
    case THREADS: return parse_count(&out->options.threads, "--threads", ZM_MAX_THREADS);
    case FAST_MATH: out->options.fast_math = true; break;
    case PRECISION:
        TRY(parse_count(&out->print.precision, "--precision", ZM_MAX_PRINT_PRECISION));
        out->print.precision = out->print.precision ? out->print.precision : ZM_PRINT_NO_DECIMALS;
        break;
    case NAME: out->name = optarg; break;
    case FULL: out->print.threshold = INT64_MAX; break;
    default: break;
    }
    return EXIT_OK;
}

/// Where an expression is due, `-x` and `-floor(x)` are one. Only a bare -f, -h or -o, -oOUT.npy,
/// -oOUT.csv and what starts as a long option does are left to getopt.
static bool is_negated_expression(const char *word) {
    if (word[0] != '-' || word[1] == '\0' || names_a_file(word))
        return false;
    if (word[1] == '-')
        return word[2] != '\0' && (word[2] < 'a' || word[2] > 'z');
    return word[2] != '\0' || !strchr("fho", word[1]);
}

exit_code parse_arguments(arguments *out, const command *chosen, int argc, char **argv) {
    out->operands = argv; // they are written behind the word being read
    while (optind < argc) {
        char *word = argv[optind];
        if ((chosen->takes & TAKES_EXPRESSION) && out->n_operands == 0 && !out->expression_file &&
            is_negated_expression(word)) {
            out->operands[out->n_operands++] = argv[optind++];
            continue;
        }
        const int option = getopt_long(argc, argv, "-:f:ho:", long_options, NULL);
        if (option == -1)
            break;
        if (option == ':')
            return fail(EXIT_USAGE, "%s needs a value", word);
        if (option == '?' || (group_of(option) & ~chosen->takes))
            return fail(EXIT_USAGE, "%s has no option %s", chosen->name, word);
        TRY(apply_option(out, option));
    }
    while (optind < argc) // after "--"
        out->operands[out->n_operands++] = argv[optind++];
    return EXIT_OK;
}
