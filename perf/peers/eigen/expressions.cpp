// Eigen has no exclusive or, and so no hash.
#include "rows.h"

static void smoothstep(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<float>(data, 0, i), b = in<float>(data, 1, i), c = in<float>(data, 2, i);
        Row<float> t = ((a - b) * 0.25f).max(0.f).min(1.f);
        out<float>(data, 0, i) = t * t * (3 - 2 * t) * c + b;
    });
}

static void mandelbrot4(const operands *data) {
    constexpr int length = 64; // so that x and y can stay in registers
    each(data, data->n / length, [=](Index i) {
        auto a = in<float, length>(data, 0, i), b = in<float, length>(data, 1, i);
        Row<float, length> x = a, y = b;
        for (int step = 0; step < 4; step++) {
            Row<float, length> t = x * x - y * y + a;
            y = 2 * x * y + b;
            x = t;
        }
        out<float, length>(data, 0, i) = x * x + y * y;
    });
}

static void shared_terms(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<float>(data, 0, i), b = in<float>(data, 1, i), c = in<float>(data, 2, i);
        out<float>(data, 0, i) = (a * b + c) * (a - c) + (b * b - a) * (c * c + 1);
    });
}

static void piecewise_f64(const operands *data) {
    double lo = in<double, 1>(data, 2, 0)(0);
    each_row(data, [=](Index i) {
        auto x = in<double>(data, 0, i), y = in<double>(data, 1, i);
        out<double>(data, 0, i) = (x > lo || y > x).select(x * x - y, 1.5 * y + lo);
    });
}

static void add_i16(const operands *data) {
    each_row(data, [=](Index i) {
        out<int16_t>(data, 0, i) = in<int16_t>(data, 0, i) + in<int16_t>(data, 1, i);
    });
}

static void selected_mean(const operands *data) {
    auto totals = sum_of<Row<double, 2>>(data, data->n / WIDTH, [=](Index i) {
        auto x = in<float>(data, 0, i);
        auto selected = x > 0 && in<float>(data, 1, i) < 1;
        return Row<double, 2>(selected.select(x, 0).sum(), selected.cast<int>().sum());
    });
    out<float, 1>(data, 0, 0) = static_cast<float>(totals(0) / totals(1));
}

static void decimate(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = Row<float>::Map(in<float>(data, 0, 3 * i).data(), Eigen::InnerStride<3>());
        out<float>(data, 0, i) = a - 0.5f * in<float>(data, 1, i);
    });
}

static void cosine(const operands *data) {
    using Eigen::half;
    each(data, data->n / 16, [=](Index i) {
        Row<float, 16> a = in<half, 16>(data, 0, i).cast<float>();
        Row<float, 16> b = in<half, 16>(data, 1, i).cast<float>();
        out<half, 1>(data, 0, i) = half((a * b).sum() / std::sqrt((a * a).sum() * (b * b).sum()));
    });
}

static void wave_f64(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<double>(data, 0, i), b = in<double>(data, 1, i), t = in<double>(data, 2, i);
        out<double>(data, 0, i) = a * sin(3 * t + b) + cos(t);
    });
}

const named_peer eigen_expressions[] = {
    NAMED(smoothstep), NAMED(mandelbrot4),   NAMED(shared_terms), NAMED(piecewise_f64),
    NAMED(add_i16),    NAMED(selected_mean), NAMED(decimate),     NAMED(cosine),
    NAMED(wave_f64),   END_OF_PEERS,
};
