#include "plan/shape/pieces.h"

/// An axis, or the part of one between two splits, with the seams that may cut it.
typedef struct digit {
    zm_piece_loop loop;
    const zm_seam *first, *end;
} digit;

/// Lists the digits from the innermost, and gives their count. A split that does not divide the
/// axis along with those before it is passed over.
static int find_digits(digit *digits, const zm_extents *extents, zm_seams seams,
                       zm_axis_set depths) {
    int count = 0;
    int next = 0;
    for (int depth = 0; depth < extents->rank; depth++) {
        const int64_t extent = zm_extent_at(extents, depth);
        const bool wanted = zm_has(depths, depth) && extent > 1;
        int64_t step = 1;
        int first = next;
        for (; next < seams.count && seams.seams[next].depth == depth; next++) {
            const zm_seam *seam = &seams.seams[next];
            if (wanted && seam->is_split && seam->at % step == 0 && extent % seam->at == 0) {
                digits[count++] =
                    (digit){{depth, step, seam->at / step}, &seams.seams[first], seam};
                step = seam->at;
                first = next;
            }
        }
        if (wanted)
            digits[count++] = (digit){{depth, step, extent / step},
                                      first < next ? &seams.seams[first] : NULL,
                                      first < next ? &seams.seams[next] : NULL};
    }
    return count;
}

static bool cuts(const zm_seam *seam, const digit *d) {
    return !seam->is_split && seam->at % d->loop.step == 0;
}

static int64_t pieces_along(const digit *d) {
    int64_t count = 1;
    for (const zm_seam *seam = d->first; seam != d->end; seam++)
        count += cuts(seam, d);
    return count;
}

int64_t zm_count_pieces(const zm_extents *extents, zm_seams seams, zm_axis_set depths) {
    if (seams.count == 0)
        return 1;
    digit digits[ZM_MAX_RANK];
    int64_t count = 1;
    for (int k = find_digits(digits, extents, seams, depths) - 1; k >= 0; k--)
        if (__builtin_mul_overflow(count, pieces_along(&digits[k]), &count))
            return INT64_MAX;
    return count;
}

/// Adds the `index`th interval of a digit to a piece.
static void add_interval(zm_piece *piece, const digit *d, int64_t index) {
    int64_t begin = 0, end = d->loop.extent;
    for (const zm_seam *seam = d->first; seam != d->end && index >= 0; seam++)
        if (cuts(seam, d))
            *(index-- > 0 ? &begin : &end) = seam->at / d->loop.step;
    piece->start[d->loop.depth] += begin * d->loop.step;
    if (end - begin > 1)
        piece->loops[piece->n_loops++] = (zm_piece_loop){d->loop.depth, d->loop.step, end - begin};
}

zm_piece zm_piece_at(const zm_extents *extents, zm_seams seams, zm_axis_set depths, int64_t index) {
    zm_piece piece = {0};
    digit digits[ZM_MAX_RANK];
    const int n_digits = find_digits(digits, extents, seams, depths);
    for (const digit *d = digits; d < digits + n_digits; d++) {
        const int64_t count = pieces_along(d);
        add_interval(&piece, d, index % count);
        index /= count;
    }
    return piece;
}
