#include "run/tile.h"

#include <string.h>

#include "run/box.h"
#include "run/fold.h"
#include "run/line.h"

int64_t zm_start_of(const zm_walk *walk, const zm_operand *operand) {
    int64_t start = operand->start;
    if (walk->slab && operand->buffer->role != ZM_ROLE_LOCAL)
        for (zm_axis_set axes = walk->schedule->slabs.axes; axes; axes &= axes - 1)
            start +=
                walk->slab->at[__builtin_ctz(axes)] * operand->buffer->strides[__builtin_ctz(axes)];
    return start;
}

void zm_walk_begin(zm_walk *walk, const zm_schedule *schedule, const zm_pass *pass,
                   const zm_worker *worker, const zm_slab *slab) {
    walk->schedule = schedule;
    walk->pass = pass;
    walk->worker = worker;
    walk->slab = slab;
    walk->depth = 0;
    for (int d = 0; d < pass->n_dims; d++) {
        const zm_dim *dim = &pass->dims[d];
        walk->ends[d] = slab && dim->per_slab_row ? dim->per_slab_row * slab->rows : dim->extent;
        walk->at[d] = 0;
    }
    for (int k = 0; k < pass->n_operands; k++) {
        const zm_operand *operand = &pass->operands[k];
        zm_cursor *cursor = &worker->cursors[k];
        cursor->origin = operand->buffer ? zm_origin_of(walk, operand->buffer) : NULL;
        cursor->start = slab && operand->buffer ? zm_start_of(walk, operand) : operand->start;
        cursor->held.length = 0;
    }
}

void zm_walk_seek(zm_walk *walk, bool reduced, int64_t index) {
    for (int d = 0; d < walk->pass->n_dims; d++) {
        const zm_dim *dim = &walk->pass->dims[d];
        if (dim->reduced == reduced) {
            const int64_t tiles = zm_pieces(walk->ends[d], dim->tile);
            walk->at[d] = index % tiles * dim->tile;
            index /= tiles;
        }
    }
}

void zm_walk_measure(zm_walk *walk) {
    const zm_pass *pass = walk->pass;
    walk->n_lines = walk->length = 1;
    for (int d = 0; d < pass->n_tile_dims; d++) {
        walk->extents[d] = zm_least(pass->dims[d].tile, walk->ends[d] - walk->at[d]);
        if (d > 0 && pass->by_lines)
            walk->n_lines = walk->extents[d];
        else
            walk->length *= walk->extents[d];
    }
}

/// The dims of a packed operand's scratch: one line is enough if all are alike.
static int packed_dims(const zm_pass *pass, const zm_operand *operand) {
    return pass->by_lines && !operand->line_step ? 1 : pass->n_tile_dims;
}

/// An input that is broadcast across tiles is packed once.
static void pack(const zm_walk *walk, const zm_operand *operand, zm_cursor *cursor) {
    if (cursor->held.length >= walk->length && cursor->held.n_lines >= walk->n_lines &&
        cursor->held.offset == cursor->offset)
        return;
    cursor->held.length = walk->length;
    cursor->held.n_lines = walk->n_lines;
    cursor->held.offset = cursor->offset;
    zm_copy_box(walk->schedule->backend, &(zm_box){operand->size, packed_dims(walk->pass, operand),
                                                   walk->extents, cursor->line, walk->pass->packed,
                                                   cursor->origin + cursor->offset * operand->size,
                                                   operand->strides, false});
}

static void unpack(const zm_walk *walk, const zm_operand *operand, const zm_cursor *cursor) {
    zm_copy_box(walk->schedule->backend,
                &(zm_box){operand->size, walk->pass->n_tile_dims, walk->extents,
                          cursor->origin + cursor->offset * operand->size, operand->strides,
                          walk->worker->scratch + operand->scratch, walk->pass->packed, true});
}

static void set_counter(const zm_operand *operand, const zm_cursor *cursor) {
    if (operand->size == sizeof(int64_t))
        memcpy(cursor->line, &cursor->offset, sizeof(int64_t));
    else
        memcpy(cursor->line, &(uint32_t){(uint32_t)cursor->offset}, sizeof(uint32_t));
}

static void open_operand(const zm_walk *walk, const zm_operand *operand, zm_cursor *cursor) {
    cursor->offset = cursor->start + zm_offset_of(walk, operand);
    if (operand->access == ZM_ACCESS_DIRECT || operand->access == ZM_ACCESS_SCALAR) {
        cursor->line = cursor->origin + cursor->offset * operand->size;
        return;
    }
    cursor->line = operand->table ? operand->table : walk->worker->scratch + operand->scratch;
    if (operand->access == ZM_ACCESS_COUNTER)
        set_counter(operand, cursor);
    else if (operand->access == ZM_ACCESS_PACKED && !operand->writes)
        pack(walk, operand, cursor);
}

static void next_line(const zm_operand *operand, zm_cursor *cursor) {
    cursor->line += operand->line_step;
    if (operand->access == ZM_ACCESS_COUNTER) {
        cursor->offset += operand->strides[1];
        set_counter(operand, cursor);
    }
}

void zm_run_tile(zm_walk *walk) {
    const zm_pass *pass = walk->pass;
    zm_cursor *cursors = walk->worker->cursors;
    zm_walk_measure(walk);
    for (int k = 0; k < pass->n_operands; k++)
        open_operand(walk, &pass->operands[k], &cursors[k]);
    bool folds_wait = false;
    for (int64_t line = 0;; line++) {
        const bool is_last = line == walk->n_lines - 1;
        if (line < 2 && pass->n_folds)
            folds_wait = zm_folds_prepare(walk, line);
        if (pass->n_steps)
            zm_run_line(walk->schedule->backend, pass, walk->worker, walk->length);
        for (int k = 0; k < pass->n_folds && (is_last || !folds_wait); k++)
            zm_fold_line(walk, &pass->folds[k], line);
        if (is_last)
            break;
        for (int k = 0; k < pass->n_operands; k++)
            next_line(&pass->operands[k], &cursors[k]);
    }
    for (int k = 0; k < pass->n_operands && pass->unpacks; k++)
        if (pass->operands[k].writes && pass->operands[k].access == ZM_ACCESS_PACKED)
            unpack(walk, &pass->operands[k], &cursors[k]);
}
