// What a back end offers for scans, groups and filters. These loops work on dense buffers, which a
// pass has filled, and none of their results depends on the width of the vectors.
#ifndef ZM_SIMD_SWEEPS_H
#define ZM_SIMD_SWEEPS_H

#include "simd/abi.h"

enum { ZM_MOST_UPCOMING = 8 };

/// Where the next slab lies in some dense inputs. A loop prefetches as many elements of each as it
/// works on, so that they come from memory in the meantime.
typedef struct zm_upcoming {
    int count;
    struct {
        uintptr_t at; ///< no pointer, as it may be past the end of its tensor
        int64_t size;
    } inputs[ZM_MOST_UPCOMING];
} zm_upcoming;

/// Running results, side by side. Each has an *extra* beside its value: what rounding has lost from
/// a float sum, or the exponent of a float product. Both arrays are padded to whole cache lines.
typedef struct zm_running {
    char *values, *extras;
} zm_running;

/// A scan goes leaf by leaf. An element's result is its *carry*, the result of all earlier leaves,
/// combined with the running *total* of its own leaf. A total does not depend on the carry, so
/// threads can find the totals first, and then each start anywhere.
typedef struct zm_scan_loops {
    /// Sets `count` results to the identity.
    void (*reset)(zm_running results, int64_t count);
    /// Scans, in place, a leaf of `length` neighbours in each of `count` rows that start `pitch`
    /// elements apart. Sets their totals. With `only_totals`, the values are left unspecified.
    void (*rows)(char *values, int64_t length, int64_t count, int64_t pitch,
                 const zm_running *carries, const zm_running *totals, bool only_totals,
                 zm_upcoming *next);
    /// The same down `count` columns, for the next `length` rows of a leaf. Updates their totals.
    void (*columns)(char *values, int64_t length, int64_t count, const zm_running *carries,
                    const zm_running *totals);
    /// Takes the totals of a leaf into the carries.
    void (*carry)(zm_running carries, zm_running totals, int64_t count);
} zm_scan_loops;

enum { ZM_MOST_COPIES = 4 };

/// Tables that follow each other in memory. Each has a row for each group: `width` cells and then,
/// for a sum of f64, as many rounding errors.
typedef struct zm_tables {
    char *rows; ///< the first row and column that are meant, in the first table
    int64_t n_rows, width;
    int64_t count, bytes; ///< of the tables, and from one to the next
    bool has_spare; ///< rows have one value, and each table one more row, for the ids that it lacks
} zm_tables;

/// Rows of values, each with the id of its group.
typedef struct zm_labelled {
    const char *values, *ids;
    int64_t length, width;
    int64_t id_size;  ///< 4 or 8; ids are signed
    int64_t first_id; ///< that of the tables' first row
    bool is_uniform;  ///< one value stands for all; only for a sum of integers, and a width of 1
} zm_labelled;

typedef struct zm_group_loops {
    int cell_size; ///< that of a value, but a sum of f32 is kept in f64
    int planes;    ///< 2 if a row has rounding errors, and else 1
    /// Sets `n_columns` of each row to the identity.
    void (*reset)(const zm_tables *tables, int64_t n_columns);
    /// Takes each row of `from` into that of its group, if the tables have one. They take turns, so
    /// that a run of equal ids need not wait for each store: there are 1, 2 or ZM_MOST_COPIES.
    void (*scatter)(const zm_tables *tables, const zm_labelled *from, zm_upcoming *next);
    /// Combines the tables in order, which spoils the first, and writes dense rows of results.
    void (*collect)(char *to, const zm_tables *tables);
} zm_group_loops;

/// Masks have lanes of this width.
typedef struct zm_filter_loops {
    int64_t (*count)(const char *masks, int64_t length);
    /// Moves the values whose mask is set to the front, and gives their count. They have the size
    /// of a lane or, beside 32-bit masks, any smaller `size`.
    int64_t (*keep)(char *values, int64_t size, const char *masks, int64_t length);
} zm_filter_loops;

/// For SUM, PROD, MIN and MAX, though groups have no PROD.
typedef const zm_scan_loops zm_scan_table[ZM_REDUCE_END][ZM_BODY_END];
typedef const zm_group_loops zm_group_table[ZM_REDUCE_END][ZM_BODY_END];

/// Those of one lane width.
typedef struct zm_sweep_loops {
    zm_scan_table *scans;
    zm_group_table *groups;
    const zm_filter_loops *filters;
} zm_sweep_loops;

const zm_scan_loops *zm_scan_loops_of(const zm_backend *backend, zm_reducer reducer,
                                      zm_dtype dtype);
const zm_group_loops *zm_group_loops_of(const zm_backend *backend, zm_reducer reducer,
                                        zm_dtype dtype);

const zm_filter_loops *zm_filter_loops_of(const zm_backend *backend, zm_dtype mask);

#endif
