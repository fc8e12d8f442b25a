#include "loops.h"

static inline float diffuse(float centre, float up, float down, float left, float right) {
    return centre + 0.2f * (up + down + left + right - 4 * centre);
}

static void heat(const operands *data) {
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH - 2; i++) {
        const float *restrict u = (const float *)data->in[0] + (i + 1) * WIDTH + 1;
        float *restrict out = (float *)data->out[0] + i * (WIDTH - 2);
#pragma omp simd
        for (int64_t j = 0; j < WIDTH - 2; j++)
            out[j] = diffuse(u[j], u[j - WIDTH], u[j + WIDTH], u[j - 1], u[j + 1]);
    }
}

static void heat_periodic(const operands *data) {
    enum { LAST = WIDTH - 1 };
    const float *grid = data->in[0];
    int64_t rows = data->n / WIDTH;
#pragma omp parallel for
    for (int64_t i = 0; i < rows; i++) {
        const float *restrict u = grid + i * WIDTH;
        const float *restrict up = grid + (i > 0 ? i - 1 : rows - 1) * WIDTH;
        const float *restrict down = grid + (i + 1 < rows ? i + 1 : 0) * WIDTH;
        float *restrict out = (float *)data->out[0] + i * WIDTH;
        out[0] = diffuse(u[0], up[0], down[0], u[LAST], u[1]);
#pragma omp simd
        for (int64_t j = 1; j < LAST; j++)
            out[j] = diffuse(u[j], up[j], down[j], u[j - 1], u[j + 1]);
        out[LAST] = diffuse(u[LAST], up[LAST], down[LAST], u[LAST - 1], u[0]);
    }
}

enum { HEADS = 32, PAIRS = 64, HEAD_SIZE = 2 * PAIRS };

static void rope(const operands *data) {
#pragma omp parallel for
    for (int64_t head = 0; head < data->n / HEAD_SIZE; head++) {
        const float *restrict x = (const float *)data->in[0] + head * HEAD_SIZE;
        const float *restrict c = (const float *)data->in[1] + head / HEADS * PAIRS;
        const float *restrict s = (const float *)data->in[2] + head / HEADS * PAIRS;
        float *restrict out = (float *)data->out[0] + head * HEAD_SIZE;
#pragma omp simd
        for (int64_t j = 0; j < PAIRS; j++) {
            float a = x[j], b = x[PAIRS + j], cosine = c[j], sine = s[j];
            out[j] = a * cosine - b * sine;
            out[PAIRS + j] = a * sine + b * cosine;
        }
    }
}

static void rope_pairs(const operands *data) {
#pragma omp parallel for
    for (int64_t head = 0; head < data->n / HEAD_SIZE; head++) {
        const float *restrict x = (const float *)data->in[0] + head * HEAD_SIZE;
        const float *restrict c = (const float *)data->in[1] + head / HEADS * PAIRS;
        const float *restrict s = (const float *)data->in[2] + head / HEADS * PAIRS;
        float *restrict out = (float *)data->out[0] + head * HEAD_SIZE;
#pragma omp simd
        for (int64_t j = 0; j < PAIRS; j++) {
            float a = x[2 * j], b = x[2 * j + 1], cosine = c[j], sine = s[j];
            out[2 * j] = a * cosine - b * sine;
            out[2 * j + 1] = a * sine + b * cosine;
        }
    }
}

static void luma(const operands *data) {
    const uint8_t *restrict x = data->in[0];
    uint8_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n / 3; i++)
        out[i] = (uint8_t)((77 * x[3 * i] + 150 * x[3 * i + 1] + 29 * x[3 * i + 2] + 128) >> 8);
}

static void blur(const operands *data) {
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH - 2; i++) {
        const uint8_t *restrict x = (const uint8_t *)data->in[0] + (i + 1) * WIDTH;
        uint8_t *restrict out = (uint8_t *)data->out[0] + i * (WIDTH - 2);
        uint16_t down[WIDTH];
#pragma omp simd
        for (int64_t j = 0; j < WIDTH; j++)
            down[j] = (uint16_t)(x[j - WIDTH] + 2 * x[j] + x[j + WIDTH]);
#pragma omp simd
        for (int64_t j = 0; j < WIDTH - 2; j++)
            out[j] = (uint8_t)((uint16_t)(down[j] + 2 * down[j + 1] + down[j + 2] + 8) >> 4);
    }
}

static void add_saturate(const operands *data) {
    const uint8_t *restrict a = data->in[0], *restrict b = data->in[1];
    uint8_t *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        uint8_t sum = (uint8_t)(a[i] + b[i]);
        out[i] = sum < a[i] ? 255 : sum;
    }
}

static void quantize_blocks(const operands *data) {
    enum { BLOCK = 32 };
    const float *restrict x = data->in[0];
    int8_t *restrict levels = data->out[0];
    uint16_t *restrict steps = data->out[1];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / BLOCK; i++) {
        float top = 0;
#pragma omp simd reduction(max : top)
        for (int j = 0; j < BLOCK; j++)
            top = fmaxf(top, fabsf(x[i * BLOCK + j]));
        float scale = 127 / top;
#pragma omp simd simdlen(BLOCK)
        for (int j = 0; j < BLOCK; j++)
            levels[i * BLOCK + j] = (int8_t)rintf(x[i * BLOCK + j] * scale);
        steps[i] = to_f16(top / 127);
    }
}

