#include "rows.h"

#include <unsupported/Eigen/SpecialFunctions>

using Eigen::bfloat16;

static void fma_f32(const operands *data) {
    each_row(data, [=](Index i) {
        out<float>(data, 0, i) =
            in<float>(data, 0, i) * in<float>(data, 1, i) + in<float>(data, 2, i);
    });
}

static void fma_bf16(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<bfloat16>(data, 0, i), b = in<bfloat16>(data, 1, i),
             c = in<bfloat16>(data, 2, i);
        out<bfloat16>(data, 0, i) =
            (a.cast<float>() * b.cast<float>() + c.cast<float>()).cast<bfloat16>();
    });
}

static void axpby_f64(const operands *data) {
    each_row(data, [=](Index i) {
        out<double>(data, 0, i) = 2 * in<double>(data, 0, i) + 3 * in<double>(data, 1, i);
    });
}

static void select_f32(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<float>(data, 0, i), b = in<float>(data, 1, i), c = in<float>(data, 2, i);
        out<float>(data, 0, i) = (a > b).select(a * b + c, 0.5f * c);
    });
}

static void poly8(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<float>(data, 0, i);
        auto high = (((0.1f * a + 0.2f) * a + 0.3f) * a + 0.4f) * a + 0.5f;
        out<float>(data, 0, i) = (((high * a + 0.6f) * a + 0.7f) * a + 0.8f) * a + 0.9f;
    });
}

static void bias_clamp(const operands *data) {
    each_row(data, [=](Index i) {
        auto x = in<float>(data, 0, i), b = in<float>(data, 2, 0);
        out<float>(data, 0, i) = (x * in<float, 1>(data, 1, i)(0) + b).max(0.f).min(6.f);
    });
}

static void rgb_normalize(const operands *data) {
    Row<float, 3> m = in<float, 3>(data, 1, 0), s = in<float, 3>(data, 2, 0);
    each(data, data->n / 3, [=](Index i) {
        out<float, 3>(data, 0, i) = (in<uint8_t, 3>(data, 0, i).cast<float>() - m) * s;
    });
}

static void transposed(const operands *data) {
    constexpr Index tile = 16;
    Index rows = data->n / WIDTH, height = std::min(rows, tile);
    each(data, rows / height, [=](Index band) {
        auto a = Eigen::ArrayXXf::Map(static_cast<const float *>(data->in[0]), WIDTH, rows);
        auto b = Eigen::ArrayXXf::Map(static_cast<const float *>(data->in[1]), rows, WIDTH);
        auto sum = Eigen::ArrayXXf::Map(static_cast<float *>(data->out[0]), WIDTH, rows);
        for (Index i = band * height, j = 0; j < WIDTH; j += tile)
            sum.block(j, i, tile, height) =
                a.block(j, i, tile, height) + b.block(i, j, height, tile).transpose();
    });
}

static void causal_mask(const operands *data) {
    each_row(data, [=](Index i) {
        Index seen = std::min<Index>(i + 1, WIDTH);
        out<float>(data, 0, i).head(seen) = in<float>(data, 0, i).head(seen) * 0.125f;
        out<float>(data, 0, i).tail(WIDTH - seen) = -std::numeric_limits<float>::infinity();
    });
}

static void gelu(const operands *data) {
    each_row(data, [=](Index i) {
        auto x = in<float>(data, 0, i);
        out<float>(data, 0, i) = 0.5f * x * (1 + tanh(0.7978845608f * (x + 0.044715f * x.cube())));
    });
}

static void swiglu_bf16(const operands *data) {
    each_row(data, [=](Index i) {
        Row<float> a = in<bfloat16>(data, 0, i).cast<float>();
        Row<float> b = in<bfloat16>(data, 1, i).cast<float>();
        b *= a * a.logistic();
        out<bfloat16>(data, 0, i) = b.cast<bfloat16>();
    });
}

static void black_scholes(const operands *data) {
    each_row(data, [=](Index i) {
        auto s = in<float>(data, 0, i), k = in<float>(data, 1, i), t = in<float>(data, 2, i);
        Row<float> v = 0.3f * sqrt(t), d = (log(s / k) + 0.065f * t) / v;
        out<float>(data, 0, i) = 0.5f * s * (1 + erf(0.70710678f * d)) -
                                 0.5f * k * exp(-0.02f * t) * (1 + erf(0.70710678f * (d - v)));
    });
}

static void adam(const operands *data) {
    each_row(data, [=](Index i) {
        auto p = in<float>(data, 0, i), g = in<float>(data, 1, i);
        auto m1 = out<float>(data, 1, i), v1 = out<float>(data, 2, i);
        m1 = 0.9f * in<float>(data, 2, i) + 0.1f * g;
        v1 = 0.999f * in<float>(data, 3, i) + 0.001f * g.square();
        out<float>(data, 0, i) = p - 0.001f * m1 / (sqrt(v1) + 1e-8f);
    });
}

static void sq_distance(const operands *data) {
    auto of_row = [=](Index i) {
        return (in<float>(data, 0, i) - in<float>(data, 1, i)).square().sum();
    };
    out<float, 1>(data, 0, 0) = sum_of<Row<double, 1>>(data, data->n / WIDTH, of_row).cast<float>();
}

static void column_sum(const operands *data) {
    out<float>(data, 0, 0) = sum_of<Row<float>>(
        data, data->n / WIDTH, [=](Index i) { return in<float>(data, 0, i).square(); });
}

static void row_argmax(const operands *data) {
    each_row(data,
             [=](Index i) { in<float>(data, 0, i).maxCoeff(out<int64_t, 1>(data, 0, i).data()); });
}

static void outer_min(const operands *data) {
    each_row(data, [=](Index i) {
        out<float, 1>(data, 0, i) =
            abs(in<float, 1>(data, 0, i)(0) - in<float>(data, 1, 0)).minCoeff();
    });
}

static void softmax(const operands *data) {
    each_row(data, [=](Index i) {
        auto x = in<float>(data, 0, i);
        Row<float> e = exp(x - x.maxCoeff());
        out<float>(data, 0, i) = e * (1 / e.sum());
    });
}

static void layernorm(const operands *data) {
    each_row(data, [=](Index i) {
        auto x = in<float>(data, 0, i), w = in<float>(data, 1, 0), b = in<float>(data, 2, 0);
        auto d = x - x.mean();
        out<float>(data, 0, i) = d * (1 / std::sqrt(d.square().mean() + 1e-5f)) * w + b;
    });
}

const named_peer eigen_kernels[] = {
    {"fma", fma_f32},   NAMED(fma_bf16),    NAMED(axpby_f64),     {"select", select_f32},
    NAMED(poly8),       NAMED(bias_clamp),  NAMED(rgb_normalize), NAMED(transposed),
    NAMED(causal_mask), NAMED(gelu),        NAMED(swiglu_bf16),   NAMED(black_scholes),
    NAMED(adam),        NAMED(sq_distance), NAMED(column_sum),    NAMED(row_argmax),
    NAMED(outer_min),   NAMED(softmax),     NAMED(layernorm),     END_OF_PEERS,
};
