#include "core/op.h"

#include "core/complex_formulas.h"
#include "core/error.h"

typedef struct op_row {
    zm_op_traits traits;
    bool ignores_sign; ///< one body serves signed and unsigned integers
    zm_rule rule;
    bool is_math;
} op_row;

/// By the `bodies` column of ops.def.
enum { SIGNLESS_I = true, SIGNLESS_FI = true };
enum { SIGNLESS_F = false, SIGNLESS_FAST = false, SIGNLESS_SU = false, SIGNLESS_FSU = false };

static const op_row ops[ZM_OP_END] = {
#define ZM_OP(ID, name, arity, spelling, rule, bodies, form)                                       \
    [ZM_OP_##ID] = {{#name, spelling, arity}, SIGNLESS_##bodies, ZM_RULE_##rule, false},
#define ZM_MATH_OP(ID, name, arity, spelling, rule, bodies, form)                                  \
    [ZM_OP_##ID] = {{#name, spelling, arity}, SIGNLESS_##bodies, ZM_RULE_##rule, true},
#include <zipmap/ops.def>
};

static const struct {
    const char *name;
    zm_op op;
} numpy_names[] = {
    {"where", ZM_OP_SELECT},
    {"power", ZM_OP_POW},
    {"absolute", ZM_OP_ABS},
    {"mod", ZM_OP_REMAINDER},
    {"true_divide", ZM_OP_DIVIDE},
    {"fix", ZM_OP_TRUNC},
    {"arcsin", ZM_OP_ASIN},
    {"arccos", ZM_OP_ACOS},
    {"arctan", ZM_OP_ATAN},
    {"arctan2", ZM_OP_ATAN2},
    {"arcsinh", ZM_OP_ASINH},
    {"arccosh", ZM_OP_ACOSH},
    {"arctanh", ZM_OP_ATANH},
    {"bitwise_not", ZM_OP_INVERT},
    {"bitwise_invert", ZM_OP_INVERT},
    {"bitwise_left_shift", ZM_OP_LEFT_SHIFT},
    {"bitwise_right_shift", ZM_OP_RIGHT_SHIFT},
};

static const char *const reducer_names[ZM_REDUCE_END] = {
    [ZM_REDUCE_NONE] = "none",
#define ZM_REDUCER(ID, name) [ZM_REDUCE_##ID] = #name,
#include <zipmap/reducers.def>
};

const zm_op_traits *zm_op_info(zm_op op) {
    return (int)op > 0 && (int)op < ZM_OP_END ? &ops[op].traits : NULL;
}

const char *zm_op_name(zm_op op) { return zm_op_info(op) ? ops[op].traits.name : "invalid"; }

zm_rule zm_op_rule(zm_op op) { return ops[op].rule; }

bool zm_op_is_modular(zm_op op) { return ops[op].rule != ZM_RULE_COMPARE && ops[op].ignores_sign; }

bool zm_op_is_math(zm_op op) { return ops[op].is_math; }

bool zm_op_accepts(zm_op op, zm_dtype dtype) {
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    if (!zm_op_info(op) || !traits)
        return false;
    if (traits->kind == ZM_KIND_COMPLEX)
        return zm_complex_formulas[op] != NULL;
    switch (ops[op].rule) {
    case ZM_RULE_NUMERIC: return dtype != ZM_BOOL;
    case ZM_RULE_BITWISE:
    case ZM_RULE_COUNT:
    case ZM_RULE_SHIFT: return !traits->is_float;
    default: return true;
    }
}

zm_op zm_op_find(const char *name, size_t length) {
    for (int op = 1; op < ZM_OP_END; op++)
        if (zm_spells(name, length, ops[op].traits.name))
            return (zm_op)op;
    for (size_t k = 0; k < sizeof numpy_names / sizeof *numpy_names; k++)
        if (zm_spells(name, length, numpy_names[k].name))
            return numpy_names[k].op;
    return ZM_OP_INVALID;
}

zm_status zm_op_parse(zm_op *out, const char *name) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(name);
    const zm_op op = zm_op_find(name, strlen(name));
    if (op == ZM_OP_INVALID)
        return zm_fail(ZM_ERROR_NAME, "unknown op '%s'", name);
    *out = op;
    return ZM_OK;
}

const char *zm_reducer_name(zm_reducer reducer) {
    return (int)reducer >= 0 && (int)reducer < ZM_REDUCE_END ? reducer_names[reducer] : "invalid";
}

zm_reducer zm_reducer_find(const char *name, size_t length) {
    for (int reducer = 1; reducer < ZM_REDUCE_END; reducer++)
        if (zm_spells(name, length, reducer_names[reducer]))
            return (zm_reducer)reducer;
    if (zm_spells(name, length, "amin"))
        return ZM_REDUCE_MIN;
    return zm_spells(name, length, "amax") ? ZM_REDUCE_MAX : ZM_REDUCE_NONE;
}

zm_status zm_reducer_parse(zm_reducer *out, const char *name) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(name);
    const zm_reducer reducer = zm_reducer_find(name, strlen(name));
    if (reducer == ZM_REDUCE_NONE)
        return zm_fail(ZM_ERROR_NAME, "unknown reducer '%s'", name);
    *out = reducer;
    return ZM_OK;
}

zm_axes zm_axis(int axis) { return (zm_axes){.count = 1, .axis = {axis}}; }

zm_axes zm_all_axes(void) { return (zm_axes){0}; }
