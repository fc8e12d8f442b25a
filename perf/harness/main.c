#include <errno.h>
#include <getopt.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "invocation.h"
#include "job.h"
#include "json.h"
#include "probes.h"
#include "sweep.h"
#include "targets.h"

static const char usage[] =
    "usage: perf/run [OPTION...] [FILTER...]\n"
    "       perf/run --peers [--environment DIR] [--only PEER,...] [OPTION...] [FILTER...]\n"
    "       perf/run --publish [FILE.json]\n"
    "\n"
    "Checks and times the workloads and probes whose names match a FILTER, a regular expression.\n"
    "\n"
    "  -s, --sizes 10,18,24   the sizes, as powers of two from 10 to 30\n"
    "  -t, --threads N        OpenMP's default unless given\n"
    "  -e, --expression TEXT  time this instead, on the inputs of -i\n"
    "  -i, --input INPUT      such as 'x=f32[r,1024]'; may be repeated\n"
    "  -f, --fast-math        time the expression with fast_math too\n"
    "  -x, --explain          print the plans instead of timing them\n"
    "  -j, --json FILE        write the results there\n"
    "  -w, --workloads        leave out the probes\n"
    "  -l, --list             print the names that filters choose from\n"
    "      --rounds N         the least number of samples behind a time\n"
    "      --sweep            look for cliffs among dtypes, layouts and random expressions\n"
    "      --seed N           of those expressions\n"
    "      --smoke            check everything once, at a small size\n"
    "      --peers            race NumPy, numexpr, PyTorch and JAX too\n"
    "      --publish          write the last race with the peers into docs/\n"
    "\n";

typedef struct request {
    workload own;
    char inputs[4096], filter[4096];
    const char *json, *tiny;
    bool sweep, list, explain, workloads_only;
    uint64_t seed;
} request;

static int parse_integer(const char *text, const char *option, int least, int most) {
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        quit("%s takes whole numbers from %d to %d, not '%s'", option, least, most, text);
    return (int)value;
}

static void parse_sizes(char *text) {
    invocation.n_sizes = 0;
    for (const char *size; (size = strsep(&text, ","));) {
        if (invocation.n_sizes == MAX_SIZES)
            quit("--sizes takes at most %d sizes", MAX_SIZES);
        invocation.sizes[invocation.n_sizes++] = parse_integer(size, "--sizes", 10, 30);
    }
}

static void join(char *list, size_t size, const char *separator, const char *item) {
    size_t used = strlen(list);
    if ((size_t)snprintf(list + used, size - used, "%s%s", used ? separator : "", item) >=
        size - used)
        quit("the inputs or filters take more than %zu bytes", size);
}

static void parse_options(request *asked, int argc, char **argv) {
    enum { ROUNDS = 256, SWEEP, SEED, SMOKE, TINY };
    static const struct option options[] = {
        {"sizes", required_argument, .val = 's'},
        {"threads", required_argument, .val = 't'},
        {"expression", required_argument, .val = 'e'},
        {"input", required_argument, .val = 'i'},
        {"fast-math", no_argument, .val = 'f'},
        {"explain", no_argument, .val = 'x'},
        {"json", required_argument, .val = 'j'},
        {"workloads", no_argument, .val = 'w'},
        {"list", no_argument, .val = 'l'},
        {"help", no_argument, .val = 'h'},
        {"rounds", required_argument, .val = ROUNDS},
        {"sweep", no_argument, .val = SWEEP},
        {"seed", required_argument, .val = SEED},
        {"smoke", no_argument, .val = SMOKE},
        {"tiny", required_argument, .val = TINY},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "s:t:e:i:fxj:wlh", options, NULL)) != -1;) {
        switch (option) {
        case 's': parse_sizes(optarg); break;
        case 't': invocation.threads = parse_integer(optarg, "--threads", 1, ZM_MAX_THREADS); break;
        case 'e': asked->own.expression = optarg; break;
        case 'i': join(asked->inputs, sizeof asked->inputs, " ", optarg); break;
        case 'f': asked->own.flags |= FAST_MATH; break;
        case 'x': asked->explain = true; break;
        case 'j': asked->json = optarg; break;
        case 'w': asked->workloads_only = true; break;
        case 'l': asked->list = true; break;
        case 'h': printf("%s%s", usage, inputs_help); exit(0);
        case ROUNDS: invocation.rounds = parse_integer(optarg, "--rounds", 1, 1000000); break;
        case SWEEP: asked->sweep = true; break;
        case SEED: asked->seed = (uint64_t)parse_integer(optarg, "--seed", 0, INT32_MAX); break;
        case SMOKE: invocation.smoke = true; break;
        case TINY: asked->tiny = optarg; break;
        default: quit("see --help");
        }
    }
    while (optind < argc)
        join(asked->filter, sizeof asked->filter, "|", argv[optind++]);
}

