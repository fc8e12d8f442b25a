#include <errno.h>
#include <getopt.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "c_peers.h"
#include "invocation.h"
#include "job.h"
#include "json.h"
#include "probes.h"
#include "sweep.h"
#include "table.h"

static const char usage[] =
    "usage: perf/run [OPTION...] [FILTER...]\n"
    "       perf/run --peers [--environment DIR] [OPTION...] [FILTER...]\n"
    "       perf/run --publish [FILE.json]\n"
    "\n"
    "Checks and times the workloads and probes whose names match a FILTER, a regular expression.\n"
    "\n"
    "  -g, --groups GROUP,... some of kernels, expressions, jobs and probes\n"
    "  -s, --sizes 12,18,24   the sizes, as powers of two from 10 to 30\n"
    "  -o, --only PEER,...    some of loop and eigen, or none. With --peers, also of numpy,\n"
    "                         numexpr, pytorch, torch.compile and xla\n"
    "  -q, --short            take few samples, for rough times sooner\n"
    "  -t, --threads N        OpenMP's default unless given\n"
    "  -e, --expression TEXT  time this instead, on the inputs of -i\n"
    "  -i, --input INPUT      such as 'x=f32[r,1024]'; may be repeated\n"
    "  -f, --fast-math        time the expression with fast_math too\n"
    "  -x, --explain          print the plans instead of timing them\n"
    "  -j, --json FILE        write the results there\n"
    "  -w, --workloads        leave out the probes\n"
    "  -l, --list             print the names that filters choose from, or with --json, save\n"
    "                         the results that a run would give, without their times\n"
    "      --rounds N         the least number of samples behind a time\n"
    "      --sweep            look for cliffs among dtypes, layouts and random expressions\n"
    "      --seed N           of the random expressions, both the workloads' and the sweep's\n"
    "      --smoke            check everything once, at a small size\n"
    "      --peers            race NumPy, numexpr, PyTorch and JAX too\n"
    "      --numpy            race each op and reducer against NumPy alone, on one thread\n"
    "      --publish          write the last race with the peers into docs/\n"
    "\n";

