#include "loops.h"

static void smoothstep(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1], *restrict c = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float t = fminf(fmaxf((a[i] - b[i]) * 0.25f, 0), 1);
        out[i] = t * t * (3 - 2 * t) * c[i] + b[i];
    }
}

static void mandelbrot4(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float x = a[i], y = b[i];
        for (int step = 0; step < 4; step++) {
            float t = x * x - y * y + a[i];
            y = 2 * x * y + b[i];
            x = t;
        }
        out[i] = x * x + y * y;
    }
}

static void shared_terms(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1], *restrict c = data->in[2];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = (a[i] * b[i] + c[i]) * (a[i] - c[i]) + (b[i] * b[i] - a[i]) * (c[i] * c[i] + 1);
}

static void piecewise_f64(const operands *data) {
    const double *restrict x = data->in[0], *restrict y = data->in[1];
    double lo = *(const double *)data->in[2];
    double *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = ((x[i] > lo) | (y[i] > x[i])) ? x[i] * x[i] - y[i] : 1.5 * y[i] + lo;
}

static void hash(const operands *data) {
    const int32_t *restrict x = data->in[0];
    int32_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        int32_t h = (int32_t)((uint32_t)(x[i] ^ (x[i] >> 15)) * 73244475);
        out[i] = (h ^ (h >> 13)) & 1023;
    }
}

static void add_i16(const operands *data) {
    const int16_t *restrict a = data->in[0], *restrict b = data->in[1];
    int16_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = (int16_t)(a[i] + b[i]);
}

static void selected_mean(const operands *data) {
    const float *restrict x = data->in[0], *restrict w = data->in[1];
    double total = 0, chosen = 0;
#pragma omp parallel for reduction(+ : total, chosen)
    for (int64_t start = 0; start < data->n; start += WIDTH) {
        float sum = 0;
        int count = 0;
#pragma omp simd reduction(+ : sum, count)
        for (int64_t i = start; i < start + WIDTH; i++) {
            int selected = (x[i] > 0) & (w[i] < 1);
            sum += selected ? x[i] : 0;
            count += selected;
        }
        total += sum;
        chosen += count;
    }
    *(float *)data->out[0] = (float)(total / chosen);
}

static void decimate(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = a[3 * i] - 0.5f * b[i];
}

/// Converts a block of rows at once, as one row is too short to fill the vectors.
static void cosine(const operands *data) {
    enum { LENGTH = 16, ROWS = WIDTH / LENGTH };
    const uint16_t *restrict a = data->in[0], *restrict b = data->in[1];
    uint16_t *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t block = 0; block < data->n / WIDTH; block++) {
        float x[WIDTH], y[WIDTH];
#pragma omp simd
        for (int j = 0; j < WIDTH; j++) {
            x[j] = from_f16(a[block * WIDTH + j]);
            y[j] = from_f16(b[block * WIDTH + j]);
        }
#pragma omp simd
        for (int i = 0; i < ROWS; i++) {
            float xy = 0, xx = 0, yy = 0;
            for (int j = 0; j < LENGTH; j++) {
                xy += x[i * LENGTH + j] * y[i * LENGTH + j];
                xx += x[i * LENGTH + j] * x[i * LENGTH + j];
                yy += y[i * LENGTH + j] * y[i * LENGTH + j];
            }
            out[block * ROWS + i] = to_f16(xy / sqrtf(xx * yy));
        }
    }
}

static void wave_f64(const operands *data) {
    const double *restrict a = data->in[0], *restrict b = data->in[1], *restrict t = data->in[2];
    double *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++)
        out[i] = a[i] * sin(3 * t[i] + b[i]) + cos(t[i]);
}

const named_peer LOOPS(expressions)[] = {
    NAMED(smoothstep), NAMED(mandelbrot4), NAMED(shared_terms),  NAMED(piecewise_f64),
    NAMED(hash),       NAMED(add_i16),     NAMED(selected_mean), NAMED(decimate),
    NAMED(cosine),     NAMED(wave_f64),    END_OF_PEERS,
};
