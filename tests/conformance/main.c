// Runs the conformance checks with no test framework, as an emulator needs.
#include <getopt.h>
#include <string.h>

#include "conformance.h"

static const char usage[] = "usage: conformance [--quick] [CHECK]...\n"
                            "       conformance [--quick] --digest\n";

static const struct {
    const char *name;
    void (*run)(tally *sum, bool quick);
} checks[] = {
#define CHECK(name) {#name, check_##name},
#include "checks.def"
};

/// Returns the exit status.
static int run_check(const char *name, bool quick) {
    for (int i = 0; i < LENGTH_OF(checks); i++) {
        if (strcmp(name, checks[i].name) != 0)
            continue;
        tally sum = {0};
        checks[i].run(&sum, quick);
        tally_print(&sum, name, stderr);
        return sum.failures > 0 || sum.runs == 0;
    }
    fprintf(stderr, "there is no check '%s'\n%s", name, usage);
    return 1;
}

int main(int argc, char **argv) {
    int quick = 0, digest = 0, status = 0;
    const struct option options[] = {
        {"quick", no_argument, &quick, 1}, {"digest", no_argument, &digest, 1}, {0}};
    while ((status = getopt_long(argc, argv, "", options, NULL)) == 0)
        continue;
    if (status != -1) {
        fputs(usage, stderr);
        return 2;
    }
    print_back_ends(stderr);
    if (digest) {
        tally sum = {0};
        print_digests(&sum, quick, stdout);
        tally_print(&sum, "digests", stderr);
        return sum.failures > 0;
    }
    status = 0;
    for (int i = optind; i < argc; i++)
        status |= run_check(argv[i], quick);
    for (int i = 0; optind == argc && i < LENGTH_OF(checks); i++)
        status |= run_check(checks[i].name, quick);
    return status;
}
