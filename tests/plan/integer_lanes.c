// Small lanes against 32-bit ones, and ops by a scalar against the same ops lane by lane.
#include <stdio.h>
#include <string.h>

#include "support/support.h"

#include "../tensor/helpers.h"
#include "explained.h"

enum { LENGTH = 1100, N_INPUTS = 4 };

/// Half are near a power of two or its negative, where ranges end and reciprocals are least exact.
static uint64_t some_awkward_bits(int bits) {
    if (some_bits() >> 63)
        return some_bits() >> some_integer(0, 64 - bits);
    const uint64_t near =
        ((uint64_t)1 << some_integer(0, bits - 1)) + (uint64_t)some_integer(-2, 1);
    return some_bits() >> 63 ? near : -near;
}

static zm_tensor awkward_tensor(zm_dtype dtype, int rank) {
    zm_tensor tensor;
    assert_ok(zm_tensor_create(&tensor, dtype, rank, (int64_t[]){LENGTH}));
    const size_t size = zm_dtype_size(dtype);
    for (size_t i = 0; i < (size_t)zm_tensor_count(&tensor); i++)
        memcpy((char *)tensor.data + i * size, &(uint64_t){some_awkward_bits(8 * (int)size)}, size);
    return tensor;
}

static void release_all(zm_tensor *tensors, int count) {
    for (int k = 0; k < count; k++)
        zm_tensor_release(&tensors[k]);
}

/// Runs both texts, which must give the same first output. Tells whether the plan of the first
/// has `words`; that of the second must not.
static bool compare(const char *text, const char *reference, const char *words,
                    const zm_tensor *inputs) {
    zm_tensor wanted[2] = {0};
    cr_assert_not(run_explained(wanted, reference, words, inputs, N_INPUTS, ZM_ISA_AUTO));
    bool found = true;
    for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++) {
        if (!zm_isa_available(isa))
            continue;
        zm_tensor got = {0};
        found &= run_explained(&got, text, words, inputs, N_INPUTS, isa);
        if (memcmp(got.data, wanted->data, LENGTH * zm_dtype_size(got.dtype)) != 0)
            cr_assert_fail("%s on %s, with a of %s", text, zm_isa_name(isa),
                           zm_dtype_name(inputs->dtype));
        zm_tensor_release(&got);
    }
    release_all(wanted, 2);
    return found;
}

/// A second output, of floats, keeps the reference in 32-bit lanes.
static bool runs_in(const char *lanes, const char *text, const zm_tensor *inputs) {
    char reference[1024];
    snprintf(reference, sizeof reference, "%s, f32(a)", text);
    return compare(text, reference, lanes, inputs);
}

/// Three tensors, and d, a scalar.
static void make_inputs(zm_tensor *inputs, const zm_dtype *dtypes, int n_dtypes) {
    for (int k = 0; k < N_INPUTS; k++)
        inputs[k] = awkward_tensor(dtypes[some_integer(0, n_dtypes - 1)], k < 3);
}

Test(small_lanes, are_as_small_as_the_ranges_allow) {
    static const struct {
        zm_dtype dtype;
        const char *text, *lanes;
    } cases[] = {
        {ZM_U8, "a + b", " 8-bit"},
        {ZM_U8, "a // d", " 8-bit"},
        {ZM_U8, "maximum(a + b, c) % 7", " 8-bit"},
        {ZM_I8, "where(a*b < c, a >> 1, abs(b))", " 8-bit"},
        {ZM_BOOL, "(a & ~b) == c", " 8-bit"},
        {ZM_I16, "a + b", "16-bit"},
        {ZM_U8, "u8(minimum(i16(a) + b, 255))", "16-bit"},
        {ZM_U8, "u8((77*i32(a) + 150*i32(b) + 29*i32(c) + 255) >> 8)", "16-bit"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, &cases[k].dtype, 1);
        cr_assert(runs_in(cases[k].lanes, cases[k].text, inputs), "%s", cases[k].text);
        release_all(inputs, N_INPUTS);
    }
}

