// What the compiler and the planner need to know of each reducer.
#ifndef ZM_CORE_REDUCER_H
#define ZM_CORE_REDUCER_H

#include <zipmap/op.h>

/// The dtype in which a reducer takes integers and bools. Floats stay as they are, but for TRUTH.
typedef enum zm_accumulation {
    ZM_AS_THEY_ARE,
    ZM_IN_64_BITS,
    ZM_IN_F64,
    ZM_AS_TRUTH,
} zm_accumulation;

typedef struct zm_reducer_traits {
    zm_accumulation accumulation;
    zm_op joins;       ///< two partial results or, if it gives an index, the values at them
    bool has_identity; ///< so that it can reduce nothing
    int identity;      ///< -1 is a mask that is true
    bool gives_index;  ///< as an i64, rather than a value
} zm_reducer_traits;

extern const zm_reducer_traits zm_reducers[ZM_REDUCE_END];

static inline bool zm_reducer_gives_index(zm_reducer reducer) {
    return zm_reducers[reducer].gives_index;
}

#endif
