// The sampling step of a language model, for a batch of sequences: repetition penalty, temperature,
// a mask, softmax and the choice of a token. It is planned once, so a step allocates nothing.
#include <inttypes.h>

#include "check.h"

enum { BATCH = 2, VOCABULARY = 32000, STEPS = 6 };
enum { LOGITS, SEEN, ALLOWED, NOISE, PENALTY, TEMPERATURE, N_INPUTS };

static const zm_param params[N_INPUTS] = {
    [LOGITS] = {.name = "logits", .dtype = ZM_BF16},
    [SEEN] = {.name = "seen", .dtype = ZM_BOOL},
    [ALLOWED] = {.name = "allowed", .dtype = ZM_BOOL},
    [NOISE] = {.name = "noise", .dtype = ZM_F32},
    [PENALTY] = {.name = "penalty", .dtype = ZM_F64, .flags = ZM_PARAM_WEAK},
    [TEMPERATURE] = {.name = "temperature", .dtype = ZM_F32},
};

// The largest of p / -log(uniform noise) falls on each token with probability p.
static const char step_text[] = "x = f32(logits)\n"
                                "x = where(seen, where(x > 0, x / penalty, x * penalty), x)\n"
                                "x = where(allowed, x / temperature, -inf)\n"
                                "e = exp(x - max(x, axis=-1))\n"
                                "p = e / sum(e, axis=-1)\n"
                                "p, argmax(p / -log(noise), axis=-1)\n";

static zm_bf16 logits[BATCH][VOCABULARY];
static bool seen[BATCH][VOCABULARY], allowed[VOCABULARY];
static float noise[BATCH][VOCABULARY], probabilities[BATCH][VOCABULARY];
static float temperatures[BATCH] = {0.05F, 1}; // nearly greedy, and adventurous
static double penalty = 1.3;

int main(void) {
    const int64_t shape[] = {BATCH, VOCABULARY};
    zm_tensor in[N_INPUTS];
    check(zm_tensor_wrap(&in[LOGITS], logits, ZM_BF16, 2, shape, NULL));
    check(zm_tensor_wrap(&in[SEEN], seen, ZM_BOOL, 2, shape, NULL));
    check(zm_tensor_wrap(&in[ALLOWED], allowed, ZM_BOOL, 1, &shape[1], NULL));
    check(zm_tensor_wrap(&in[NOISE], noise, ZM_F32, 2, shape, NULL));
    check(zm_tensor_wrap(&in[PENALTY], &penalty, ZM_F64, 0, NULL, NULL));
    check(zm_tensor_wrap(&in[TEMPERATURE], temperatures, ZM_F32, 2, (int64_t[]){BATCH, 1}, NULL));

    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    check(zm_compile_text(&kernel, step_text, params, N_INPUTS, NULL));
    check(zm_plan_create(&plan, kernel, in, N_INPUTS, NULL, 2, 0));
    zm_kernel_free(kernel);

    // In place of a model: low tokens score highest. A grammar allows only the odd ones.
    for (int token = 0; token < VOCABULARY; token++) {
        logits[0][token] = logits[1][token] = zm_bf16_from_double(12 - 0.25 * token);
        allowed[token] = token % 2;
    }

    for (int step = 0; step < STEPS; step++) {
        int64_t tokens[BATCH];
        check(zm_tensor_fill(&in[NOISE],
                             zm_fill_uniform(ZM_SCALAR(0), ZM_SCALAR(1), (uint64_t)step), NULL));
        check(zm_plan_run(plan,
                          (const void *[]){logits, seen, allowed, noise, &penalty, temperatures},
                          (void *[]){probabilities, tokens}));
        printf("step %d:", step);
        for (int row = 0; row < BATCH; row++) {
            printf("  token %2" PRId64 " (p = %.3f)", tokens[row], probabilities[row][tokens[row]]);
            seen[row][tokens[row]] = true;
        }
        putchar('\n');
    }
    zm_plan_free(plan);
    return 0;
}
