// Written by fit.py, lowest degree first. Do not edit.
#ifndef ZM_SIMD_MATH_COEFFICIENTS_H
#define ZM_SIMD_MATH_COEFFICIENTS_H

// clang-format off

#if LANE_BITS == 32

// exp(r) = 1 + r + r^2 P(r) on [-0.347, 0.347]
static const float exp_terms[] = {
    0x1.fffffcp-2f, 0x1.555492p-3f, 0x1.5558acp-5f, 0x1.123976p-7f,
    0x1.6a50bep-10f,
};

// exp(r) = 1 + r P(r) on [-0.347, 0.347]
static const float exp_fast_terms[] = {
    0x1.fffff6p-1f, 0x1.fffdc6p-2f, 0x1.555a7ap-3f, 0x1.573a24p-5f,
    0x1.0fa334p-7f,
};

// 2^r = 1 + r P(r) on [-0.5, 0.5]
static const float exp2_terms[] = {
    0x1.62e43p-1f, 0x1.ebfbdcp-3f, 0x1.c6af7cp-5f, 0x1.3b2dep-7f,
    0x1.5f082ep-10f, 0x1.416b5p-13f,
};

// expm1(r) = r + r^2 P(r) on [-0.347, 0.347]
static const float expm1_terms[] = {
    0x1.fffffep-2f, 0x1.5554b4p-3f, 0x1.5556f4p-5f, 0x1.12253ap-7f,
    0x1.6b99e2p-10f,
};

// sinh(r) = r + r^3 P(r^2) on [0, 0.347]
static const float sinh_terms[] = {
    0x1.555556p-3f, 0x1.110fbep-7f, 0x1.a2e34cp-13f,
};

// cosh(r) = 1 + r^2 P(r^2) on [0, 0.347]
static const float cosh_terms[] = {
    0x1p-1f, 0x1.5554e6p-5f, 0x1.6d4f3cp-10f,
};

// tanh(r) = r + r^3 P(r^2) on [0, 0.173]
static const float tanh_terms[] = {
    -0x1.554feep-2f, 0x1.0c816ep-3f,
};

// log(1 + f) = f + f^2 P(f) on [-0.25, 0.5]
static const float log_terms[] = {
    -0x1p-1f, 0x1.5555a4p-2f, -0x1.00004ap-2f, 0x1.99699ep-3f,
    -0x1.54ed96p-3f, 0x1.28807ap-3f, -0x1.0d98f2p-3f, 0x1.acf4bap-4f,
    -0x1.71e354p-5f,
};

// 2 atanh(u / 2) = u + u^3 P(u^2) on [0, 0.4]
static const float atanh_terms[] = {
    0x1.555554p-4f, 0x1.999c0cp-7f, 0x1.23e042p-9f, 0x1.ee9fe6p-12f,
};

// 2 atanh(u / 2) = u + u^3 / 12 + u^5 P(u^2) on [0, 0.4]
static const float pow_atanh_terms[] = {
    0x1.999996p-7f, 0x1.2495p-9f, 0x1.c5bfd8p-12f, 0x1.97e96p-14f,
};

// cbrt(m) = P(m), roughly on [0.75, 1.5]
static const float cbrt_terms[] = {
    0x1.211e16p-1f, 0x1.108f9ep-1f, -0x1.8f11ap-4f,
};

// cbrt(1 + f) = 1 + f P(f) on [-0.25, 0.5]
static const float cbrt_fast_terms[] = {
    0x1.55556cp-2f, -0x1.c71924p-4f, 0x1.f9633p-5f, -0x1.52022ap-5f,
    0x1.ff0fc6p-6f, -0x1.827c3cp-6f, 0x1.6658a8p-7f,
};

// sin(r) = r + r^3 P(r^2) on [0, 0.801]
static const float sin_terms[] = {
    -0x1.555544p-3f, 0x1.1106aap-7f, -0x1.990d74p-13f,
};

// cos(r) = 1 + r^2 P(r^2) on [0, 0.801]
static const float cos_terms[] = {
    -0x1p-1f, 0x1.555548p-5f, -0x1.6c0af4p-10f, 0x1.999116p-16f,
};

// cos(r) = 1 - r^2 / 2 + r^4 P(r^2) on [0, 0.801]
static const float cos_tail_terms[] = {
    0x1.555548p-5f, -0x1.6c0af4p-10f, 0x1.999116p-16f,
};

