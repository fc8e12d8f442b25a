#include "core/reducer.h"

const zm_reducer_traits zm_reducers[ZM_REDUCE_END] = {
    [ZM_REDUCE_SUM] = {ZM_IN_64_BITS, ZM_OP_ADD, .has_identity = true, .identity = 0},
    [ZM_REDUCE_PROD] = {ZM_IN_64_BITS, ZM_OP_MULTIPLY, .has_identity = true, .identity = 1},
    [ZM_REDUCE_MEAN] = {ZM_IN_F64, ZM_OP_ADD, .has_identity = true, .identity = 0},
    [ZM_REDUCE_MIN] = {ZM_AS_THEY_ARE, ZM_OP_MINIMUM, .has_identity = false},
    [ZM_REDUCE_MAX] = {ZM_AS_THEY_ARE, ZM_OP_MAXIMUM, .has_identity = false},
    [ZM_REDUCE_ANY] = {ZM_AS_TRUTH, ZM_OP_BITWISE_OR, .has_identity = true, .identity = 0},
    [ZM_REDUCE_ALL] = {ZM_AS_TRUTH, ZM_OP_BITWISE_AND, .has_identity = true, .identity = -1},
    [ZM_REDUCE_ARGMIN] = {ZM_AS_THEY_ARE, ZM_OP_MINIMUM, .gives_index = true},
    [ZM_REDUCE_ARGMAX] = {ZM_AS_THEY_ARE, ZM_OP_MAXIMUM, .gives_index = true},
};
