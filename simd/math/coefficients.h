// Written by fit.py, lowest degree first. Do not edit.
#ifndef ZM_SIMD_MATH_COEFFICIENTS_H
#define ZM_SIMD_MATH_COEFFICIENTS_H

// clang-format off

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

// sin(r) = r + r^3 P(r^2) on [0, 0.801]
static const float sin_terms[] = {
    -0x1.555544p-3f, 0x1.1106aap-7f, -0x1.990d74p-13f,
};

// cos(r) = 1 + r^2 P(r^2) on [0, 0.801]
static const float cos_terms[] = {
    -0x1p-1f, 0x1.555548p-5f, -0x1.6c0af4p-10f, 0x1.999116p-16f,
};

// erfc(x) = (1 - (x + x P(x)) / 8)^8 on [0, 4]
static const float erf_terms[] = {
    0x1.06eba8p-3f, 0x1.1d34b6p-1f, 0x1.11d4a4p-6f, -0x1.afda56p-5f,
    -0x1.866afap-10f, 0x1.0cc628p-8f, -0x1.7488dcp-11f, 0x1.41c614p-15f,
};

// log2((1 + s) / (1 - s)) = s P(s^2) on [0, 0.2]
static const double pow_log2_terms[] = {
    0x1.71547652ep+1, 0x1.ec709aep-1, 0x1.2778ea6p-1, 0x1.a4fad2p-2,
    0x1.6616ep-2,
};

// 2^r = 1 + r P(r) on [-0.5, 0.5]
static const double pow_exp2_terms[] = {
    0x1.62e430af2p-1, 0x1.ebfbdc3cp-3, 0x1.c6aee8ap-5, 0x1.3b2d4ep-7,
    0x1.5f3e4p-10, 0x1.41fap-13,
};

// clang-format on

#endif