// asin(t) = t + t^3 P(t^2) on [0, 0.5]
static const float asin_terms[] = {
    0x1.55554cp-3f, 0x1.3338aap-4f, 0x1.6ca7dcp-5f, 0x1.04cd0cp-5f,
    0x1.d589f4p-7f, 0x1.349e46p-5f,
};

// atan(t) = t + t^3 P(t^2) on [0, 0.5]
static const float atan_terms[] = {
    -0x1.555552p-2f, 0x1.999746p-3f, -0x1.24506cp-3f, 0x1.c0772cp-4f,
    -0x1.48214ap-4f, 0x1.401132p-5f,
};

// erfc(x) = (1 - (x + x P(x)) / 8)^8 on [0, 4]
static const float erf_terms[] = {
    0x1.06eba8p-3f, 0x1.1d34b6p-1f, 0x1.11d4a4p-6f, -0x1.afda56p-5f,
    -0x1.866afap-10f, 0x1.0cc628p-8f, -0x1.7488dcp-11f, 0x1.41c614p-15f,
};

// exp(x^2) erfc(x) (1 + 2x) = 1 + s P(u), s = x / (x + 3) = u + 1/2 on [-0.5, 0.272]
static const float erfc_terms[] = {
    0x1.03148cp-1f, -0x1.8df4cep+0f, 0x1.5d406ep+1f, -0x1.b0fd94p+1f,
    0x1.797ac6p+1f, -0x1.86b47ap+0f, 0x1.7531e6p-9f, 0x1.459caep-1f,
    -0x1.ea9442p-3f, -0x1.e46286p-3f,
};

#endif

#if LANE_BITS == 64

// exp(r) = 1 + r + r^2 P(r) on [-0.347, 0.347]
static const double exp_terms[] = {
    0x1.000000000000ap-1, 0x1.555555555550cp-3, 0x1.55555555507a8p-5, 0x1.111111112482p-7,
    0x1.6c16c18437p-10, 0x1.a01a013796p-13, 0x1.a0199a114p-16, 0x1.71df0dfcp-19,
    0x1.28ad5c8p-22, 0x1.ad9d7ep-26,
};

// 2^r = 1 + r P(r) on [-0.5, 0.5]
static const double exp2_terms[] = {
    0x1.62e42fefa39efp-1, 0x1.ebfbdff82c59cp-3, 0x1.c6b08d704a0d4p-5, 0x1.3b2ab6fba11f2p-7,
    0x1.5d87fe78b3bep-10, 0x1.4309130c01ep-13, 0x1.ffcbfbf8a4p-17, 0x1.62bfcddc8p-20,
    0x1.b5260dfcp-24, 0x1.e611a38p-28, 0x1.e80e4ap-32,
};

// expm1(r) = r + r^2 P(r) on [-0.347, 0.347]
static const double expm1_terms[] = {
    0x1p-1, 0x1.5555555555559p-3, 0x1.5555555555559p-5, 0x1.111111110f70cp-7,
    0x1.6c16c16c168ap-10, 0x1.a01a01af9b7p-13, 0x1.a01a019e1p-16, 0x1.71ddf93b2p-19,
    0x1.27e4f968p-22, 0x1.af5d028p-26, 0x1.1f37b6p-29,
};

// sinh(r) = r + r^3 P(r^2) on [0, 0.347]
static const double sinh_terms[] = {
    0x1.5555555555559p-3, 0x1.111111110f624p-7, 0x1.a01a01b0251p-13, 0x1.71ddf79ep-19,
    0x1.af601c8p-26,
};

// cosh(r) = 1 + r^2 P(r^2) on [0, 0.347]
static const double cosh_terms[] = {
    0x1.000000000000bp-1, 0x1.555555555025ap-5, 0x1.6c16c18541p-10, 0x1.a01997874p-16,
    0x1.28af7fp-22,
};

// 2 atanh(u / 2) = u + u^3 P(u^2) on [0, 0.4]
static const double atanh_terms[] = {
    0x1.555555555554fp-4, 0x1.999999999c174p-7, 0x1.24924921e4d9p-9, 0x1.c71c748f1bap-12,
    0x1.745c4b08dcp-14, 0x1.3b35ba60ep-16, 0x1.0dcc09b8p-18, 0x1.1b7e588p-20,
};