/// Writes a statement that gives the next name to an op on the `n_names` before it.
static int write_statement(char *text, size_t size, const char *names, int n_names) {
    static const char *const ops[] = {"X + Y",
                                      "X - Y",
                                      "X * Y",
                                      "-X",
                                      "X & Y",
                                      "X | Y",
                                      "X ^ Y",
                                      "~X",
                                      "abs(X)",
                                      "sign(X)",
                                      "minimum(X, Y)",
                                      "maximum(X, Y)",
                                      "clip(X, Y, Z)",
                                      "fma(X, Y, Z)",
                                      "square(X)",
                                      "where(X < Y, Z, X)",
                                      "where((X >= Y) | (X == Z), Y, Z)",
                                      "u8((X > Y) <= (Z != 0))",
                                      "X >> N",
                                      "X << N",
                                      "X // N",
                                      "X % N",
                                      "fmod(X, N)",
                                      "X * N",
                                      "X + N",
                                      "X & 127",
                                      "X // d",
                                      "X % d",
                                      "X >> d",
                                      "X << d",
                                      "fmod(X, d)",
                                      "i8(X)",
                                      "u8(X)",
                                      "i16(X)",
                                      "u16(X)",
                                      "i32(X)",
                                      "i32(X) // -3",
                                      "(i32(X) << 27) >> 27"};
    int length = snprintf(text, size, "%c = ", names[n_names]);
    for (const char *c = ops[some_integer(0, COUNT_OF(ops) - 1)]; *c; c++) {
        if (*c == 'X')
            text[length++] = names[n_names - 1];
        else if (*c == 'Y' || *c == 'Z')
            text[length++] = names[some_integer(0, n_names - 1)];
        else
            text[length++] = (char)(*c == 'N' ? '0' + some_integer(0, 9) : *c);
    }
    text[length++] = ';';
    return length;
}

Test(small_lanes, give_the_results_of_wide_ones) {
    static const zm_dtype dtypes[] = {ZM_U8, ZM_I8, ZM_I16, ZM_U16};
    static const char names[] = "abctuvwxy";
    enum { N_TRIALS = 1500 };
    int n_small = 0;
    for (int trial = 0; trial < N_TRIALS; trial++) {
        zm_tensor inputs[N_INPUTS];
        const int first = trial % 2 ? trial / 2 % 4 : 0;
        make_inputs(inputs, dtypes + first, trial % 2 ? 1 : 2 + trial / 2 % 3);
        char text[512];
        int length = 0, n_names = 3;
        for (const int64_t end = some_integer(4, 9); n_names < end; n_names++)
            length += write_statement(text + length, sizeof text - (size_t)length, names, n_names);
        snprintf(text + length, sizeof text - (size_t)length, "%s(%c)",
                 zm_dtype_name(inputs->dtype), names[n_names - 1]);
        n_small += runs_in(zm_dtype_size(inputs->dtype) == 1 ? " 8-bit" : "16-bit", text, inputs);
        release_all(inputs, N_INPUTS);
    }
    cr_assert_gt(n_small, N_TRIALS / 2);
}

Test(by_scalar, ops_give_what_they_do_lane_by_lane) {
    static const zm_dtype dtypes[] = {ZM_U8, ZM_I8, ZM_U16, ZM_I16, ZM_U32, ZM_I32, ZM_U64, ZM_I64};
    static const char *const ops[] = {"floor_divide", "remainder", "fmod", "left_shift",
                                      "right_shift"};
    for (int trial = 0; trial < 100 * COUNT_OF(dtypes); trial++) {
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, &dtypes[trial % COUNT_OF(dtypes)], 1);
        const size_t size = zm_dtype_size(inputs->dtype);
        for (size_t i = 0; i < LENGTH; i++)
            memcpy((char *)inputs[1].data + i * size, inputs[3].data, size);
        for (int k = 0; k < COUNT_OF(ops); k++) {
            char text[64], reference[64];
            snprintf(text, sizeof text, "%s(a, d)", ops[k]);
            snprintf(reference, sizeof reference, "%s(a, b)", ops[k]);
            cr_assert(compare(text, reference, "_by(", inputs), "%s", text);
        }
        release_all(inputs, N_INPUTS);
    }
}
