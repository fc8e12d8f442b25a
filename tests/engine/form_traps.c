// Places where views invite a silently wrong result: an output that lies over the input that it is
// a shift of, an axis that a reduction kept where NumPy would have dropped it, and a length that is
// too large for the integers that it meets.
#include <stdio.h>

#include "notation.h"

/// Writes a text of `0, 1, 2, ...` over all but one of those, from `offset` on. Each moves by
/// `shift`.
static void assert_overwrites(const char *text, int64_t length, int64_t offset, int64_t shift) {
    char notation[32];
    snprintf(notation, sizeof notation, "i32[%d]", (int)length);
    const zm_tensor u = tensor_of(notation);
    int32_t *elements = u.data;
    zm_tensor out = {.data = elements + offset, .dtype = ZM_I32, .rank = 1, .strides = {1}};
    out.shape[0] = length - 1;
    for (zm_options options = {0}; next_options(&options);) {
        for (int32_t i = 0; i < length; i++)
            elements[i] = i;
        assert_ok(run_text(text, &u, 1, &out, 1, &options));
        int64_t n_wrong = 0;
        for (int64_t i = 0; i < length; i++)
            n_wrong += elements[i] != (i >= offset && i < offset + length - 1 ? i + shift : i);
        cr_assert_eq(n_wrong, 0, "%s of %s on %s with %d threads", text, notation,
                     zm_isa_name(options.isa), options.threads);
    }
}

Test(form_traps, a_slice_written_over_its_neighbour_gives_the_old_values) {
    static const int64_t lengths[] = {2, 5, 130, 100003};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        assert_overwrites("a[:-1]", lengths[i], 1, -1);
        assert_overwrites("a[1:]", lengths[i], 0, 1);
        assert_overwrites("2*a[:-1] - a[1:]", lengths[i], 1, -2);
    }
}

Test(form_traps, a_form_refuses_an_axis_that_was_kept_by_default) {
    static const char *const texts[] = {"a / sum(a, axis=1)[:, None]",
                                        "a / prod(f32(a), axis=1)[:, None]",
                                        "s = sum(a, axis=1); a / sqrt(s + 1)[:, None]",
                                        "a / reshape(max(a, axis=1), (3, 1))",
                                        "sum(a, axis=1).T",
                                        "stack((sum(a, axis=0), min(a, axis=0)))",
                                        "sum(sum(a, axis=0), axis=1, keepdims=False)"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_text_refused(texts[i], TENSORS(tensor_of("f32[3,3] 1")), ZM_ERROR_SHAPE, "keepdims");
}

Test(form_traps, either_keepdims_gives_what_numpy_gives) {
    const zm_tensor x = tensor_of("f32[3,3] 1 1 2 2 2 4 8 0 8");
    const char *shares = "f32[3,3] 0.25 0.25 0.5 0.25 0.25 0.5 0.5 0 0.5";
    assert_gives("a / sum(a, axis=1, keepdims=False)[:, None]", &x, 1, shares);
    assert_gives("a / sum(a, axis=1, keepdims=True)[:, :]", &x, 1, shares);
    assert_gives("sum(a, axis=1, keepdims=True)[:, None]", &x, 1, "f32[3,1,1] 4 8 16");
    assert_gives("a[:] / sum(a, axis=1)", &x, 1, shares);
}

Test(form_traps, a_length_never_wraps_unless_it_is_cast) {
    const zm_tensor in[] = {tensor_of("u8[3] 0 7 255"), tensor_of("f32[256]")};
    static const char *const texts[] = {"a % b.shape[0]",
                                        "minimum(a, b.size)",
                                        "a + (a.size - 4)",
                                        "stack((a[0], b.size))",
                                        "pad(a, 1, constant_values=b.size)",
                                        "clip(a, b.size, None)",
                                        "u64(a) * -b.size"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_text_refused(texts[i], in, 2, ZM_ERROR_DTYPE, "from a shape, does not fit");
    assert_gives("a % (b.size - 1)", in, 2, "u8[3] 0 7 0");
    assert_gives("a + u8(b.size + 1)", in, 2, "u8[3] 1 8 0");
    assert_gives("a < b.size", in, 2, "bool[3] 1 1 1");
    assert_gives("clip(a, -b.size, b.size)", in, 2, "u8[3] 0 7 255");
    assert_gives("clip(u64(a), a.size, b.size)", in, 2, "u64[3] 3 7 255");
    assert_gives("clip(a, None, a.size)", in, 2, "u8[3] 0 3 3");
}

Test(form_traps, a_negative_power_of_lengths_is_never_0) {
    const zm_tensor x = tensor_of("f32[4] 4 8 12 16");
    assert_gives("a * a.size**-1", &x, 1, "f32[4] 1 2 3 4");
    assert_gives("a[:2**(a.size - 3)]", &x, 1, "f32[2] 4 8");
    assert_gives("a * 2.0**-a.size", &x, 1, "f32[4] 0.25 0.5 0.75 1");
    assert_text_refused("a * 2**-a.size", &x, 1, ZM_ERROR_DTYPE, "the exponent is -4");
}
