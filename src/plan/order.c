// Fuses items into the patterns that are single stages, and puts them in the order they run in.
#include "core/error.h"
#include "plan/planner.h"

/// An op on the result of another. The pattern takes the inner op's operands, then the outer's
/// rest.
typedef struct pattern {
    zm_code outer, inner, fused;
    int position; ///< of the inner op among the outer's operands; if that commutes, it may be
                  ///< either
    bool floats_only;
} pattern;

static const pattern patterns[] = {
    {ZM_CODE_ADD, ZM_CODE_MULTIPLY, ZM_CODE_MULTIPLY_ADD, 0, true},
    {ZM_CODE_SUBTRACT, ZM_CODE_MULTIPLY, ZM_CODE_SUBTRACT_PRODUCT, 1, true},
    {ZM_CODE_MINIMUM, ZM_CODE_MAXIMUM, ZM_CODE_CLIP, 0, false},
};

static bool is_inner(const pattern *p, const zm_item *outer, int position) {
    const zm_item *inner = outer->inputs[position];
    return inner->code == p->inner && inner->uses == 1 && inner->node->lanes == outer->node->lanes;
}

/// Where the pattern's inner op is, or -1. Of two, the cheaper is fused: the other then stays in
/// registers.
static int match(const pattern *p, const zm_item *outer) {
    const zm_dtype lanes = outer->node->lanes;
    if (outer->code != p->outer || (p->floats_only && lanes != ZM_F32 && lanes != ZM_F64))
        return -1;
    int found = is_inner(p, outer, p->position) ? p->position : -1;
    const int other = 1 - p->position;
    if (zm_codes[p->outer].commutes && is_inner(p, outer, other) &&
        (found < 0 || outer->inputs[other]->cost < outer->inputs[found]->cost))
        found = other;
    return found;
}

static void fuse(zm_item *outer) {
    for (size_t k = 0; k < sizeof patterns / sizeof *patterns; k++) {
        const int position = match(&patterns[k], outer);
        if (position < 0)
            continue;
        const zm_item *inner = outer->inputs[position];
        zm_item *inputs[ZM_STAGE_OPERANDS] = {0};
        int count = 0;
        for (int i = 0; i < inner->n_inputs; i++)
            inputs[count++] = inner->inputs[i];
        for (int i = 0; i < outer->n_inputs; i++)
            if (i != position)
                inputs[count++] = outer->inputs[i];
        for (int i = 0; i < count; i++)
            outer->inputs[i] = inputs[i];
        outer->n_inputs = count;
        outer->code = patterns[k].fused;
        return;
    }
}

/// The costliest input goes first, as it is likely to need the most slots. NULL when all have gone.
static zm_item *next_input(const zm_item *item) {
    zm_item *next = NULL;
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k];
        if (!input->visits && (!next || input->cost > next->cost))
            next = input;
    }
    return next;
}

/// Appends the unvisited items behind `root`, depth first, and gives the list's new end.
static zm_item **append_tree(zm_item **end, zm_item *root, zm_item **stack) {
    int depth = 0;
    if (!root->visits)
        stack[depth++] = root;
    while (depth > 0) {
        zm_item *item = stack[depth - 1];
        if (item->visits++ == 0 && item->kind == ZM_ITEM_OP)
            fuse(item);
        zm_item *input = next_input(item);
        if (input) {
            stack[depth++] = input;
        } else {
            *end = item;
            end = &item->next;
            depth--;
        }
    }
    return end;
}

zm_status zm_order_items(zm_listing *listing, zm_item **roots, int n_roots, zm_arena *arena) {
    zm_item **stack = zm_arena_reserve(arena, (size_t)listing->n_items, sizeof(zm_item *));
    if (!stack)
        return zm_out_of_memory();
    zm_item **end = &listing->items;
    for (int k = 0; k < n_roots; k++)
        if (!roots[k]->late)
            end = append_tree(end, roots[k], stack);
    for (int k = n_roots - 1; k >= 0; k--)
        if (roots[k]->late)
            end = append_tree(end, roots[k]->inputs[0], stack);
    // The value computed last is still in registers, so its store goes first.
    for (int k = 0; k < n_roots; k++)
        if (roots[k]->late && end == &roots[k]->inputs[0]->next)
            end = append_tree(end, roots[k], stack);
    for (int k = 0; k < n_roots; k++)
        end = append_tree(end, roots[k], stack);
    *end = NULL;
    return ZM_OK;
}
