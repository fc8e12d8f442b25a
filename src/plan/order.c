// Puts the items of a pass in the order that they run in: depth first, each followed by its writes.
#include "core/error.h"
#include "plan/planner.h"

/// The costliest input goes first, as it is likely to need the most slots. NULL when all have gone.
static zm_item *next_input(const zm_item *item) {
    zm_item *next = NULL;
    for (int k = 0; k < item->n_inputs; k++) {
        zm_item *input = item->inputs[k];
        if (!input->visited && (!next || input->cost > next->cost))
            next = input;
    }
    return next;
}

/// Appends the unvisited items behind `root`, and gives the list's new end.
static zm_item **append_tree(zm_item **end, zm_item *root, zm_item **stack,
                             const zm_backend *backend) {
    int depth = 0;
    if (!root->visited)
        stack[depth++] = root;
    while (depth > 0) {
        zm_item *item = stack[depth - 1];
        if (!item->visited && item->kind == ZM_ITEM_OP)
            zm_fuse(item, backend);
        item->visited = true;
        zm_item *input = next_input(item);
        if (input) {
            stack[depth++] = input;
            continue;
        }
        depth--;
        item->next = item->writes;
        for (*end = item; *end;)
            end = &(*end)->next;
    }
    return end;
}

zm_status zm_order_items(zm_listing *listing, const zm_planner *planner) {
    zm_item **stack = zm_arena_reserve(planner->arena, (size_t)listing->n_items, sizeof(zm_item *));
    if (!stack)
        return zm_out_of_memory();
    zm_item **end = &listing->items;
    *end = NULL;
    for (int k = listing->n_roots - 1; k >= 0; k--)
        end = append_tree(end, listing->roots[k], stack, planner->schedule->backend);
    return ZM_OK;
}
