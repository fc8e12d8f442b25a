#include "loops.h"

static void fma_f32(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1], *restrict c = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = a[i] * b[i] + c[i];
}

static void fma_bf16(const operands *data) {
    const uint16_t *restrict a = data->in[0], *restrict b = data->in[1], *restrict c = data->in[2];
    uint16_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = to_bf16(from_bf16(a[i]) * from_bf16(b[i]) + from_bf16(c[i]));
}

static void axpby_f64(const operands *data) {
    const double *restrict a = data->in[0], *restrict b = data->in[1];
    double *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = 2 * a[i] + 3 * b[i];
}

static void select_f32(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1], *restrict c = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = a[i] > b[i] ? a[i] * b[i] + c[i] : 0.5f * c[i];
}

static void poly8(const operands *data) {
    const float *restrict in = data->in[0];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float a = in[i], high = (((0.1f * a + 0.2f) * a + 0.3f) * a + 0.4f) * a + 0.5f;
        out[i] = (((high * a + 0.6f) * a + 0.7f) * a + 0.8f) * a + 0.9f;
    }
}

static void bias_clamp(const operands *data) {
    const float *restrict x = data->in[0], *restrict s = data->in[1], *restrict b = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        float scale = s[i];
#pragma omp simd
        for (int j = 0; j < WIDTH; j++)
            out[i * WIDTH + j] = fminf(fmaxf(x[i * WIDTH + j] * scale + b[j], 0), 6);
    }
}

static void rgb_normalize(const operands *data) {
    const uint8_t *restrict x = data->in[0];
    const float *means = data->in[1], *scales = data->in[2];
    float m0 = means[0], m1 = means[1], m2 = means[2];
    float s0 = scales[0], s1 = scales[1], s2 = scales[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n / 3; i++) {
        out[3 * i] = ((float)x[3 * i] - m0) * s0;
        out[3 * i + 1] = ((float)x[3 * i + 1] - m1) * s1;
        out[3 * i + 2] = ((float)x[3 * i + 2] - m2) * s2;
    }
}

/// In tiles, so that each cache line of b is used up before it is evicted.
static void transposed(const operands *data) {
    enum { TILE = 16 };
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
    int64_t rows = data->n / WIDTH, height = rows < TILE ? rows : TILE;
#pragma omp parallel for
    for (int64_t top = 0; top < rows; top += height)
        for (int64_t left = 0; left < WIDTH; left += TILE)
            for (int64_t i = top; i < top + height; i++)
#pragma omp simd
                for (int64_t j = left; j < left + TILE; j++)
                    out[i * WIDTH + j] = a[i * WIDTH + j] + b[j * rows + i];
}

static void causal_mask(const operands *data) {
    const float *restrict x = data->in[0];
    float *restrict out = data->out[0];
    float minus_infinity = from_bits(0xff800000); // -ffast-math disowns the macro
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        int64_t seen = i < WIDTH ? i + 1 : WIDTH;
#pragma omp simd
        for (int64_t j = 0; j < seen; j++)
            out[i * WIDTH + j] = x[i * WIDTH + j] * 0.125f;
#pragma omp simd
        for (int64_t j = seen; j < WIDTH; j++)
            out[i * WIDTH + j] = minus_infinity;
    }
}

static void gelu(const operands *data) {
    const float *restrict in = data->in[0];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float x = in[i];
        out[i] = 0.5f * x * (1 + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
    }
}

static void swiglu_bf16(const operands *data) {
    const uint16_t *restrict a = data->in[0], *restrict b = data->in[1];
    uint16_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float gate = from_bf16(a[i]);
        out[i] = to_bf16(gate * from_bf16(b[i]) / (1 + expf(-gate)));
    }
}

static void black_scholes(const operands *data) {
    const float *restrict s = data->in[0], *restrict k = data->in[1], *restrict t = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float v = 0.3f * sqrtf(t[i]), d = (logf(s[i] / k[i]) + 0.065f * t[i]) / v;
        out[i] = 0.5f * s[i] * (1 + erff(0.70710678f * d)) -
                 0.5f * k[i] * expf(-0.02f * t[i]) * (1 + erff(0.70710678f * (d - v)));
    }
}

