// The build sets LOOPS, the name of this instruction set's table. Each fused loop rounds where its
// workload's text does, except gelu, which races fast_math.
#include "loops.h"

#include "vector.h"

enum { PREFETCH_BYTES = 2048, LINE_BYTES = 64 };

INLINE block get(const float *from, int style) {
#pragma GCC unroll 4
    for (unsigned line = 0; line < sizeof(block); line += LINE_BYTES) {
        if (style & STYLE_FETCH_L1)
            __builtin_prefetch((const char *)from + PREFETCH_BYTES + line, 0, 3);
        if (style & STYLE_FETCH_L2)
            __builtin_prefetch((const char *)from + PREFETCH_BYTES + line, 0, 2);
    }
    return load(from);
}

INLINE void put(float *to, block value, int style) { store(to, value, style & STYLE_STREAM); }

INLINE void traffic_loop(const streams *data, int64_t begin, int64_t end, int style) {
    block bits = splat(0);
    int n_inputs = data->n_inputs, n_outputs = data->n_outputs;
    for (int64_t i = begin; i < end; i += GRAIN) {
        for (int s = 0; s < n_inputs; s++) {
            int64_t width = data->input_widths[s];
            const float *from = data->inputs[s] + i * width;
            for (int64_t j = 0; j < GRAIN * width; j += BLOCK)
                bits = mix_bits(bits, get(from + j, style));
        }
        for (int s = 0; s < n_outputs; s++) {
            int64_t width = data->output_widths[s];
            float *to = data->outputs[s] + i * width;
            for (int64_t j = 0; j < GRAIN * width; j += BLOCK)
                put(to + j, bits, style);
        }
    }
    volatile vector sink; // keeps the loads of a loop with no output
    EACH_PART sink = bits.part[k];
    (void)sink;
}

INLINE void fma_loop(const streams *data, int64_t begin, int64_t end, int style) {
    const float *a = data->inputs[0], *b = data->inputs[1], *c = data->inputs[2];
    float *out = data->outputs[0];
    for (int64_t i = begin; i < end; i += BLOCK)
        put(out + i, fused(get(a + i, style), get(b + i, style), get(c + i, style)), style);
}

INLINE void select_loop(const streams *data, int64_t begin, int64_t end, int style) {
    const float *as = data->inputs[0], *bs = data->inputs[1], *cs = data->inputs[2];
    float *out = data->outputs[0];
    for (int64_t i = begin; i < end; i += BLOCK) {
        block a = get(as + i, style), b = get(bs + i, style), c = get(cs + i, style);
        put(out + i, where_greater(a, b, fused(a, b, c), scale(0.5f, c)), style);
    }
}

INLINE void bias_clamp_loop(const streams *data, int64_t begin, int64_t end, int style) {
    const float *x = data->inputs[0], *scales = data->inputs[1], *bias = data->inputs[2];
    float *out = data->outputs[0];
    for (int64_t i = begin; i < end;) {
        float factor = scales[i / ROW_LENGTH];
        for (int64_t j = i % ROW_LENGTH; j < ROW_LENGTH && i < end; j += BLOCK, i += BLOCK) {
            block y = add(scale(factor, get(x + i, style)), load(bias + j));
            put(out + i, minimum(splat(6), maximum(splat(0), y)), style);
        }
    }
}

INLINE void poly8_loop(const streams *data, int64_t begin, int64_t end, int style) {
    static const float terms[] = {0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f, 0.9f};
    const float *in = data->inputs[0];
    float *out = data->outputs[0];
    for (int64_t i = begin; i < end; i += BLOCK) {
        block a = get(in + i, style), sum = splat(0.1f);
#pragma GCC unroll 8
        for (int term = 0; term < 8; term++)
            sum = add(multiply(sum, a), splat(terms[term]));
        put(out + i, sum, style);
    }
}

INLINE void adam_loop(const streams *data, int64_t begin, int64_t end, int style) {
    const float *p = data->inputs[0], *gs = data->inputs[1];
    const float *m = data->inputs[2], *v = data->inputs[3];
    float *new_p = data->outputs[0], *new_m = data->outputs[1], *new_v = data->outputs[2];
    for (int64_t i = begin; i < end; i += BLOCK) {
        block g = get(gs + i, style);
        block m1 = add(scale(0.9f, get(m + i, style)), scale(0.1f, g));
        block v1 = add(scale(0.999f, get(v + i, style)), multiply(scale(0.001f, g), g));
        put(new_m + i, m1, style);
        put(new_v + i, v1, style);
        block step = divide(scale(0.001f, m1), add(root(v1), splat(1e-8f)));
        put(new_p + i, subtract(get(p + i, style), step), style);
    }
}

/// A rational function fitted to the least relative error on [-8, 8]: 7e-9 before rounding.
INLINE block rational_tanh(block x) {
    static const float above[] = {2.19391069e-5f, 3.57431230e-3f, 1.34467945e-1f, 1};
    static const float below[] = {3.41571692e-4f, 2.61748000e-2f, 4.67801238e-1f, 1};
    x = minimum(splat(8), maximum(splat(-8), x));
    block square = multiply(x, x), p = splat(1.52924352e-8f), q = splat(8.54768424e-7f);
#pragma GCC unroll 4
    for (int term = 0; term < 4; term++) {
        p = fused(p, square, splat(above[term]));
        q = fused(q, square, splat(below[term]));
    }
    return divide(multiply(x, p), q);
}

INLINE void gelu_loop(const streams *data, int64_t begin, int64_t end, int style) {
    const float *in = data->inputs[0];
    float *out = data->outputs[0];
    for (int64_t i = begin; i < end; i += BLOCK) {
        block x = get(in + i, style);
        block inner = scale(0.7978845608f, fused(multiply(scale(0.044715f, x), x), x, x));
        put(out + i, multiply(scale(0.5f, x), add(splat(1), rational_tanh(inner))), style);
    }
}

/// Gives a loop one copy for each style, so that none tests the style as it goes.
#define STYLED(loop)                                                                               \
    static void styled_##loop(const streams *data, int64_t begin, int64_t end, int style) {        \
        switch (style) {                                                                           \
        case 0: loop(data, begin, end, 0); return;                                                 \
        case STYLE_FETCH_L1: loop(data, begin, end, STYLE_FETCH_L1); return;                       \
        case STYLE_FETCH_L2: loop(data, begin, end, STYLE_FETCH_L2); return;                       \
        case STYLE_STREAM: loop(data, begin, end, STYLE_STREAM); break;                            \
        case STYLE_STREAM | STYLE_FETCH_L1:                                                        \
            loop(data, begin, end, STYLE_STREAM | STYLE_FETCH_L1);                                 \
            break;                                                                                 \
        default: loop(data, begin, end, STYLE_STREAM | STYLE_FETCH_L2);                            \
        }                                                                                          \
        end_streaming();                                                                           \
    }

STYLED(traffic_loop)
STYLED(fma_loop)
STYLED(select_loop)
STYLED(bias_clamp_loop)
STYLED(poly8_loop)
STYLED(adam_loop)
STYLED(gelu_loop)

const loop_fn LOOPS[LOOP_END] = {
    [LOOP_TRAFFIC] = styled_traffic_loop, [LOOP_FMA] = styled_fma_loop,
    [LOOP_SELECT] = styled_select_loop,   [LOOP_BIAS_CLAMP] = styled_bias_clamp_loop,
    [LOOP_POLY8] = styled_poly8_loop,     [LOOP_ADAM] = styled_adam_loop,
    [LOOP_GELU] = styled_gelu_loop,
};
