// The type rules of scans, groups and filters.
#include "expr/sweeps.h"

#include "expr/complex.h"
#include "expr/types.h"

static void draft_value(zm_form_draft *draft, const zm_term *value) {
    draft->operands[draft->n_operands++] = value;
    draft->form.n_values++;
}

static void draft_model(zm_form_draft *draft, const zm_term *model) {
    draft->operands[draft->n_operands++] = model;
    draft->form.n_models++;
}

/// Unlike a view's, the values of these forms have dtypes of their own.
static const zm_term *add_sweep(zm_graph *graph, const zm_form_draft *draft, zm_dtype dtype,
                                bool is_rounded_half) {
    zm_graph_count_operation(graph);
    return zm_graph_add(
        graph, &(zm_term){ZM_TERM_FORM, .type = {dtype, ZM_TYPED}, .n_operands = draft->n_operands,
                          .operands = draft->operands, .is_rounded_half = is_rounded_half,
                          .form = zm_graph_keep(graph, &draft->form, sizeof draft->form)});
}

static const zm_term *accumulate(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                                 zm_accumulator *of_reals, const void *context) {
    return zm_is_complex(x->type.dtype)
               ? zm_accumulate_complex(graph, reducer, x, of_reals, context)
               : of_reals(graph, reducer, x, context);
}

static const zm_term *scan_reals(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                                 const void *axes) {
    x = zm_accumulated(graph, reducer, x);
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_SCAN, x, *(const zm_axes *)axes);
    draft.form.reducer = reducer;
    return add_sweep(graph, &draft, x->type.dtype, false);
}

const zm_term *zm_term_scan(zm_graph *graph, zm_reducer reducer, const zm_term *x, zm_axes axes) {
    if (axes.count == 0) {
        x = zm_term_flatten(graph, x);
        axes = zm_axis(0);
    }
    return accumulate(graph, reducer, x, scan_reals, &axes);
}

typedef struct grouping {
    const zm_term *ids, *count;
} grouping;

static const zm_term *group_reals(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                                  const void *context) {
    const grouping *by = context;
    x = zm_accumulated(graph, reducer, x);
    zm_form_draft draft = zm_draft_form(graph, ZM_FORM_GROUPS, x, zm_axis(0));
    draft.form.reducer = reducer;
    draft_value(&draft, by->ids);
    zm_draft_integer(graph, &draft, by->count, "the number of groups");
    return add_sweep(graph, &draft, x->type.dtype, false);
}

const zm_term *zm_term_groups(zm_graph *graph, zm_reducer reducer, const zm_term *x,
                              const zm_term *ids, const zm_term *count) {
    const zm_dtype given = ids->type.dtype;
    if (zm_is_complex(given) || zm_is_float(given))
        return zm_graph_fail(graph, ZM_ERROR_DTYPE,
                             "the ids of %s must be integers, not %s: cast them, as in "
                             "i32(floor(x))",
                             graph->site.name, zm_dtype_name(given));
    if (!count)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "%s needs the number of groups, since a shape cannot depend on values",
                             graph->site.name);
    // A u64 that turns negative is past any count.
    ids = zm_convert(graph, ids, given == ZM_U32 || zm_dtype_size(given) == 8 ? ZM_I64 : ZM_I32);
    return accumulate(graph, reducer, x, group_reals, &(grouping){ids, count});
}

const zm_term *zm_term_bincount(zm_graph *graph, const zm_term *ids, const zm_term *weights,
                                const zm_term *length) {
    if (!length)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT,
                             "bincount needs a length, since a shape cannot depend on values: "
                             "write bincount(ids, length=256)");
    if (!weights)
        weights = zm_term_broadcast(graph, zm_term_literal(graph, zm_scalar_int(1)),
                                    (zm_term_shape){.model = ids});
    return zm_term_groups(graph, ZM_REDUCE_SUM, weights, ids, length);
}

static const zm_term *compress_reals(zm_graph *graph, const zm_term *mask, const zm_term *x,
                                     zm_axes axes, const zm_term *size, const zm_term *fill) {
    zm_form_draft draft =
        zm_draft_form(graph, ZM_FORM_COMPRESS, fill, axes.count ? axes : zm_axis(0));
    draft_value(&draft, axes.count ? x : zm_term_flatten(graph, x));
    draft_value(&draft, axes.count ? mask : zm_term_flatten(graph, mask));
    if (axes.count == 0) {
        draft_model(&draft, x);
        draft_model(&draft, mask);
    }
    if (size)
        zm_draft_integer(graph, &draft, size, "a size");
    return add_sweep(graph, &draft, x->type.dtype, zm_is_rounded_half(x));
}

const zm_term *zm_term_compress(zm_graph *graph, const zm_term *mask, const zm_term *x,
                                zm_axes axes, const zm_term *size, const zm_term *fill) {
    const zm_dtype dtype = x->type.dtype;
    if (x->type.strength == ZM_WEAK)
        x = zm_convert(graph, x, dtype);
    if (mask->type.dtype != ZM_BOOL)
        mask = zm_convert(graph, mask, ZM_BOOL);
    if (!fill || !zm_is_complex(dtype))
        fill = zm_term_filling(graph, x, fill);
    fill = zm_convert(graph, fill, dtype);
    if (!zm_is_complex(dtype))
        return compress_reals(graph, mask, x, axes, size, fill);
    const zm_term *parts[2];
    for (int part = 0; part < 2; part++)
        parts[part] = compress_reals(graph, mask, zm_term_part(graph, x, (zm_complex_part)part),
                                     axes, size, zm_term_part(graph, fill, (zm_complex_part)part));
    return zm_join_parts(graph, parts);
}

static const zm_term *mask_reals(zm_graph *graph, const zm_term *x, const void *mask) {
    zm_form_draft rows = zm_draft_form(graph, ZM_FORM_ROWS, x, zm_all_axes());
    draft_model(&rows, mask);
    zm_form_draft draft =
        zm_draft_form(graph, ZM_FORM_MASKED, zm_term_form(graph, &rows), zm_axis(0));
    draft_value(&draft, zm_term_flatten(graph, mask));
    return add_sweep(graph, &draft, x->type.dtype, true);
}

const zm_term *zm_term_masked(zm_graph *graph, const zm_term *x, const zm_term *mask) {
    if (mask->type.dtype != ZM_BOOL)
        return zm_graph_fail(graph, ZM_ERROR_DTYPE, "a mask must be of bools, not %s",
                             zm_dtype_name(mask->type.dtype));
    return zm_part_by_part(graph, x, mask_reals, mask);
}
