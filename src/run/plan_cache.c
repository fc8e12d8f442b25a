#include "run/plan_cache.h"

#include "core/error.h"
#include "plan/shape/layout.h"
#include "run/scheduler.h"

/// The most memory that a kept plan may have. One with more runs long enough to pay for itself.
enum { LARGEST_KEPT_BYTES = 1 << 20 };

static zm_plan_cache *cache_of(const zm_kernel *kernel) {
    return (zm_plan_cache *)&kernel->cache; // which changes, though the kernel's meaning does not
}

static void discard(zm_plan *plan) {
    if (plan)
        plan->kernel = NULL; // it has no reference to drop
    zm_plan_free(plan);
}

/// Whether a plan cannot tell two tensors apart. `known` is valid or blank, and `given` unchecked.
static bool is_alike(const zm_tensor *known, const zm_tensor *given) {
    if (known->dtype == ZM_DTYPE_INVALID)
        return zm_is_blank(given);
    if (known->dtype != given->dtype || known->rank != given->rank)
        return false;
    uint64_t differences = known->flags ^ given->flags;
    for (size_t word = 0; word < sizeof known->reserved / sizeof *known->reserved; word++)
        differences |= known->reserved[word] ^ given->reserved[word];
    for (int axis = 0; axis < known->rank && !differences; axis++)
        differences = known->shape[axis] != given->shape[axis] ||
                      known->strides[axis] != given->strides[axis];
    return !differences;
}

static bool suits(const zm_plan *plan, const zm_tensor *inputs, const zm_tensor *outputs) {
    const zm_kernel *kernel = plan->kernel;
    for (int k = 0; k < kernel->n_inputs; k++)
        if (!is_alike(&plan->tensors[k], &inputs[k]))
            return false;
    for (int k = 0; k < kernel->n_outputs; k++)
        if (!is_alike(&plan->given_outputs[k], &outputs[k]))
            return false;
    return kernel->threads || plan->threads == zm_default_threads();
}

/// Puts a plan in the first empty slot from `first` on. If all are full, it replaces the plan
/// before `first`. Gives the slot.
static unsigned put(zm_plan_cache *cache, zm_plan *plan, unsigned first) {
    unsigned slot = 0;
    for (unsigned k = 0; k < ZM_KEPT_PLANS; k++) {
        slot = (first + k) % ZM_KEPT_PLANS;
        zm_plan *none = NULL;
        if (atomic_compare_exchange_strong(&cache->plans[slot], &none, plan))
            return slot;
    }
    discard(atomic_exchange(&cache->plans[slot], plan));
    return slot;
}

static zm_plan *take(zm_plan_cache *cache, const zm_tensor *inputs, const zm_tensor *outputs) {
    const unsigned latest = atomic_load_explicit(&cache->latest, memory_order_relaxed);
    for (unsigned k = 0; k < ZM_KEPT_PLANS; k++) {
        const unsigned slot = (latest + k) % ZM_KEPT_PLANS;
        if (!atomic_load_explicit(&cache->plans[slot], memory_order_relaxed))
            continue;
        zm_plan *plan = atomic_exchange(&cache->plans[slot], NULL);
        if (plan && suits(plan, inputs, outputs))
            return plan;
        if (plan)
            put(cache, plan, slot);
    }
    return NULL;
}

zm_status zm_borrow_plan(zm_plan **out, const zm_kernel *kernel, const zm_tensor *inputs,
                         int n_inputs, const zm_tensor *outputs, int n_outputs) {
    ZM_TRY(zm_check_counts(kernel, inputs, n_inputs, n_outputs));
    *out = take(cache_of(kernel), inputs, outputs);
    if (*out)
        return ZM_OK;
    ZM_TRY(zm_make_plan(out, kernel, inputs, n_inputs, outputs, n_outputs, 0));
    zm_plan *plan = *out;
    zm_kernel_free(plan->kernel); // or the two would keep each other alive
    plan->given_outputs = zm_arena_copy(&plan->arena, outputs, (size_t)n_outputs, sizeof *outputs);
    if (!plan->given_outputs) {
        discard(plan);
        return zm_out_of_memory();
    }
    atomic_store_explicit(&cache_of(kernel)->discard, discard, memory_order_relaxed);
    return ZM_OK;
}

void zm_return_plan(zm_plan *plan) {
    if (zm_arena_bytes(&plan->arena) > LARGEST_KEPT_BYTES) {
        discard(plan);
        return;
    }
    zm_plan_cache *cache = cache_of(plan->kernel);
    const unsigned latest = atomic_load_explicit(&cache->latest, memory_order_relaxed);
    atomic_store_explicit(&cache->latest, put(cache, plan, latest), memory_order_relaxed);
}
