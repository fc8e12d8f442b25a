// Eigen's arrays have no running sums and no groups, and -ffast-math blinds their test for NaN.
#include "rows.h"

constexpr int inner = WIDTH - 2, heads = 32, pairs = 64;

static void heat(const operands *data) {
    each(data, data->n / WIDTH - 2, [=](Index i) {
        auto u = [=](Index down, Index right) {
            return Row<float, inner>::Map(in<float>(data, 0, i + down).data() + right);
        };
        out<float, inner>(data, 0, i) =
            u(1, 1) + 0.2f * (u(0, 1) + u(2, 1) + u(1, 0) + u(1, 2) - 4 * u(1, 1));
    });
}

static void heat_periodic(const operands *data) {
    Index rows = data->n / WIDTH;
    each_row(data, [=](Index i) {
        auto u = in<float>(data, 0, i);
        auto up = in<float>(data, 0, (i + rows - 1) % rows),
             down = in<float>(data, 0, (i + 1) % rows);
        Row<float> beside;
        beside << u(WIDTH - 1) + u(1), u.head<inner>() + u.tail<inner>(), u(WIDTH - 2) + u(0);
        out<float>(data, 0, i) = u + 0.2f * (up + down + beside - 4 * u);
    });
}

static void rope(const operands *data) {
    each(data, data->n / (2 * pairs), [=](Index i) {
        auto a = in<float, pairs>(data, 0, 2 * i), b = in<float, pairs>(data, 0, 2 * i + 1);
        auto c = in<float, pairs>(data, 1, i / heads), s = in<float, pairs>(data, 2, i / heads);
        out<float, pairs>(data, 0, 2 * i) = a * c - b * s;
        out<float, pairs>(data, 0, 2 * i + 1) = a * s + b * c;
    });
}

static void rope_pairs(const operands *data) {
    using Pairs = Eigen::Array<float, 2, pairs>;
    each(data, data->n / (2 * pairs), [=](Index i) {
        auto x = Pairs::Map(in<float, 2 * pairs>(data, 0, i).data());
        auto turned = Pairs::Map(out<float, 2 * pairs>(data, 0, i).data());
        auto c = in<float, pairs>(data, 1, i / heads), s = in<float, pairs>(data, 2, i / heads);
        Row<float, pairs> a = x.row(0), b = x.row(1);
        turned.row(0) = a * c - b * s;
        turned.row(1) = a * s + b * c;
    });
}

static void luma(const operands *data) {
    share(data, data->n / 3, [=](Index begin, Index end) {
        using Bytes = Row<uint8_t, Eigen::Dynamic>;
        auto channel = [=](int c) {
            const uint8_t *first = in<uint8_t, 3>(data, 0, begin).data() + c;
            return Bytes::Map(first, end - begin, Eigen::InnerStride<3>()).cast<int>();
        };
        auto sum = 77 * channel(0) + 150 * channel(1) + 29 * channel(2) + 128;
        Bytes::Map(out<uint8_t, 1>(data, 0, begin).data(), end - begin) =
            sum.shiftRight<8>().cast<uint8_t>();
    });
}

static void blur(const operands *data) {
    each(data, data->n / WIDTH - 2, [=](Index i) {
        auto p = [=](Index down) { return in<uint8_t>(data, 0, i + down).cast<int16_t>(); };
        Row<int16_t> v = p(0) + 2 * p(1) + p(2);
        auto sum = v.head<inner>() + 2 * v.segment<inner>(1) + v.tail<inner>() + 8;
        out<uint8_t, inner>(data, 0, i) = sum.shiftRight<4>().cast<uint8_t>();
    });
}

static void add_saturate(const operands *data) {
    each_row(data, [=](Index i) {
        auto a = in<uint8_t>(data, 0, i), b = in<uint8_t>(data, 1, i);
        out<uint8_t>(data, 0, i) = a + b.min(255 - a);
    });
}

static void quantize_blocks(const operands *data) {
    each(data, data->n / 32, [=](Index i) {
        auto x = in<float, 32>(data, 0, i);
        float top = abs(x).maxCoeff();
        Row<float, 32> levels = rint(x * (127 / top));
        out<int8_t, 32>(data, 0, i) = levels.cast<int8_t>();
        out<Eigen::half, 1>(data, 1, i) = Eigen::half(top / 127);
    });
}

static void nbody(const operands *data) {
    auto bodies = static_cast<Index>(std::sqrt(data->n));
    share(data, bodies, [=](Index begin, Index end) {
        // Each coordinate in a column of its own, where it vectorises.
        Eigen::ArrayX3f p =
            Eigen::Array3Xf::Map(in<float, 3>(data, 0, 0).data(), 3, bodies).transpose();
        Eigen::ArrayXf cubes(bodies);
        for (Index i = begin; i < end; i++) {
            auto d = [&](int axis) { return p.col(axis) - p(i, axis); };
            cubes = rsqrt(d(0).square() + d(1).square() + d(2).square() + 0.01f).cube();
            for (int axis = 0; axis < 3; axis++)
                out<float, 3>(data, 0, i)(axis) = (d(axis) * cubes).sum();
        }
    });
}

static void embedding(const operands *data) {
    each_row(data, [=](Index i) {
        out<float>(data, 0, i) = in<float>(data, 0, in<int32_t, 1>(data, 1, i)(0)) * 8;
    });
}

static void cross_entropy(const operands *data) {
    each_row(data, [=](Index i) {
        auto x = in<float>(data, 0, i);
        float top = x.maxCoeff(), chosen = x(in<int64_t, 1>(data, 1, i)(0));
        out<float, 1>(data, 0, i) = top + std::log(exp(x - top).sum()) - chosen;
    });
}

static void complex_mix(const operands *data) {
    using Complex = std::complex<float>;
    each_row(data, [=](Index i) {
        out<Complex>(data, 0, i) = in<Complex>(data, 0, i) * in<Complex>(data, 1, i).conjugate();
    });
}

const named_peer eigen_jobs[] = {
    NAMED(heat),  NAMED(heat_periodic), NAMED(rope),          NAMED(rope_pairs),
    NAMED(luma),  NAMED(blur),          NAMED(add_saturate),  NAMED(quantize_blocks),
    NAMED(nbody), NAMED(embedding),     NAMED(cross_entropy), NAMED(complex_mix),
    END_OF_PEERS,
};
