#include "plan/overlap.h"

#include <stdlib.h>

#include "tensor/layout.h"

enum { MAX_TERMS = 2 * ZM_MAX_RANK, MAX_STEPS = 1 << 16 };

// Two spans of up to 2^63 bytes add up.
__extension__ typedef __int128 wide;

/// A stride times any whole number from 0 to `most`.
typedef struct term {
    int64_t stride;
    wide most;
    wide reach;      ///< of this term and those after it together
    int64_t divisor; ///< of their strides
} term;

/// A sum of terms, from the largest stride to the smallest.
typedef struct sum {
    term terms[MAX_TERMS + 1];
    int count;
} sum;

static void add_term(sum *s, int64_t stride, wide most) {
    if (stride == 0 || most == 0)
        return;
    int at = 0;
    while (at < s->count && s->terms[at].stride > stride)
        at++;
    if (at < s->count && s->terms[at].stride == stride) {
        s->terms[at].most += most;
        return;
    }
    for (int k = s->count++; k > at; k--)
        s->terms[k] = s->terms[k - 1];
    s->terms[at] = (term){.stride = stride, .most = most};
}

static int64_t gcd(int64_t a, int64_t b) {
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void close_sum(sum *s) {
    s->terms[s->count] = (term){0};
    for (int k = s->count - 1; k >= 0; k--) {
        term *t = &s->terms[k];
        t->reach = t->stride * t->most + t[1].reach;
        t->divisor = gcd(t->stride, t[1].divisor);
    }
}

/// Whether the terms from `t` on may add up to `target`.
// NOLINTNEXTLINE(misc-no-recursion): one level for each term
static bool may_reach(const term *t, wide target, int *steps) {
    if (target <= 0 || target > t->reach)
        return target == 0;
    if (target % t->divisor)
        return false;
    wide times = target / t->stride < t->most ? target / t->stride : t->most;
    for (; times >= 0 && target - times * t->stride <= t[1].reach; times--)
        if (++*steps > MAX_STEPS || may_reach(t + 1, target - times * t->stride, steps))
            return true;
    return false;
}

static int64_t byte_stride(const zm_tensor *tensor, int axis) {
    return llabs(tensor->strides[axis]) * (int64_t)zm_dtype_size(tensor->dtype);
}

// A byte of `a`, counted up from its first, is one of `b`, counted down from its last.
bool zm_may_overlap(const zm_tensor *a, const void *a_data, const zm_tensor *b,
                    const void *b_data) {
    sum s = {.count = 0};
    for (int axis = 0; axis < a->rank; axis++)
        add_term(&s, byte_stride(a, axis), a->shape[axis] - 1);
    for (int axis = 0; axis < b->rank; axis++)
        add_term(&s, byte_stride(b, axis), b->shape[axis] - 1);
    close_sum(&s);
    const zm_footprint of_b = zm_footprint_of(b);
    const wide first = (wide)(uintptr_t)a_data - zm_footprint_of(a).before;
    const wide last = (wide)(uintptr_t)b_data - of_b.before + of_b.size - 1;
    int steps = 0;
    for (size_t within = 0; within < zm_dtype_size(a->dtype) + zm_dtype_size(b->dtype) - 1;
         within++)
        if (may_reach(s.terms, last - first - within, &steps))
            return true;
    return false;
}

/// Whether each stride steps over all that the smaller ones reach, as in nearly every tensor.
static bool is_nested(const zm_tensor *tensor) {
    for (int axis = 0; axis < tensor->rank; axis++) {
        const int64_t stride = llabs(tensor->strides[axis]);
        int64_t reach = 0;
        for (int other = 0; other < tensor->rank; other++)
            if (other != axis && llabs(tensor->strides[other]) <= stride)
                reach += llabs(tensor->strides[other]) * (tensor->shape[other] - 1);
        if (tensor->shape[axis] > 1 && stride <= reach)
            return false;
    }
    return true;
}

// Two indices first differ along `axis`, by 1 or more, and along each later axis by any amount.
bool zm_may_overlap_itself(const zm_tensor *tensor) {
    if (zm_count_of(tensor) == 0 || is_nested(tensor))
        return false;
    int steps = 0;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 1)
            continue;
        sum s = {.count = 0};
        wide target = -(wide)byte_stride(tensor, axis);
        add_term(&s, byte_stride(tensor, axis), tensor->shape[axis] - 2);
        for (int later = axis + 1; later < tensor->rank; later++) {
            const wide most = tensor->shape[later] - 1;
            add_term(&s, byte_stride(tensor, later), 2 * most);
            target += byte_stride(tensor, later) * most;
        }
        close_sum(&s);
        if (may_reach(s.terms, target, &steps))
            return true;
    }
    return false;
}
