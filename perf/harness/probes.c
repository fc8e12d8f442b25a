#include "probes.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "baseline.h"
#include "invocation.h"
#include "workloads.h"

/// The size at which tensors have left the caches, as a power of two.
enum { IN_MEMORY = 24 };

static const struct {
    const char *name;
    void (*run)(void);
} probes[] = {
    {"apply", probe_apply},
    {"copy", probe_copy},
    {"hoisting", probe_hoisting},
    {"stencil", probe_stencil},
    {"compile", probe_compile},
    {"threads", probe_threads},
    {"instructions", probe_instructions},
};

static bool is_chosen(const char *name) {
    return invocation.groups & 1U << PROBES && selected(name);
}

int run_probes(void) {
    int count = 0;
    for (int i = 0; i < COUNT(probes); i++)
        if (is_chosen(probes[i].name)) {
            printf("\n%s\n", probes[i].name);
            probes[i].run();
            count++;
        }
    return count;
}

void list_probes(void) {
    for (int i = 0; i < COUNT(probes); i++)
        if (is_chosen(probes[i].name))
            puts(probes[i].name);
}

/// Inputs and an output that the library and plain C take turns on.
typedef struct duel {
    inputs in;
    zm_tensor out;
    zm_options options;
} duel;

static bool same_result(duel *both, const contender runners[2]) {
    size_t bytes = (size_t)tensor_bytes(&both->out);
    void *plain = malloc(bytes);
    if (!plain)
        quit("out of memory");
    runners[1].call(both);
    memcpy(plain, both->out.data, bytes);
    memset(both->out.data, 0xff, bytes);
    runners[0].call(both);
    bool same = memcmp(plain, both->out.data, bytes) == 0;
    free(plain);
    return same;
}

/// Races `ours` against `plain` at each size.
static void run_duel(const char *title, const char *description, void (*ours)(void *),
                     void (*plain)(void *)) {
    printf("  %s\n", title);
    for (int i = 0; i < invocation.n_sizes; i++) {
        int64_t n = (int64_t)1 << invocation.sizes[i];
        duel both = {.options = {.threads = invocation.threads}};
        inputs_create(&both.in, description, n);
        require(zm_tensor_create(&both.out, ZM_F32, 1, &n));
        contender runners[] = {{.call = ours, .context = &both}, {.call = plain, .context = &both}};
        if (same_result(&both, runners)) {
            race(runners, COUNT(runners));
            double ratio = runners[0].seconds / runners[1].seconds;
            printf("  2^%-2d %.3f against %.3f ns per element: %.2f\n", invocation.sizes[i],
                   1e9 * runners[0].seconds / (double)n, 1e9 * runners[1].seconds / (double)n,
                   ratio);
        } else {
            complain(title, "the results differ");
        }
        zm_tensor_release(&both.out);
        inputs_release(&both.in);
    }
}

static inline float smooth_blend(float a, float b, float t) {
    return a + t * t * (3 - 2 * t) * (b - a);
}

ZM_FUNCTION(blend, (ZM_F32), ZM_SAME, (a, b, t), { return smooth_blend(a, b, t); });

static void blend_by_apply(void *context) {
    duel *both = context;
    require(zm_apply(&blend, both->in.views, both->in.count, &both->out, &both->options));
}

static void blend_by_loop(void *context) {
    const duel *both = context;
    const zm_tensor *in = both->in.views;
    const float *a = in[0].data, *b = in[1].data, *t = in[2].data;
    float *out = both->out.data;
    int64_t n = both->out.shape[0];
#pragma omp parallel for simd num_threads(invocation.threads)
    for (int64_t i = 0; i < n; i++)
        out[i] = smooth_blend(a[i], b[i], t[i]);
}

void probe_apply(void) {
    run_duel("zm_apply: time over the same body in an OpenMP loop", "a,b,t=f32[n]", blend_by_apply,
             blend_by_loop);
}

static void copy_by_library(void *context) {
    duel *both = context;
    require(zm_tensor_copy(&both->out, &both->in.views[0], &both->options));
}

