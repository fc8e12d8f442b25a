// Random pairs of outputs in one small buffer: refused exactly when some byte is written twice.
#include <string.h>

#include "notation.h"
#include "oracle/shapes.h"
#include "trial/samples.h"

enum { ROOM = 4096 };

static zm_tensor draw_view(dice *d, unsigned char *middle, zm_tensor like, zm_dtype dtype) {
    like.dtype = dtype;
    like.data = middle + (roll(d, 41) - 20) * bytes_of(dtype);
    for (int axis = 0; axis < like.rank; axis++)
        like.strides[axis] = roll(d, 41) - 20;
    return like;
}

/// Marks the bytes of a view, and says whether any had been marked.
static bool marks_twice(const zm_tensor *view) {
    bool twice = false;
    walk w = walk_tensor(view);
    for (int64_t left = zm_tensor_count(view); left > 0; left--) {
        unsigned char *element =
            (unsigned char *)view->data + walk_next(&w) * bytes_of(view->dtype);
        for (int64_t i = 0; i < bytes_of(view->dtype); i++)
            twice |= element[i]++ > 0;
    }
    return twice;
}

Test(overlap_rule, outputs_are_refused_exactly_when_they_share_a_byte) {
    static const char *const texts[] = {"a, u8(a)", "a, u16(a)", "a, -a", "a, f64(a)"};
    static _Alignas(8) unsigned char memory[ROOM];
    const zm_tensor scalar = tensor_of("f32[] 1");
    int n_refused = 0, n_accepted = 0;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        zm_kernel *kernel = kernel_of(texts[i], &scalar, 1, NULL);
        for (uint64_t seed = 0; seed < 5000; seed++) {
            dice d = {seed * COUNT_OF(texts) + (uint64_t)i};
            zm_tensor input = {.data = scalar.data, .dtype = ZM_F32, .rank = 1 + roll(&d, 3)};
            for (int axis = 0; axis < input.rank; axis++)
                input.shape[axis] = 1 + roll(&d, 4);
            zm_tensor out[2];
            for (int k = 0; k < 2; k++)
                out[k] = draw_view(&d, memory + ROOM / 2, input, zm_kernel_output_dtype(kernel, k));
            const zm_status status = zm_run(kernel, &input, 1, out, 2);
            memset(memory, 0, sizeof memory);
            const bool shared = marks_twice(&out[0]) || marks_twice(&out[1]);
            cr_assert_eq(status, shared ? ZM_ERROR_OVERLAP : ZM_OK, "%s, seed %d: %s", texts[i],
                         (int)seed, zm_status_name(status));
            ++*(shared ? &n_refused : &n_accepted);
        }
        zm_kernel_free(kernel);
    }
    cr_assert(n_refused > 2000 && n_accepted > 2000);
}
