// Gathers what one pass computes: the nodes behind its sinks, back to those that buffers hold.
#include "core/error.h"
#include "plan/planner.h"
#include "plan/tuning.h"

typedef struct lister {
    zm_planner *planner;
    const zm_draft *draft;
    zm_pass *pass;
    zm_listing *listing;
    zm_item **end;        ///< of the list of items, which is also the queue of those to visit
    uint64_t overwritten; ///< the inputs that its outputs may lie on
} lister;

static zm_item *new_item(lister *l, zm_item_kind kind, const zm_node *node, int n_inputs) {
    zm_item *item = ZM_NEW(l->planner->arena, zm_item, 1);
    // With room for the inputs of any pattern that it may become.
    zm_item **inputs = ZM_NEW(l->planner->arena, zm_item *, zm_most(n_inputs, ZM_STAGE_OPERANDS));
    if (!item || !inputs)
        return NULL;
    *item = (zm_item){.kind = kind,
                      .node = node,
                      .code = kind == ZM_ITEM_OP ? node->code : ZM_CODE_INVALID,
                      .lanes = node->lanes,
                      .n_inputs = n_inputs,
                      .inputs = inputs,
                      .memory = -1,
                      .scalar = -1};
    if (kind == ZM_ITEM_READ || kind == ZM_ITEM_INDEX || kind == ZM_ITEM_WRITE)
        item->operand = l->pass->n_operands++;
    l->pass->n_operands += kind == ZM_ITEM_INDEX; // for its table
    l->listing->n_items++;
    l->listing->n_inputs += n_inputs;
    return item;
}

static zm_item_kind kind_of(const zm_node *node, const zm_place *place, const zm_draft *draft) {
    if (place->is_constant)
        return ZM_ITEM_CONSTANT;
    if (place->buffer && place->writer != draft)
        return ZM_ITEM_READ;
    switch (node->kind) {
    case ZM_NODE_INDEX: return ZM_ITEM_INDEX;
    case ZM_NODE_CONVERT: return ZM_ITEM_CONVERT;
    case ZM_NODE_NARROW: return ZM_ITEM_NARROW;
    case ZM_NODE_CALL: return ZM_ITEM_CALL;
    default: return ZM_ITEM_OP;
    }
}

static zm_item *item_for(lister *l, int32_t n) {
    n = l->planner->places[n].same;
    const zm_node *node = &l->planner->kernel->nodes[n];
    zm_place *place = &l->planner->places[n];
    if (place->item_of == l->draft)
        return place->item;
    const zm_item_kind kind = kind_of(node, place, l->draft);
    const bool is_leaf = kind == ZM_ITEM_CONSTANT || kind == ZM_ITEM_READ;
    zm_item *item = new_item(l, kind, node, is_leaf ? 0 : node->n_operands);
    if (!item)
        return NULL;
    item->cost = place->cost;
    place->item = item;
    place->item_of = l->draft;
    *l->end = item;
    l->end = &item->next;
    return item;
}

static zm_item *known_item(const lister *l, int32_t n) {
    return l->planner->places[l->planner->places[n].same].item;
}

/// The node that a sink takes from the steps.
static int32_t value_of(const zm_planner *planner, const zm_sink *sink) {
    return sink->folds ? planner->kernel->nodes[sink->node].operands[0] : sink->node;
}

static zm_status gather(lister *l) {
    for (const zm_sink *sink = l->draft->sinks; sink; sink = sink->next)
        if (!item_for(l, value_of(l->planner, sink)))
            return zm_out_of_memory();
    for (zm_item *item = l->listing->items; item; item = item->next) {
        for (int k = 0; k < item->n_inputs; k++) {
            item->inputs[k] = item_for(l, item->node->operands[k]);
            if (!item->inputs[k])
                return zm_out_of_memory();
            item->inputs[k]->uses++;
        }
    }
    return ZM_OK;
}

static zm_operand operand_on(const zm_buffer *buffer, bool writes) {
    return (zm_operand){.buffer = buffer, .writes = writes, .size = buffer->size};
}

static zm_status describe_reads(lister *l) {
    zm_planner *planner = l->planner;
    for (const zm_item *item = l->listing->items; item; item = item->next) {
        const int n = (int)(item->node - planner->kernel->nodes);
        const zm_place *place = &planner->places[n];
        if (item->kind == ZM_ITEM_READ) {
            l->pass->operands[item->operand] = operand_on(place->buffer, false);
            l->pass->operands[item->operand].read_later = place->last != l->draft &&
                                                          place->last->zone == ZM_IN_SLABS &&
                                                          l->draft->zone == ZM_IN_SLABS;
        }
        if (item->kind != ZM_ITEM_INDEX)
            continue;
        zm_buffer *counter = zm_new_buffer(planner->arena, ZM_ROLE_COUNTER, n, item->node->dtype);
        if (!counter)
            return zm_out_of_memory();
        counter->strides[zm_space_axis(planner->space, item->node->index.axis)] = 1;
        l->pass->operands[item->operand] = operand_on(counter, false);
        l->pass->operands[item->operand + 1] = (zm_operand){.size = counter->size};
    }
    return ZM_OK;
}