typedef struct request {
    workload own;
    char inputs[4096], filter[4096];
    const char *json, *tiny;
    bool sweep, list, explain, workloads_only, brief, sizes_given;
    int seed;
    int place; ///< if not 0, only the result at this place in --list --json is wanted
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

/// Returns a bit for each of `names` that the list in `text` has. The list "none" is empty.
static unsigned parse_names(char *text, const char *const *names, int count, const char *option) {
    unsigned chosen = 0;
    if (strcmp(text, "none") == 0)
        return chosen;
    for (const char *name; (name = strsep(&text, ","));) {
        int i = 0;
        while (i < count && strcasecmp(name, names[i]) != 0)
            i++;
        if (i == count)
            quit("%s does not take '%s' here; see --help", option, name);
        chosen |= 1U << i;
    }
    return chosen;
}

static void parse_peers(char *text) {
    invocation.peers = parse_names(text, peer_names, PEER_END, "--only");
    if (invocation.peers & 1U << PEER_EIGEN && !peer_is_built(PEER_EIGEN))
        quit("this build has no Eigen; configure it with -DZIPMAP_PERF_EIGEN=ON");
}

static void join(char *list, size_t size, const char *separator, const char *item) {
    size_t used = strlen(list);
    if ((size_t)snprintf(list + used, size - used, "%s%s", used ? separator : "", item) >=
        size - used)
        quit("the inputs or filters take more than %zu bytes", size);
}

static void parse_options(request *asked, int argc, char **argv) {
    enum { ROUNDS = 256, SWEEP, SEED, SMOKE, TINY, PLACE };
    static const struct option options[] = {
        {"groups", required_argument, .val = 'g'},  {"only", required_argument, .val = 'o'},
        {"short", no_argument, .val = 'q'},         {"sizes", required_argument, .val = 's'},
        {"threads", required_argument, .val = 't'}, {"expression", required_argument, .val = 'e'},
        {"input", required_argument, .val = 'i'},   {"fast-math", no_argument, .val = 'f'},
        {"explain", no_argument, .val = 'x'},       {"json", required_argument, .val = 'j'},
        {"workloads", no_argument, .val = 'w'},     {"list", no_argument, .val = 'l'},
        {"help", no_argument, .val = 'h'},          {"rounds", required_argument, .val = ROUNDS},
        {"sweep", no_argument, .val = SWEEP},       {"seed", required_argument, .val = SEED},
        {"smoke", no_argument, .val = SMOKE},       {"tiny", required_argument, .val = TINY},
        {"place", required_argument, .val = PLACE}, {0},
    };
    for (int option;
         (option = getopt_long(argc, argv, "g:o:qs:t:e:i:fxj:wlh", options, NULL)) != -1;) {
        switch (option) {
        case 'g':
            invocation.groups = parse_names(optarg, group_names, GROUP_END, "--groups");
            break;
        case 'o': parse_peers(optarg); break;
        case 'q': asked->brief = true; break;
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
        case SEED: asked->seed = parse_integer(optarg, "--seed", 0, INT32_MAX); break;
        case SMOKE: invocation.smoke = true; break;
        case TINY: asked->tiny = optarg; break;
        case PLACE: asked->place = parse_integer(optarg, "--place", 1, INT32_MAX); break;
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
    if (asked->own.flags & FAST_MATH && !own)
        quit("--fast-math is for --expression; the workloads that use it are timed both ways");
    if (own && asked->filter[0])
        quit("--expression takes no filter; an input goes after -i: '%s'", asked->filter);
    if (asked->sweep && (own || asked->json || asked->explain || invocation.n_sizes > 1))
        quit("--sweep takes one size, and no --expression, --json or --explain");
    if (asked->explain && asked->json)
        quit("--explain has no results for --json");
    if (!asked->sweep && asked->seed != workloads_seed)
        quit("this build drew its expressions from the seed %d; perf/run --seed draws others",
             workloads_seed);
}

static void choose_effort(const request *asked) {
    int rounds = 10;
    double seconds = 0.06;
    if (invocation.smoke) {
        rounds = 1;
        seconds = 0;
    } else if (asked->brief || asked->sweep) {
        rounds = asked->brief ? 3 : 5;
        seconds = 0.005;
    }
    invocation.rounds = invocation.rounds ? invocation.rounds : rounds;
    invocation.seconds = seconds;
}

static void complete_invocation(request *asked) {
    require(zm_isa_default(&invocation.isa));
    if (!invocation.threads)
        invocation.threads = omp_get_max_threads();
    omp_set_num_threads(invocation.threads); // for the C peers
    asked->sizes_given = invocation.n_sizes > 0;
    if (!asked->sizes_given) {
        char full[] = "10,12,18,24", sweep[] = "20", smoke[] = "10,12";
        char *real = asked->sweep ? sweep : full;
        parse_sizes(invocation.smoke ? smoke : real);
    }
    choose_effort(asked);
    if (asked->workloads_only || asked->own.expression || asked->explain || asked->place)
        invocation.groups &= ~(1U << PROBES);
    invocation.filtered = asked->filter[0];
    if (invocation.filtered && regcomp(&invocation.filter, asked->filter, REG_EXTENDED | REG_NOSUB))
        quit("the filter '%s' is not a regular expression", asked->filter);
}

static bool is_chosen(const workload *load) {
    return invocation.groups & 1U << load->group && selected(load->name);
}

static void list_names(const request *asked) {
    if (asked->sweep) {
        int count;
        const sweep_case *cases = sweep_cases((uint64_t)asked->seed, &count);
        for (int i = 0; i < count; i++)
            printf("%-42s -e '%s' -i '%s'\n", cases[i].name, cases[i].expression, cases[i].inputs);
        return;
    }
    for (const workload *load = workloads; load < workloads + n_workloads; load++)
        if (is_chosen(load))
            printf("%-15s -e '%s' -i '%s'\n", load->name, load->expression, load->inputs);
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

/// Lists the measurements that were asked for, and returns how many.
static int choose(measurement *out, const request *asked) {
    int count = 0;
    for (const int *size = invocation.sizes; size < invocation.sizes + invocation.n_sizes; size++) {
        if (asked->own.expression) {
            out[count++] = unmeasured(&asked->own, *size);
            continue;
        }
        for (const workload *load = workloads; load < workloads + n_workloads; load++) {
            bool usual = *size >= 12 || load->group == KERNELS;
            if (is_chosen(load) && workload_fits(load, *size) && (usual || asked->sizes_given))
                out[count++] = unmeasured(load, *size);
        }
    }
    if (asked->place == 0)
        return count;
    if (asked->place > count)
        quit("--place is past the last of %d results", count);
    out[0] = out[asked->place - 1];
    return 1;
}

/// Keeps the measurements that succeed, and returns how many.
static int measure_all(measurement *results, int count) {
    int kept = 0;
    for (int i = 0, size = 0; i < count; i++) {
        measurement next = results[i];
        if (next.size != size)
            print_measurement_heading();
        size = next.size;
        if (measure(&next)) {
            print_measurement(&next);
            results[kept++] = next;
        }
    }
    check_subnormals();
    return kept;
}

static void run_workloads(const request *asked) {
    measurement results[n_workloads * MAX_SIZES];
    int chosen = choose(results, asked), count = chosen;
    if (asked->explain) {
        for (int i = 0; i < count; i++)
            explain(results[i].load, results[i].size);
    } else if (!asked->list) {
        count = measure_all(results, count);
        if (count > 1 && !asked->own.expression)
            print_group_summary(results, count);
        chosen += run_probes();
    }
    if (chosen == 0)
        quit("nothing matches; --list names what there is, and the jobs start at size 12");
    if (asked->json)
        save(asked->json, results, count);
}

int main(int argc, char **argv) {
    static request asked = {.own = {EXPRESSIONS, OWN, "expression", .inputs = asked.inputs}};
    asked.seed = workloads_seed;
    invocation.groups = invocation.peers = ~0U;
    parse_options(&asked, argc, argv);
    check_request(&asked);
    complete_invocation(&asked);
    if (asked.tiny) {
        run_tiny(asked.tiny);
    } else if (asked.list && asked.json) {
        run_workloads(&asked);
    } else if (asked.list) {
        list_names(&asked);
    } else {
        printf("zipmap %s, %s, threads: %d\n", zm_version(), zm_isa_name(invocation.isa),
               invocation.threads);
        if (invocation.smoke)
            puts("This is a smoke test: its times mean nothing.");
        if (asked.sweep)
            run_sweep((uint64_t)asked.seed);
        else
            run_workloads(&asked);
    }
    return complaint_count() > 0;
}
