// Looks a pass up among the compiled loops of its kernel.
#include <string.h>

#include "core/error.h"
#include "plan/loop/listing.h"
#include "plan/loop/view.h"

bool zm_keys_match(const zm_loop_key *a, const zm_loop_key *b) {
    return a->n_terms == b->n_terms &&
           memcmp(a->terms, b->terms, (size_t)a->n_terms * sizeof *a->terms) == 0;
}

static zm_loop_fn look_up(const zm_kernel *kernel, const zm_loop_key *key) {
    const zm_loops *loops = kernel->loops;
    for (int k = 0; k < loops->count && loops->functions[kernel->isa]; k++)
        if (zm_keys_match(&loops->keys[k], key))
            return loops->functions[kernel->isa][k];
    return NULL;
}

/// Each input has load instructions of its own, which the prefetchers of most CPUs follow well.
/// But they stop while the passes over a slab work in the cache, and fall behind on a lone input
/// beside streamed stores.
static void describe_ports(zm_loop *loop, const zm_pass *pass, const zm_tiling *tiling) {
    int n_fetched = 0;
    for (int k = 0; k < pass->n_reads; k++)
        n_fetched += tiling->traversals[k].fetch.ahead != 0;
    const bool fetches =
        loop->in_slabs || (n_fetched == 1 && tiling->streams) || zm_prefetcher_lags();
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_traversal *traversal = &tiling->traversals[k];
        const bool counts = traversal->mode == ZM_MODE_COUNTER;
        loop->ports[k] =
            (zm_loop_port){.row_step = counts ? traversal->strides[1] : traversal->line_step,
                           .ahead = fetches ? traversal->fetch.ahead : 0,
                           .streams = traversal->streams};
        loop->is_far |= loop->ports[k].ahead || loop->ports[k].streams;
    }
}

static bool suits_leaves_at_once(const zm_pass *pass, const zm_tiling *tiling) {
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_mode mode = tiling->traversals[k].mode;
        if (pass->operands[k].inner ||
            (mode != ZM_MODE_DIRECT && mode != ZM_MODE_SCALAR && mode != ZM_MODE_LINE))
            return false;
    }
    return tiling->n_tile_dims == 1 && tiling->dims[0].reduced && !tiling->tree.may_stop &&
           pass->n_reductions <= ZM_REDUCTIONS_AT_ONCE;
}

zm_status zm_find_loop(zm_loop *out, zm_tiling *tiling, const zm_pass *pass,
                       const zm_kernel *kernel, const zm_target *target, int32_t *numbers,
                       zm_arena *arena) {
    *out = (zm_loop){.verdict = ZM_LOOP_NONE_GIVEN};
    if (!kernel->loops)
        return ZM_OK;
    if (strcmp(kernel->loops->version, zm_version()) != 0)
        out->verdict = ZM_LOOP_OTHER_VERSION;
    else if (kernel->loops->fast_math != kernel->fast_math)
        out->verdict = ZM_LOOP_OTHER_MATH;
    if (out->verdict != ZM_LOOP_NONE_GIVEN)
        return ZM_OK;

    zm_tiling view = *tiling;
    view.traversals =
        zm_arena_copy(arena, tiling->traversals, (size_t)pass->n_operands, sizeof(zm_traversal));
    view.methods =
        zm_arena_copy(arena, tiling->methods, (size_t)pass->n_reductions, sizeof(zm_method));
    if (arena->failed)
        return zm_out_of_memory();
    out->verdict = ZM_LOOP_OTHER_PATTERN;
    out->reduces = zm_view_as_rows(&view, pass, target);
    out->length = view.by_lines && view.n_tile_dims > 1 ? view.dims[0].extent : 0;
    out->in_slabs = pass->slabs && view.n_slabs == 1;
    zm_program program;
    ZM_TRY(zm_write_program(&program, pass, &view, numbers, arena));
    ZM_TRY(zm_list_loop(out, &program, pass, &view, kernel, arena));
    out->run = out->verdict == ZM_LOOP_OTHER_PATTERN ? look_up(kernel, &out->key) : NULL;
    if (out->run) {
        out->verdict = ZM_LOOP_FOUND;
        describe_ports(out, pass, &view);
        out->takes_leaves = out->reduces && suits_leaves_at_once(pass, &view);
        *tiling = view;
    }
    return ZM_OK;
}

const char *zm_verdict_text(zm_verdict verdict) {
    static const char *const texts[] = {
        [ZM_LOOP_NONE_GIVEN] = "stages, as the kernel has no compiled loops",
        [ZM_LOOP_FOUND] = "a compiled loop",
        [ZM_LOOP_NOT_NEEDED] = "the library's reducer alone, which needs no loop",
        [ZM_LOOP_OTHER_VERSION] =
            "stages, as the loops were compiled for another version of zipmap",
        [ZM_LOOP_OTHER_MATH] =
            "stages, as the loops were compiled with the other setting of fast_math",
        [ZM_LOOP_OTHER_PATTERN] =
            "stages, as no loop was compiled for this pattern of shapes and strides",
        [ZM_LOOP_TOO_LARGE] = "stages, as the pass is too large for a compiled loop",
        [ZM_LOOP_UNSUPPORTED] = "stages, as the pass has a step that compiled loops lack",
    };
    return texts[verdict];
}