/// Has the steps write `value` to a new operand, and gives that, or -1 for want of memory.
static int add_write(lister *l, zm_item *value, zm_operand operand) {
    zm_item *write = new_item(l, ZM_ITEM_WRITE, value->node, 1);
    if (!write)
        return -1;
    write->inputs[0] = value;
    write->next = value->writes;
    value->writes = write;
    value->uses++;
    l->listing->roots[l->listing->n_roots++] = value;
    l->pass->operands[write->operand] = operand;
    return write->operand;
}

static zm_status add_store(lister *l, const zm_sink *sink) {
    if (sink->buffer->role == ZM_ROLE_OUTPUT)
        l->overwritten |= l->planner->schedule->in_place[sink->buffer->number];
    const int operand = add_write(l, known_item(l, sink->node), operand_on(sink->buffer, true));
    return operand < 0 ? zm_out_of_memory() : ZM_OK;
}

/// An operand that has a whole line of `value` once the steps have run, or -1 for want of memory.
static int line_of(lister *l, zm_item *value, int64_t size) {
    const zm_node *node = value->node;
    if (value->kind == ZM_ITEM_READ &&
        !(node->kind == ZM_NODE_INPUT && l->overwritten >> node->input & 1))
        return value->operand;
    for (const zm_item *write = value->writes; write; write = write->next) {
        const zm_buffer *buffer = l->pass->operands[write->operand].buffer;
        if (!buffer || buffer->role != ZM_ROLE_OUTPUT)
            return write->operand;
    }
    return add_write(l, value, (zm_operand){.writes = true, .size = size});
}

/// Numbers the reduced positions in row-major order, as ARGMIN and ARGMAX report them.
static zm_status count_positions(lister *l) {
    zm_buffer *counter = zm_new_buffer(l->planner->arena, ZM_ROLE_COUNTER, 0, ZM_I64);
    if (!counter)
        return zm_out_of_memory();
    const zm_axis_set over = l->draft->over;
    for (int axis = 0; axis < l->planner->space->rank; axis++)
        if (zm_has(over, axis))
            counter->strides[axis] = zm_space_size(l->planner->space, over & -zm_only(axis + 1));
    l->pass->folding.position = operand_on(counter, false);
    return ZM_OK;
}

static zm_status add_fold(lister *l, const zm_sink *sink) {
    const zm_node *node = &l->planner->kernel->nodes[sink->node];
    const zm_reducer reducer = node->reduce.reducer;
    const bool locates = reducer == ZM_REDUCE_ARGMIN || reducer == ZM_REDUCE_ARGMAX;
    const int64_t size = (int64_t)zm_dtype_size(node->lanes);
    const int source = line_of(l, known_item(l, node->operands[0]), size);
    if (source < 0)
        return zm_out_of_memory();
    l->pass->operands[source].n_folds++;
    l->pass->folds[l->pass->n_folds++] =
        (zm_fold){.node = node,
                  .loops = zm_reduction_of(l->planner->schedule->backend, reducer, node->lanes),
                  .tree = zm_reduction_of(l->planner->schedule->backend, reducer,
                                          locates ? node->lanes : node->dtype),
                  .source = source,
                  .result = operand_on(sink->buffer, true),
                  .size = size,
                  .locates = locates};
    return locates ? count_positions(l) : ZM_OK;
}

static int64_t cost_of(const zm_listing *listing, const zm_pass *pass) {
    int64_t cost = 2 * (int64_t)pass->n_folds;
    for (int k = 0; k < pass->n_operands; k++)
        cost += zm_most(pass->operands[k].size / 2, 1);
    for (const zm_item *item = listing->items; item; item = item->next) {
        const bool costly = item->kind == ZM_ITEM_CALL || zm_codes[item->code].costly;
        cost += costly ? ZM_COSTLY : item->n_inputs > 0;
    }
    return cost;
}

zm_status zm_list_items(zm_listing *listing, zm_pass *pass, zm_planner *planner,
                        const zm_draft *draft) {
    *listing = (zm_listing){0};
    lister l = {planner, draft, pass, listing, &listing->items, 0};
    ZM_TRY(gather(&l));
    int n_sinks = 0;
    int n_folds = 0;
    for (const zm_sink *sink = draft->sinks; sink; sink = sink->next, n_sinks++)
        n_folds += sink->folds;
    listing->roots = ZM_NEW(planner->arena, zm_item *, n_sinks);
    pass->operands = ZM_NEW(planner->arena, zm_operand, pass->n_operands + n_sinks);
    pass->folds = ZM_NEW(planner->arena, zm_fold, n_folds);
    if (!listing->roots || !pass->operands || !pass->folds)
        return zm_out_of_memory();
    ZM_TRY(describe_reads(&l));
    for (const zm_sink *sink = draft->sinks; sink; sink = sink->next)
        if (!sink->folds)
            ZM_TRY(add_store(&l, sink));
    for (const zm_sink *sink = draft->sinks; sink; sink = sink->next)
        if (sink->folds)
            ZM_TRY(add_fold(&l, sink));
    listing->cost = cost_of(listing, pass);
    return zm_order_items(listing, planner);
}
