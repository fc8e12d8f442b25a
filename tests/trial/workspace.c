#include "workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "oracle/evaluate.h"

enum { GUARD_BYTES = 1 << 16 }; // the largest page size

static int64_t round_up(int64_t value, int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static unsigned char *allocate_aligned(int64_t alignment, int64_t size) {
    unsigned char *block = aligned_alloc((size_t)alignment, (size_t)round_up(size, alignment));
    if (!block)
        abort();
    return block;
}

static void protect(unsigned char *guard, int access) {
    if (guard && mprotect(guard, GUARD_BYTES, access) != 0)
        abort();
}

static void include_tensor(reach *used, const buffer *home, const zm_tensor *tensor) {
    const int64_t origin = (unsigned char *)tensor->data - home->bytes;
    const reach own = reach_of(tensor);
    used->first = origin + own.first < used->first ? origin + own.first : used->first;
    used->end = origin + own.end > used->end ? origin + own.end : used->end;
}

/// The bytes of a buffer from its lowest element to its highest, in whole elements of the widest.
static reach used_bytes(const trial *t, int index) {
    const buffer *home = &t->buffers[index];
    reach used = {home->size, 0};
    for (int i = 0; i < t->formula.n_inputs; i++)
        if (t->input_homes[i] == index)
            include_tensor(&used, home, &t->inputs[i]);
    for (int i = 0; i < t->formula.n_outputs; i++)
        if (t->output_homes[i] == index)
            include_tensor(&used, home, &t->outputs[i]);
    return (reach){used.first - used.first % home->alignment, round_up(used.end, home->alignment)};
}

static buffer_copy place_by_guard(const buffer *original, reach used, guard_side side) {
    const int64_t room = round_up(original->size, GUARD_BYTES);
    buffer_copy copy = {.block = allocate_aligned(GUARD_BYTES, room + GUARD_BYTES + room)};
    copy.guard = copy.block + room;
    if (side == GUARD_BEFORE) {
        copy.start = copy.guard + GUARD_BYTES - used.first;
        copy.copied = (reach){used.first, original->size};
    } else {
        copy.start = copy.guard - used.end;
        copy.copied = (reach){0, used.end < original->size ? used.end : original->size};
    }
    protect(copy.guard, PROT_NONE);
    return copy;
}

static buffer_copy place_shifted(const buffer *original, int shift) {
    unsigned char *block = allocate_aligned(64, original->size + 64);
    return (buffer_copy){.block = block,
                         .start = block + original->alignment * shift % 64,
                         .copied = {0, original->size}};
}

static zm_tensor moved(const workspace *w, const trial *t, zm_tensor tensor, int home) {
    tensor.data = w->copies[home].start + ((unsigned char *)tensor.data - t->buffers[home].bytes);
    return tensor;
}

workspace *workspace_create(const trial *t, int shift, guard_side side) {
    workspace *w = allocate_zeros(1, sizeof *w);
    for (int i = 0; i < t->n_buffers; i++) {
        const buffer *original = &t->buffers[i];
        w->copies[i] = side == GUARD_NONE ? place_shifted(original, shift * (2 * i + 1))
                                          : place_by_guard(original, used_bytes(t, i), side);
        const reach bytes = w->copies[i].copied;
        memcpy(w->copies[i].start + bytes.first, original->bytes + bytes.first,
               (size_t)(bytes.end - bytes.first));
    }
    for (int i = 0; i < t->formula.n_inputs; i++) {
        w->inputs[i] = moved(w, t, t->inputs[i], t->input_homes[i]);
        w->input_data[i] = w->inputs[i].data;
    }
    for (int i = 0; i < t->formula.n_outputs; i++) {
        w->outputs[i] = moved(w, t, t->outputs[i], t->output_homes[i]);
        w->output_data[i] = w->outputs[i].data;
        w->passed[i] = t->left_to_library[i] ? (zm_tensor){0} : w->outputs[i];
    }
    return w;
}

void workspace_free(workspace *w) {
    for (int i = 0; i < MAX_BUFFERS; i++) {
        protect(w->copies[i].guard, PROT_READ | PROT_WRITE);
        free(w->copies[i].block);
    }
    for (int i = 0; i < MAX_FORMULA_OUTPUTS; i++)
        zm_tensor_release(&w->passed[i]);
    free(w);
}

bool workspace_is_unchanged(const workspace *w, const trial *t) {
    bool same = true;
    for (int i = 0; i < t->n_buffers && same; i++) {
        const reach bytes = w->copies[i].copied;
        same = memcmp(w->copies[i].start + bytes.first, t->buffers[i].bytes + bytes.first,
                      (size_t)(bytes.end - bytes.first)) == 0;
    }
    return same;
}