static void nbody(const operands *data) {
    const float *restrict p = data->in[0];
    float *restrict out = data->out[0];
    int64_t bodies = (int64_t)sqrt((double)data->n);
#pragma omp parallel for
    for (int64_t i = 0; i < bodies; i++) {
        float x = p[3 * i], y = p[3 * i + 1], z = p[3 * i + 2], ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
        for (int64_t j = 0; j < bodies; j++) {
            float dx = p[3 * j] - x, dy = p[3 * j + 1] - y, dz = p[3 * j + 2] - z;
            float w = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f), cube = w * w * w;
            ax += dx * cube;
            ay += dy * cube;
            az += dz * cube;
        }
        out[3 * i] = ax;
        out[3 * i + 1] = ay;
        out[3 * i + 2] = az;
    }
}

static void embedding(const operands *data) {
    const float *restrict table = data->in[0];
    const int32_t *restrict ids = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        const float *row = table + (int64_t)ids[i] * WIDTH;
#pragma omp simd
        for (int j = 0; j < WIDTH; j++)
            out[i * WIDTH + j] = row[j] * 8;
    }
}

static void cross_entropy(const operands *data) {
    const int64_t *restrict k = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for
    for (int64_t i = 0; i < data->n / WIDTH; i++) {
        const float *restrict x = (const float *)data->in[0] + i * WIDTH;
        float top = row_max(x), sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int j = 0; j < WIDTH; j++)
            sum += expf(x[j] - top);
        out[i] = top + logf(sum) - x[k[i]];
    }
}

static void running_sum(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
    double sum = 0;
    for (int64_t i = 0; i < data->n; i++) {
        sum += a[i] * b[i];
        out[i] = (float)sum;
    }
}

static void histogram(const operands *data) {
    enum { BINS = 257 };
    const float *restrict x = data->in[0];
    int64_t counts[BINS] = {0};
#pragma omp parallel for reduction(+ : counts)
    for (int64_t i = 0; i < data->n; i++) {
        int bin = (int)(x[i] * 64 + 128);
        if (bin >= 0 && bin < BINS)
            counts[bin]++;
    }
    memcpy(data->out[0], counts, sizeof counts);
}

static void group_sum(const operands *data) {
    enum { GROUPS = 1000 };
    const double *restrict x = data->in[0];
    const int32_t *restrict g = data->in[1];
    double sums[GROUPS] = {0};
#pragma omp parallel for reduction(+ : sums)
    for (int64_t i = 0; i < data->n; i++)
        if (g[i] >= 0 && g[i] < GROUPS)
            sums[g[i]] += x[i] * x[i];
    memcpy(data->out[0], sums, sizeof sums);
}

/// `value` if x is a number, or else 0. It works on bits, since -ffast-math makes isnan() false.
static inline double unless_nan(double x, double value) {
    int64_t tested, kept;
    memcpy(&tested, &x, sizeof tested);
    memcpy(&kept, &value, sizeof kept);
    kept &= -(int64_t)((tested & INT64_MAX) <= INT64_C(0x7ff0000000000000));
    memcpy(&value, &kept, sizeof value);
    return value;
}

static void zscore(const operands *data) {
    enum { COLUMNS = 16 };
    const double *restrict x = data->in[0];
    double *restrict out = data->out[0];
    double counts[COLUMNS] = {0}, means[COLUMNS] = {0}, scales[COLUMNS] = {0};
#pragma omp parallel for reduction(+ : counts, means)
    for (int64_t i = 0; i < data->n; i += COLUMNS)
#pragma omp simd
        for (int j = 0; j < COLUMNS; j++) {
            counts[j] += unless_nan(x[i + j], 1);
            means[j] += unless_nan(x[i + j], x[i + j]);
        }
    for (int j = 0; j < COLUMNS; j++)
        means[j] /= counts[j];
#pragma omp parallel for reduction(+ : scales)
    for (int64_t i = 0; i < data->n; i += COLUMNS)
#pragma omp simd
        for (int j = 0; j < COLUMNS; j++) {
            double deviation = x[i + j] - means[j];
            scales[j] += unless_nan(x[i + j], deviation * deviation);
        }
    for (int j = 0; j < COLUMNS; j++)
        scales[j] = sqrt(counts[j] / scales[j]);
#pragma omp parallel for
    for (int64_t i = 0; i < data->n; i += COLUMNS)
#pragma omp simd
        for (int j = 0; j < COLUMNS; j++)
            out[i + j] = (x[i + j] - means[j]) * scales[j];
}

static void complex_mix(const operands *data) {
    const float *restrict a = data->in[0], *restrict b = data->in[1];
    float *restrict out = data->out[0];
#pragma omp parallel for simd
    for (int64_t i = 0; i < data->n; i++) {
        float real = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
        float imaginary = a[2 * i + 1] * b[2 * i] - a[2 * i] * b[2 * i + 1];
        out[2 * i] = real;
        out[2 * i + 1] = imaginary;
    }
}

const named_peer LOOPS(jobs)[] = {
    NAMED(heat),      NAMED(heat_periodic), NAMED(rope),          NAMED(rope_pairs),
    NAMED(luma),      NAMED(blur),          NAMED(add_saturate),  NAMED(quantize_blocks),
    NAMED(nbody),     NAMED(embedding),     NAMED(cross_entropy), NAMED(running_sum),
    NAMED(histogram), NAMED(group_sum),     NAMED(zscore),        NAMED(complex_mix),
    END_OF_PEERS,
};