static void check_request(const request *asked) {
    bool own = asked->own.expression;
    if (own != (asked->inputs[0] != '\0'))
        quit("--expression and --input go together, as in -e 'x*2' -i 'x=f32[n]'");
    if (asked->own.flags && !own)
        quit("--fast-math is for --expression; the workloads that use it are timed both ways");
    if (own && asked->filter[0])
        quit("--expression takes no filter; an input goes after -i: '%s'", asked->filter);
    if (asked->sweep && (own || asked->json || asked->explain || invocation.n_sizes > 1))
        quit("--sweep takes one size, and no --expression, --json or --explain");
    if (asked->explain && asked->json)
        quit("--explain has no results for --json");
}

static void complete_invocation(const request *asked) {
    require(zm_isa_default(&invocation.isa));
    if (!invocation.threads)
        invocation.threads = omp_get_max_threads();
    if (!invocation.n_sizes) {
        char full[] = "10,18,24", sweep[] = "20", smoke[] = "10";
        char *real = asked->sweep ? sweep : full;
        parse_sizes(invocation.smoke ? smoke : real);
    }
    int rounds = asked->sweep ? 5 : 16;
    if (!invocation.rounds)
        invocation.rounds = invocation.smoke ? 1 : rounds;
    if (!invocation.smoke)
        invocation.seconds = asked->sweep ? 0.005 : 0.15;
    invocation.filtered = asked->filter[0];
    if (invocation.filtered && regcomp(&invocation.filter, asked->filter, REG_EXTENDED | REG_NOSUB))
        quit("the filter '%s' is not a regular expression", asked->filter);
}

static void list_names(const request *asked) {
    if (asked->sweep) {
        int count;
        const sweep_case *cases = sweep_cases(asked->seed, &count);
        for (int i = 0; i < count; i++)
            printf("%-42s -e '%s' -i '%s'\n", cases[i].name, cases[i].expression, cases[i].inputs);
        return;
    }
    for (const workload *load = workloads; load < workloads + n_workloads; load++)
        if (selected(load->name))
            printf("%-14s -e '%s' -i '%s'\n", load->name, load->expression, load->inputs);
    list_probes();
}

static void explain(const workload *load, int size) {
    inputs in;
    job work;
    inputs_create(&in, load->inputs, (int64_t)1 << size);
    zm_options options = {.fast_math = load->flags & FAST_MATH};
    require(job_create(&work, load->expression, &in, options, NULL));
    printf("\n%s at 2^%d\n", load->name, size);
    require(zm_plan_explain(work.plan, stdout));
    job_release(&work);
    inputs_release(&in);
}

static void save(const char *path, const measurement *results, int count) {
    FILE *file = fopen(path, "w");
    if (file)
        write_json(file, results, count);
    if (!file || ferror(file) || fclose(file) != 0)
        quit("cannot write %s: %s", path, strerror(errno));
}

static void run_workloads(const request *asked) {
    const workload *chosen[n_workloads];
    int n_chosen = 0, count = 0;
    if (asked->own.expression)
        chosen[n_chosen++] = &asked->own;
    for (int i = 0; !asked->own.expression && i < n_workloads; i++)
        if (selected(workloads[i].name))
            chosen[n_chosen++] = &workloads[i];

    measurement results[n_workloads * MAX_SIZES];
    for (int s = 0; n_chosen > 0 && s < invocation.n_sizes; s++) {
        if (!asked->explain)
            print_measurement_heading();
        for (int i = 0; i < n_chosen; i++) {
            if (asked->explain)
                explain(chosen[i], invocation.sizes[s]);
            else if (measure(&results[count], chosen[i], invocation.sizes[s]))
                print_measurement(&results[count++]);
        }
    }
    target_record_workloads(results, count);
    bool probing = !asked->own.expression && !asked->explain && !asked->workloads_only;
    if ((probing ? run_probes() : 0) + n_chosen == 0)
        quit("the filter matches nothing; --list names what there is");
    if (!invocation.smoke)
        print_targets();
    if (asked->json)
        save(asked->json, results, count);
}

int main(int argc, char **argv) {
    static request asked = {.own = {.name = "expression", .inputs = asked.inputs}, .seed = 1};
    parse_options(&asked, argc, argv);
    check_request(&asked);
    complete_invocation(&asked);
    if (asked.tiny) {
        run_tiny(asked.tiny);
    } else if (asked.list) {
        list_names(&asked);
    } else {
        printf("zipmap %s, %s, threads: %d\n", zm_version(), zm_isa_name(invocation.isa),
               invocation.threads);
        if (invocation.smoke)
            puts("This is a smoke test: its times mean nothing.");
        if (asked.sweep)
            run_sweep(asked.seed);
        else
            run_workloads(&asked);
    }
    return complaint_count() > 0;
}