static void adam(const operands *data) {
    const float *restrict p = data->in[0], *restrict g = data->in[1];
    const float *restrict m = data->in[2], *restrict v = data->in[3];
    float *restrict p1 = data->out[0], *restrict m1 = data->out[1], *restrict v1 = data->out[2];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float mean = 0.9f * m[i] + 0.1f * g[i], square = 0.999f * v[i] + 0.001f * g[i] * g[i];
        p1[i] = p[i] - 0.001f * mean / (sqrtf(square) + 1e-8f);
        m1[i] = mean;
        v1[i] = square;
    }
}

/// In blocks, as a float total of millions of terms would lose half of its digits.
static void sq_distance(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int64_t start = 0; start < data->n; start += WIDTH) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int64_t i = start; i < start + WIDTH; i++)
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        total += sum;
    }
    *(float *)data->out[0] = (float)total;
}

static void column_sum(const operands *data) {
    const float *restrict x = data->in[0];
    float sums[WIDTH] = {0};
#pragma omp parallel for reduction(+ : sums)
    for (int64_t i = 0; i < data->n / WIDTH; i++)
#pragma omp simd
        for (int j = 0; j < WIDTH; j++)
            sums[j] += x[i * WIDTH + j] * x[i * WIDTH + j];
    memcpy(data->out[0], sums, sizeof sums);
}

/// Finds the maximum and then its place, since both of those loops vectorise.
static void row_argmax(const operands *data) {
    const float *restrict x = data->in[0];
    int64_t *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        const float *row = x + i * WIDTH;
        float top = row_max(row);
        int first = WIDTH;
#pragma omp simd reduction(min : first)
        for (int j = 0; j < WIDTH; j++) {
            int place = row[j] == top ? j : WIDTH;
            first = place < first ? place : first;
        }
        out[i] = first;
    }
}

static void outer_min(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        float least = fabsf(a[i] - b[0]);
#pragma omp simd reduction(min : least)
        for (int j = 0; j < WIDTH; j++)
            least = fminf(least, fabsf(a[i] - b[j]));
        out[i] = least;
    }
}

static void softmax(const operands *data) {
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        const float *restrict x = (const float *)data->in[0] + i * WIDTH;
        float *restrict out = (float *)data->out[0] + i * WIDTH;
        float top = row_max(x), sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int j = 0; j < WIDTH; j++)
            sum += out[j] = expf(x[j] - top);
        float scale = 1 / sum;
#pragma omp simd
        for (int j = 0; j < WIDTH; j++)
            out[j] *= scale;
    }
}

static void layernorm(const operands *data) {
    const float *restrict w = data->in[1], *restrict b = data->in[2];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        const float *restrict x = (const float *)data->in[0] + i * WIDTH;
        float *restrict out = (float *)data->out[0] + i * WIDTH;
        float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum)
        for (int j = 0; j < WIDTH; j++)
            sum += x[j];
        float mean = sum / WIDTH;
#pragma omp simd reduction(+ : squares)
        for (int j = 0; j < WIDTH; j++)
            squares += (x[j] - mean) * (x[j] - mean);
        float scale = 1 / sqrtf(squares / WIDTH + 1e-5f);
#pragma omp simd
        for (int j = 0; j < WIDTH; j++)
            out[j] = (x[j] - mean) * scale * w[j] + b[j];
    }
}

const named_peer LOOPS(kernels)[] = {
    {"fma", fma_f32},   NAMED(fma_bf16),    NAMED(axpby_f64),     {"select", select_f32},
    NAMED(poly8),       NAMED(bias_clamp),  NAMED(rgb_normalize), NAMED(transposed),
    NAMED(causal_mask), NAMED(gelu),        NAMED(swiglu_bf16),   NAMED(black_scholes),
    NAMED(adam),        NAMED(sq_distance), NAMED(column_sum),    NAMED(row_argmax),
    NAMED(outer_min),   NAMED(softmax),     NAMED(layernorm),     END_OF_PEERS,
};