static void copy_by_memcpy(void *context) {
    const duel *both = context;
    const float *from = both->in.views[0].data;
    float *to = both->out.data;
    int64_t n = both->out.shape[0];
    if (n < 1 << 16) { // too little to be worth a parallel region
        memcpy(to, from, (size_t)n * sizeof(float));
        return;
    }
#pragma omp parallel num_threads(invocation.threads)
    {
        int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        int64_t begin = share_start(n, thread, threads), end = share_start(n, thread + 1, threads);
        memcpy(to + begin, from + begin, (size_t)(end - begin) * sizeof(float));
    }
}

void probe_copy(void) {
    run_duel("a contiguous copy: time over memcpy on the same threads", "x=f32[n]", copy_by_library,
             copy_by_memcpy);
}

void probe_hoisting(void) {
    inputs in;
    job costly, cheap;
    inputs_create(&in, "a=f32[2000,1] b=f32[1,2000]", 0);
    require(job_create(&costly, "exp(a)*sin(b)", &in, (zm_options){0}, NULL));
    require(job_create(&cheap, "a*b", &in, (zm_options){0}, &costly));
    contender runners[] = {job_planned(&costly), job_planned(&cheap)};
    race(runners, COUNT(runners));
    printf("  exp(a)*sin(b) %.0f us, a*b %.0f us: %.2f\n", 1e6 * runners[0].seconds,
           1e6 * runners[1].seconds, runners[0].seconds / runners[1].seconds);
    job_release(&cheap);
    job_release(&costly);
    inputs_release(&in);
}

void probe_stencil(void) {
    const workload *loads[] = {workload_named("heat"), workload_named("heat_periodic")};
    int size = invocation.smoke ? 12 : IN_MEMORY;
    inputs in;
    job product, stencils[2];
    inputs_create(&in, loads[0]->inputs, (int64_t)1 << size);
    require(job_create(&product, "u*2", &in, (zm_options){0}, NULL));
    require(job_create(&stencils[0], loads[0]->expression, &in, (zm_options){0}, NULL));
    require(job_create(&stencils[1], loads[1]->expression, &in, (zm_options){0}, &product));
    contender runners[] = {job_planned(&stencils[0]), job_planned(&stencils[1]),
                           job_planned(&product)};
    race(runners, COUNT(runners));
    for (int i = 0; i < COUNT(stencils); i++) {
        printf("  %s at 2^%d takes %.2f times as long as u*2\n", loads[i]->name, size,
               runners[i].seconds / runners[2].seconds);
        job_release(&stencils[i]);
    }
    job_release(&product);
    inputs_release(&in);
}

/// The speed of two threads over that of one.
static double speedup(const char *name, int size) {
    const workload *load = workload_named(name);
    inputs in;
    job one, two;
    inputs_create(&in, load->inputs, (int64_t)1 << size);
    require(job_create(&one, load->expression, &in, (zm_options){.threads = 1}, NULL));
    require(job_create(&two, load->expression, &in, (zm_options){.threads = 2}, &one));
    contender runners[] = {job_planned(&one), job_planned(&two)};
    race_for(runners, COUNT(runners), (invocation.rounds + 1) / 2, invocation.seconds / 4);
    if (runners[1].seconds > runners[0].seconds) // Among so many races, noise alone loses some.
        race_on(runners, COUNT(runners), invocation.rounds, invocation.seconds / 2);
    job_release(&two);
    job_release(&one);
    inputs_release(&in);
    return runners[0].seconds / runners[1].seconds;
}

void probe_threads(void) {
    static const char *const names[] = {"black_scholes", "gelu", "fma", "sq_distance"};
    int largest = invocation.smoke ? invocation.sizes[0] : IN_MEMORY;
    printf("  the speed of two threads over one\n  size");
    for (int i = 0; i < COUNT(names); i++)
        printf("%15s", names[i]);
    for (int size = 6; size <= largest; size++) {
        printf("\n  2^%-2d", size);
        for (int i = 0; i < COUNT(names); i++)
            printf("%15.2f", speedup(names[i], size));
        fflush(stdout);
    }
    putchar('\n');
}
