// A graph's memory, its first error and its limits.
#include "expr/graph.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

#include "core/dtype.h"

// Constants are not operations, so they need a bound of their own. No text within the limits
// reaches it.
enum { MAX_TERMS = 32 * ZM_MAX_OPERATIONS };

static const zm_term stand_in = {
    .kind = ZM_TERM_CONSTANT, .type = {ZM_BOOL, ZM_TYPED}, .value = {.kind = ZM_KIND_BOOL}};

zm_status zm_graph_create(zm_graph **out) {
    static atomic_uint serials;
    ZM_REQUIRE(out);
    zm_arena arena = {0};
    *out = ZM_NEW(&arena, zm_graph, 1);
    if (!*out)
        return zm_out_of_memory();
    (*out)->arena = arena;
    (*out)->serial = atomic_fetch_add(&serials, 1) + 1;
    return ZM_OK;
}

void zm_graph_free(zm_graph *graph) {
    if (!graph)
        return;
    zm_arena arena = graph->arena; // which holds the graph too
    zm_arena_free(&arena);
}

zm_status zm_graph_status(const zm_graph *graph) {
    ZM_REQUIRE(graph);
    return graph->status == ZM_OK ? ZM_OK : zm_fail(graph->status, "%s", graph->message);
}

const zm_term *zm_graph_fail(zm_graph *graph, zm_status status, const char *format, ...) {
    if (graph->status == ZM_OK) {
        va_list arguments;
        va_start(arguments, format);
        zm_set_error_from_list(format, arguments);
        va_end(arguments);
        memcpy(graph->message, zm_last_error(), strlen(zm_last_error()) + 1);
        graph->status = status;
    }
    return &stand_in;
}

static const zm_term *run_out(zm_graph *graph) {
    return zm_graph_fail(graph, ZM_ERROR_MEMORY, "out of memory");
}

const void *zm_graph_keep(zm_graph *graph, const void *source, size_t bytes) {
    const void *copy = zm_arena_copy(&graph->arena, source, bytes, 1);
    if (!copy)
        run_out(graph);
    return copy;
}

static bool follows_from_shapes(const zm_term *term) {
    if (term->kind != ZM_TERM_CONSTANT && term->kind != ZM_TERM_CAST && term->kind != ZM_TERM_OP)
        return term->follows_from_shapes;
    for (int k = 0; k < term->n_operands; k++)
        if (!term->operands[k]->follows_from_shapes)
            return false;
    return !zm_is_float(term->type.dtype);
}

const zm_term *zm_graph_add(zm_graph *graph, const zm_term *term) {
    if (graph->status != ZM_OK)
        return &stand_in;
    if (graph->n_terms == MAX_TERMS)
        return zm_graph_fail(graph, ZM_ERROR_LIMIT, "more values than the limit of %d", MAX_TERMS);
    const bool joins_parts = term->kind == ZM_TERM_COMPLEX && term->parts_agree;
    for (int k = 0; k < term->n_operands && !joins_parts; k++)
        if (term->operands[k]->kind == ZM_TERM_FORM &&
            term->operands[k]->form->kind == ZM_FORM_MASKED)
            return zm_graph_fail(
                graph, ZM_ERROR_SHAPE,
                "x[mask] can only be an output, since its shape depends on values: "
                "write compress(mask, x, size=n), or where(mask, x, 0)");

    zm_arena *arena = &graph->arena;
    const zm_term **terms =
        zm_arena_extend(arena, graph->terms, (size_t)graph->n_terms, sizeof(zm_term *));
    const zm_term **operands =
        zm_arena_copy(arena, term->operands, (size_t)term->n_operands, sizeof(zm_term *));
    zm_term *added = zm_arena_copy(arena, term, 1, sizeof *term);
    if (!terms || !operands || !added)
        return run_out(graph);

    added->operands = operands;
    added->position = graph->n_terms;
    added->site = graph->site;
    added->follows_from_shapes = follows_from_shapes(term);
    added->uses_form = term->kind == ZM_TERM_FORM;
    for (int k = 0; k < term->n_operands; k++)
        added->uses_form |= operands[k]->uses_form;
    if (zm_term_is_literal(added) && added->value.kind != ZM_KIND_FLOAT)
        added->least = added->greatest = added;
    graph->terms = terms;
    terms[graph->n_terms++] = added;
    return added;
}

void zm_graph_count_operation(zm_graph *graph) {
    if (graph->n_operations == ZM_MAX_OPERATIONS)
        zm_graph_fail(graph, ZM_ERROR_LIMIT, "more operations than the limit of %d",
                      ZM_MAX_OPERATIONS);
    else
        graph->n_operations++;
}

void zm_graph_check_axis(zm_graph *graph, int axis) {
    if (axis < -ZM_MAX_RANK || axis >= ZM_MAX_RANK)
        zm_graph_fail(graph, ZM_ERROR_SHAPE, "axis %d is out of range: the limit on rank is %d",
                      axis, ZM_MAX_RANK);
}

zm_axes zm_graph_check_axes(zm_graph *graph, const zm_axes *axes) {
    zm_axes checked = {0};
    if (axes->count < 0 || axes->count > ZM_MAX_RANK) {
        zm_graph_fail(graph, axes->count < 0 ? ZM_ERROR_ARGUMENT : ZM_ERROR_LIMIT,
                      "%s over %d axes: the limit on rank is %d", graph->site.name, axes->count,
                      ZM_MAX_RANK);
        return checked;
    }
    for (; checked.count < axes->count; checked.count++) {
        checked.axis[checked.count] = axes->axis[checked.count];
        zm_graph_check_axis(graph, checked.axis[checked.count]);
    }
    return checked;
}