// 2 atanh(u / 2) = u + u^3 / 12 + u^5 P(u^2) on [0, 0.4]
static const double pow_atanh_terms[] = {
    0x1.999999999999ap-7, 0x1.2492492492359p-9, 0x1.c71c71c747cbdp-12, 0x1.745d172d666a9p-14,
    0x1.3b13b938f3dap-16, 0x1.110f74e499p-18, 0x1.e2497c4adp-21, 0x1.a74531f68p-23,
    0x1.da544c98p-25,
};

// cbrt(m) = P(m), roughly on [0.75, 1.5]
static const double cbrt_terms[] = {
    0x1.0129fcp-1, 0x1.6c276ap-1, -0x1.0d8c8ep-2, 0x1.97a0fcp-5,
};

// sin(r) = r + r^3 P(r^2) on [0, 0.801]
static const double sin_terms[] = {
    -0x1.5555555555545p-3, 0x1.111111110f25fp-7, -0x1.a01a019b4b72p-13, 0x1.71de34ca2ep-19,
    -0x1.ae5ddd638p-26, 0x1.5d6b218p-33,
};

// cos(r) = 1 - r^2 / 2 + r^4 P(r^2) on [0, 0.801]
static const double cos_tail_terms[] = {
    0x1.5555555555548p-5, -0x1.6c16c16c1498ep-10, 0x1.a01a019beb5ap-16, -0x1.27e4f77ad6cp-22,
    0x1.1ee98ae52p-29, -0x1.8f7c8c2p-37,
};

// asin(t) = t + t^3 P(t^2) on [0, 0.5]
static const double asin_terms[] = {
    0x1.5555555555578p-3, 0x1.333333332df2fp-4, 0x1.6db6db7229706p-5, 0x1.f1c71a8c92dacp-6,
    0x1.6e8bdfc61b83p-6, 0x1.1c49e09d5e78p-6, 0x1.ca20feb196ap-7, 0x1.7579fb34058p-7,
    0x1.617c0b6502p-7, 0x1.e2482a20cp-9, 0x1.64b5a32d9p-6, -0x1.5984a2f38p-6,
    0x1.0bbf0eadp-5,
};

// atan(t) = t + t^3 P(t^2) on [0, 0.5]
static const double atan_terms[] = {
    -0x1.5555555555552p-2, 0x1.99999999990e8p-3, -0x1.249249245408fp-3, 0x1.c71c71ab39e32p-4,
    -0x1.745d13985cb8p-4, 0x1.3b13615de2604p-4, -0x1.110c799992cap-4, 0x1.e1836616224p-5,
    -0x1.ac75dfc3098p-5, 0x1.78085c60cep-5, -0x1.303b34e562p-5, 0x1.83fe58b41p-6,
    -0x1.12a82bap-7,
};

// erf(x) = x + x P(x^2) on [0, 0.85]
static const double erf_terms[] = {
    0x1.06eba8214db69p-3, -0x1.812746b037a3p-2, 0x1.ce2f21a0469e2p-4, -0x1.b82ce313d0d62p-6,
    0x1.565bcd46225dcp-8, -0x1.c02dbf0a6caap-11, 0x1.f9a483a6557p-14, -0x1.f4ede684178p-17,
    0x1.bb4a150558p-20, -0x1.6a65dc8d8p-23, 0x1.2cfc1f6cp-26, -0x1.d7fa774p-30,
};

// exp(x^2) erfc(x) (1 + 2x) = 1 + s P(u), s = x / (x + 3) = u + 1/2 on [-0.5, 0.402]
static const double erfc_terms[] = {
    0x1.03148b5f9261dp-1, -0x1.8df4cdbd61a96p+0, 0x1.5d40a2324c597p+1, -0x1.b0fdddbee44edp+1,
    0x1.79703b4383474p+1, -0x1.86984b2e3c9ecp+0, 0x1.23872112cbfp-7, 0x1.426c1532b5dd4p-1,
    -0x1.2b7898417baap-2, -0x1.b58adc802fbp-3, 0x1.b202d7fda26p-3, 0x1.6ac4d182a74p-4,
    -0x1.17b44ff552p-3, -0x1.cc011ef9a6p-5, 0x1.6949aa1304p-4, 0x1.a0865432p-5,
    -0x1.bb1993118p-5, -0x1.a287985f8p-5, 0x1.99d742b6p-6, 0x1.75c06324p-5,
    -0x1.cf3f76p-15, -0x1.b07d7f4p-6, -0x1.3d78abp-7, 0x1.62e744p-9,
};

#endif

// clang-format on

#endif
