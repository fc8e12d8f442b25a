// A Llama decoder step for a batch of sequences, but for its matrix products: random numbers stand
// in for their results. The kernels are the texts in llama/, compiled with this program, and each
// is checked against plain C.
#include <math.h>

#include "attend.h"
#include "check.h"
#include "embed.h"
#include "quantize.h"
#include "rms_norm.h"
#include "rotate.h"
#include "sample.h"
#include "swiglu.h"

enum { BATCH = 4, VOCABULARY = 1024, CONTEXT = 256, HEADS = 8, HEAD = 64, HIDDEN = 1408 };
enum { WIDTH = HEADS * HEAD, HALF = HEAD / 2, BLOCK = 32 };

static int32_t tokens[BATCH] = {1, 317, 1023, 42}, positions[BATCH] = {0, 17, 130, 255};
static float hidden[BATCH][HIDDEN], state[BATCH][WIDTH];

static zm_tensor wrap(void *data, zm_dtype dtype, int rank, const int64_t *shape) {
    zm_tensor tensor = {0};
    check(zm_tensor_wrap(&tensor, data, dtype, rank, shape, NULL));
    return tensor;
}

#define SHAPE(...)                                                                                 \
    (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)), (int64_t[]) { __VA_ARGS__ }

static zm_tensor with_noise(zm_tensor tensor, double deviation) {
    static uint64_t seed;
    check(zm_tensor_fill(&tensor, zm_fill_normal(0, deviation, ++seed), NULL));
    return tensor;
}

/// `tensors` are the inputs and then the outputs. A real decoder would keep a plan for each kernel.
static void run(zm_status (*create)(zm_kernel **, const zm_options *), zm_tensor *tensors) {
    zm_kernel *kernel = NULL;
    check(create(&kernel, NULL));
    const int n_inputs = zm_kernel_input_count(kernel);
    check(zm_run(kernel, tensors, n_inputs, tensors + n_inputs, zm_kernel_output_count(kernel)));
    zm_kernel_free(kernel);
}

static void expect(const char *step, double got, double wanted) {
    if (!(fabs(got - wanted) <= 1e-6 + 1e-5 * fabs(wanted))) {
        fprintf(stderr, "%s gives %g, where plain C gives %g\n", step, got, wanted);
        exit(EXIT_FAILURE);
    }
}

static void embed_tokens(void) {
    static int8_t values[VOCABULARY][WIDTH];
    static zm_f16 scales[VOCABULARY][WIDTH / BLOCK];
    const zm_tensor table = wrap(values, ZM_I8, SHAPE(VOCABULARY, WIDTH / BLOCK, BLOCK));
    check(
        zm_tensor_fill(&table, zm_fill_uniform(zm_scalar_int(-127), zm_scalar_int(128), 0), NULL));
    run(embed, (zm_tensor[]){
                   table, with_noise(wrap(scales, ZM_F16, SHAPE(VOCABULARY, WIDTH / BLOCK)), 0.01),
                   wrap(tokens, ZM_I32, SHAPE(BATCH)), wrap(state, ZM_F32, SHAPE(BATCH, WIDTH))});
    for (int b = 0; b < BATCH; b++)
        for (int i = 0; i < WIDTH; i++)
            expect("embed", state[b][i],
                   values[tokens[b]][i] * (double)zm_f16_to_float(scales[tokens[b]][i / BLOCK]));
}

static void normalize(void) {
    static float weights[WIDTH], y[BATCH][WIDTH];
    run(rms_norm, (zm_tensor[]){wrap(state, ZM_F32, SHAPE(BATCH, WIDTH)),
                                with_noise(wrap(weights, ZM_F32, SHAPE(WIDTH)), 1),
                                wrap(y, ZM_F32, SHAPE(BATCH, WIDTH))});
    for (int b = 0; b < BATCH; b++) {
        double squares = 0;
        for (int i = 0; i < WIDTH; i++)
            squares += (double)state[b][i] * state[b][i];
        for (int i = 0; i < WIDTH; i++)
            expect("rms_norm", y[b][i], state[b][i] / sqrt(squares / WIDTH + 1e-5) * weights[i]);
    }
}

