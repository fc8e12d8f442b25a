// Digests of results, which must agree wherever and however they are computed.
#include <inttypes.h>

#include "conformance.h"
#include "vectors.h"

typedef struct digesting {
    tally *sum;
    bool quick, fast_math;
    FILE *stream;
} digesting;

/// Adds a trial's results to the digest, and frees it.
static void digest(const digesting *run, trial *t) {
    static const int thread_counts[] = {2, 3, 7};
    setting settings[1 + LENGTH_OF(thread_counts)] = {{.threads = 1}};
    dice d = {(uint64_t)run->sum->trials};
    for (int i = 0; i < LENGTH_OF(thread_counts); i++) {
        settings[i + 1] = (setting){.threads = thread_counts[i], .split_finely = true};
        settings[i + 1].mode = (float_mode)roll(&d, MODE_END);
        settings[i + 1].shift = 1 + roll(&d, 63);
        settings[i + 1].stream = one_in(&d, 2);
    }
    if (run->quick)
        settings[1] = settings[1 + roll(&d, LENGTH_OF(thread_counts))];
    t->fast_math = run->fast_math;
    check_trial(run->sum, t, settings, run->quick ? 2 : LENGTH_OF(settings));
    trial_free(t);
}

static void print_digest(const digesting *run, const char *name) {
    fprintf(run->stream, "%-14s %-9s %016" PRIx64 "\n", name,
            run->fast_math ? "fast_math" : "default", run->sum->digest);
    run->sum->digest = 0;
}

static void digest_ops(const digesting *run) {
    FOR_EACH_OP(op) {
        FOR_EACH_DTYPE(dtype) {
            const bool is_sampled =
                dtype == ZM_F32 || dtype == ZM_F64 || ((int)op + (int)dtype) % 8 == 0;
            if (is_sampled || !run->quick)
                digest(run, op_trial(op, dtype, run->fast_math, run->quick));
        }
        print_digest(run, op_rows[op].name);
    }
}

static void digest_casts(const digesting *run) {
    FOR_EACH_DTYPE(to) {
        FOR_EACH_DTYPE(from) {
            digest(run, cast_trial(from, to));
        }
        print_digest(run, zm_dtype_name(to));
    }
}

static void digest_reducers(const digesting *run) {
    // Past a leaf of elements or of rows, so that the order of the joins shows.
    static const int64_t shapes[][2] = {{1, 13001}, {300, 37}, {2100, 3}, {3, 8200}};
    dice d = {0};
    FOR_EACH_REDUCER(reducer) {
        FOR_EACH_DTYPE(dtype) {
            for (int i = 0; i < 2 * LENGTH_OF(shapes); i++)
                if (!run->quick || one_in(&d, is_real(dtype) ? 4 : 16))
                    digest(run, reducer_trial(&d, reducer, dtype, shapes[i / 2], i % 2));
        }
        print_digest(run, zm_reducer_name(reducer));
    }
}

static void digest_drawn(const digesting *run) {
    for (theme about = 0; about < THEME_END; about++) {
        for (uint64_t seed = 0; seed < (run->quick ? 40 : 400); seed++)
            digest(run, draw_trial(about, 2000000000 + seed));
        print_digest(run, theme_name(about));
    }
}

void print_digests(tally *sum, bool quick, FILE *stream) {
    sum->without_oracle = true;
    for (int fast_math = 0; fast_math <= 1; fast_math++) {
        const digesting run = {sum, quick, fast_math, stream};
        digest_ops(&run);
        digest_casts(&run);
        digest_reducers(&run);
        digest_drawn(&run);
        for (zm_dtype dtype = ZM_C64; dtype <= ZM_C128; dtype++) {
            digest_complex(sum, dtype, fast_math);
            print_digest(&run, zm_dtype_name(dtype));
        }
    }
}

void print_back_ends(FILE *stream) {
    for (int available = 1; available >= 0; available--) {
        fputs(available ? "back ends that run:" : "; not on this CPU:", stream);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            if (zm_isa_available(isa) == available)
                fprintf(stream, " %s", zm_isa_name(isa));
    }
    fputc('\n', stream);
}