static void rotate_queries(void) {
    static float x[BATCH][HEADS][HEAD], y[BATCH][HEADS][HEAD];
    static float cosines[CONTEXT][HALF], sines[CONTEXT][HALF];
    for (int position = 0; position < CONTEXT; position++) {
        for (int i = 0; i < HALF; i++) {
            const double angle = position * pow(10000, -(double)i / HALF);
            cosines[position][i] = (float)cos(angle);
            sines[position][i] = (float)sin(angle);
        }
    }
    run(rotate, (zm_tensor[]){with_noise(wrap(x, ZM_F32, SHAPE(BATCH, HEADS, HEAD)), 1),
                              wrap(cosines, ZM_F32, SHAPE(CONTEXT, HALF)),
                              wrap(sines, ZM_F32, SHAPE(CONTEXT, HALF)),
                              wrap(positions, ZM_I32, SHAPE(BATCH)),
                              wrap(y, ZM_F32, SHAPE(BATCH, HEADS, HEAD))});
    for (int b = 0; b < BATCH; b++) {
        for (int h = 0; h < HEADS; h++) {
            for (int i = 0; i < HALF; i++) {
                const double c = cosines[positions[b]][i], s = sines[positions[b]][i];
                expect("rotate", y[b][h][i], x[b][h][i] * c - x[b][h][HALF + i] * s);
                expect("rotate", y[b][h][HALF + i], x[b][h][i] * s + x[b][h][HALF + i] * c);
            }
        }
    }
}

static void weigh_the_past(void) {
    static float scores[BATCH][HEADS][CONTEXT], y[BATCH][HEADS][CONTEXT];
    run(attend, (zm_tensor[]){with_noise(wrap(scores, ZM_F32, SHAPE(BATCH, HEADS, CONTEXT)), 8),
                              wrap(positions, ZM_I32, SHAPE(BATCH)),
                              wrap(y, ZM_F32, SHAPE(BATCH, HEADS, CONTEXT))});
    for (int b = 0; b < BATCH; b++) {
        for (int h = 0; h < HEADS; h++) {
            double total = 0;
            for (int t = 0; t <= positions[b]; t++)
                total += exp(scores[b][h][t] / sqrt(HEAD));
            for (int t = 0; t < CONTEXT; t++)
                expect("attend", y[b][h][t],
                       t <= positions[b] ? exp(scores[b][h][t] / sqrt(HEAD)) / total : 0);
        }
    }
}

static void gate(void) {
    static float x[BATCH][2 * HIDDEN];
    run(swiglu, (zm_tensor[]){with_noise(wrap(x, ZM_F32, SHAPE(BATCH, 2L * HIDDEN)), 2),
                              wrap(hidden, ZM_F32, SHAPE(BATCH, HIDDEN))});
    for (int b = 0; b < BATCH; b++)
        for (int i = 0; i < HIDDEN; i++)
            expect("swiglu", hidden[b][i], x[b][i] / (1 + expf(-x[b][i])) * x[b][HIDDEN + i]);
}

static void pack_in_blocks(void) {
    static int8_t values[BATCH][HIDDEN];
    static zm_f16 scales[BATCH][HIDDEN / BLOCK];
    run(quantize, (zm_tensor[]){wrap(hidden, ZM_F32, SHAPE(BATCH, HIDDEN)),
                                wrap(values, ZM_I8, SHAPE(BATCH, HIDDEN / BLOCK, BLOCK)),
                                wrap(scales, ZM_F16, SHAPE(BATCH, HIDDEN / BLOCK))});
    for (int b = 0; b < BATCH; b++) {
        for (int first = 0; first < HIDDEN; first += BLOCK) {
            float largest = 1e-30f;
            for (int i = first; i < first + BLOCK; i++)
                largest = fmaxf(largest, fabsf(hidden[b][i]));
            const zm_f16 scale = scales[b][first / BLOCK];
            expect("quantize", scale, zm_f16_from_double(largest / 127));
            for (int i = first; i < first + BLOCK; i++)
                expect("quantize", values[b][i], rintf(hidden[b][i] / (largest / 127)));
        }
    }
}

static void draw_tokens(void) {
    static float logits[BATCH][VOCABULARY], draws[BATCH] = {0.07f, 0.35f, 0.62f, 0.98f};
    int64_t next[BATCH] = {0};
    run(sample, (zm_tensor[]){with_noise(wrap(logits, ZM_F32, SHAPE(BATCH, VOCABULARY)), 2),
                              wrap(draws, ZM_F32, SHAPE(BATCH)), wrap(next, ZM_I64, SHAPE(BATCH))});
    for (int b = 0; b < BATCH; b++) {
        double left = 0;
        for (int i = 0; i < VOCABULARY; i++)
            left += exp(logits[b][i] / 0.8) * draws[b];
        int token = 0;
        while ((left -= exp(logits[b][token] / 0.8)) > 0)
            token++;
        expect("sample", (double)next[b], token);
        printf("sequence %d goes on with token %d\n", b, (int)next[b]);
    }
}

int main(void) {
    embed_tokens();
    normalize();
    rotate_queries();
    weigh_the_past();
    gate();
    pack_in_blocks();
    draw_tokens();
    puts("all seven kernels agree with plain C");
    return 0;
}
