// Fuses neighbouring instructions into single stages. That saves a jump, and often a trip through a
// slot, which costs several times as much.
#include "core/dtype.h"
#include "plan/program/machine.h"

/// An op on the result of another. It takes the inner op's operands, then the rest of the outer's.
typedef struct pattern {
    zm_code outer, inner, fused;
    int position; ///< of the inner op among the outer's operands; either, if the outer commutes
    bool swaps;   ///< the inner op's operands
} pattern;

static const pattern patterns[] = {
    {ZM_CODE_ADD, ZM_CODE_MULTIPLY, ZM_CODE_MULTIPLY_ADD, 0, false},
    {ZM_CODE_SUBTRACT, ZM_CODE_MULTIPLY, ZM_CODE_MULTIPLY_SUBTRACT, 0, false},
    {ZM_CODE_SUBTRACT, ZM_CODE_MULTIPLY, ZM_CODE_SUBTRACT_PRODUCT, 1, false},
    {ZM_CODE_MINIMUM, ZM_CODE_MAXIMUM, ZM_CODE_CLIP, 0, false},
    {ZM_CODE_SELECT, ZM_CODE_LESS, ZM_CODE_SELECT_LESS, 0, false},
    {ZM_CODE_SELECT, ZM_CODE_GREATER, ZM_CODE_SELECT_LESS, 0, true},
    {ZM_CODE_SELECT, ZM_CODE_LESS_EQUAL, ZM_CODE_SELECT_LESS_EQUAL, 0, false},
    {ZM_CODE_SELECT, ZM_CODE_GREATER_EQUAL, ZM_CODE_SELECT_LESS_EQUAL, 0, true},
};

/// Whether an op is computed for one user alone, and so would reach it in registers.
static bool is_transient(const zm_machine_op *op) { return op->uses == 1 && op->n_inputs > 0; }

/// The operand that an op can convert as it loads, which spares the other a slot; or else -1.
static int converted_operand(const zm_machine_op *op) {
    if (op->code != ZM_CODE_ADD && op->code != ZM_CODE_SUBTRACT && op->code != ZM_CODE_MULTIPLY)
        return -1;
    for (int k = 1; k >= 0; k--) {
        const zm_machine_op *input = op->inputs[k];
        if (input->kind == ZM_DO_CONVERT && input->uses == 1 && input->lanes != ZM_BOOL &&
            input->inputs[0]->kind == ZM_DO_LOAD && op->inputs[!k]->n_inputs > 0 &&
            zm_is_float(input->lanes) == zm_is_float(op->lanes))
            return k;
    }
    return -1;
}

static void fuse_conversion(zm_machine_op *op, int position) {
    const zm_machine_op *conversion = op->inputs[position];
    op->inputs[0] = op->inputs[!position];
    op->inputs[1] = conversion->inputs[0];
    op->converts = conversion->lanes;
    op->reversed = position == 0;
}

/// A 64-bit mask is stored as a bool without passing through 32 bits.
static void fuse_mask_store(zm_machine_op *op) {
    const zm_machine_op *mask = op->inputs[0];
    if (op->dtype == ZM_BOOL && mask->kind == ZM_DO_CONVERT && mask->uses == 1 &&
        zm_dtype_size(mask->lanes) == sizeof(uint64_t))
        op->inputs[0] = mask->inputs[0];
}

static bool matches(const pattern *p, const zm_machine_op *outer, int position,
                    const zm_backend *backend) {
    const zm_machine_op *inner = outer->inputs[position];
    if (inner->code != p->inner || inner->uses > 1 || inner->visited ||
        converted_operand(inner) >= 0 || !zm_variants_of(backend, p->fused, inner->lanes, false))
        return false;
    if (p->outer != ZM_CODE_SELECT)
        return inner->lanes == outer->lanes;
    // This pays where a branch is in registers; where the comparison is, it is better left apart.
    const bool has_banks = zm_is_common(backend, ZM_CODE_SELECT, outer->lanes);
    for (int k = 0; k < 2; k++)
        if (has_banks ? inner->inputs[k]->n_inputs > 0 : is_transient(inner->inputs[k]))
            return false;
    return is_transient(outer->inputs[1]) || is_transient(outer->inputs[2]);
}

static void apply(const pattern *p, zm_machine_op *outer, int position) {
    const zm_machine_op *inner = outer->inputs[position];
    zm_machine_op *inputs[ZM_STAGE_OPERANDS] = {inner->inputs[p->swaps], inner->inputs[!p->swaps]};
    int count = 2;
    for (int k = 0; k < outer->n_inputs; k++)
        if (k != position)
            inputs[count++] = outer->inputs[k];
    for (int k = 0; k < count; k++)
        outer->inputs[k] = inputs[k];
    outer->n_inputs = count;
    outer->code = p->fused;
    outer->lanes = inner->lanes;
}

// Of two inner ops the cheaper is fused, which leaves the registers to the other.
static void fuse_pair(zm_machine_op *outer, const zm_backend *backend) {
    const pattern *best = NULL;
    int best_position = 0;
    for (const pattern *p = patterns; p < patterns + sizeof patterns / sizeof *patterns; p++) {
        for (int swap = 0; p->outer == outer->code && swap <= zm_codes[p->outer].commutes; swap++) {
            const int position = p->position ^ swap;
            if (matches(p, outer, position, backend) &&
                (!best || outer->inputs[position]->cost < outer->inputs[best_position]->cost)) {
                best = p;
                best_position = position;
            }
        }
    }
    if (best)
        apply(best, outer, best_position);
}

/// Two steps of a polynomial, (sum * x + first) * x + second, load x once.
static void fuse_horner(zm_machine_op *outer, const zm_backend *backend) {
    const zm_code fused = outer->code == ZM_CODE_FMA ? ZM_CODE_HORNER_FMA : ZM_CODE_HORNER;
    if (outer->inputs[2]->kind != ZM_DO_CONSTANT ||
        !zm_variants_of(backend, fused, outer->lanes, false))
        return;
    for (int k = 0; k < 2; k++) {
        zm_machine_op *inner = outer->inputs[k];
        zm_machine_op *x = outer->inputs[1 - k];
        if (inner->kind != ZM_DO_OP || inner->uses > 1 || inner->visited)
            continue;
        fuse_pair(inner, backend);
        if (inner->code != outer->code || inner->lanes != outer->lanes ||
            inner->inputs[2]->kind != ZM_DO_CONSTANT || x->kind == ZM_DO_CONSTANT ||
            (inner->inputs[0] != x && inner->inputs[1] != x))
            continue;
        outer->inputs[3] = outer->inputs[2];
        outer->inputs[2] = inner->inputs[2];
        outer->inputs[0] = inner->inputs[inner->inputs[0] == x];
        outer->inputs[1] = x;
        outer->n_inputs = 4;
        outer->code = fused;
        x->uses--;
        return;
    }
}

/// Of a float sum, an operand that it reads from memory; or else -1.
static int loaded_term(const zm_machine_op *op) {
    if (op->code != ZM_CODE_ADD || !zm_is_float(op->lanes))
        return -1;
    return op->inputs[1]->kind == ZM_DO_LOAD ? 1 : op->inputs[0]->kind == ZM_DO_LOAD ? 0 : -1;
}

/// One stage adds three or four terms in their order, if all but the first come from memory.
static void fuse_series(zm_machine_op *outer) {
    zm_machine_op *terms[ZM_STAGE_OPERANDS]; // from the last
    zm_machine_op *rest = outer;
    int count = 0;
    do {
        const int k = loaded_term(rest);
        if (k < 0)
            break;
        terms[count++] = rest->inputs[k];
        rest = rest->inputs[!k];
    } while (count < ZM_STAGE_OPERANDS - 1 && rest->uses == 1 && !rest->visited);
    if (count < 2)
        return;
    terms[count++] = rest;
    for (int k = 0; k < count; k++)
        outer->inputs[k] = terms[count - 1 - k];
    outer->n_inputs = count;
    outer->code = count == ZM_STAGE_OPERANDS ? ZM_CODE_ADD_FOUR : ZM_CODE_ADD_THREE;
}

/// where(isnan(x), y, x) tests x again even if others share the test, since a mask would wait in a
/// slot.
static void fuse_nan_test(zm_machine_op *op) {
    zm_machine_op *test = op->inputs[0];
    if (op->code != ZM_CODE_SELECT || test->code != ZM_CODE_ISNAN ||
        test->inputs[0] != op->inputs[2])
        return;
    op->code = ZM_CODE_REPLACE_NAN;
    op->lanes = test->lanes;
    op->inputs[0] = op->inputs[2];
    op->n_inputs = 2;
    if (--test->uses == 0)
        op->inputs[0]->uses--;
}

/// Takes the negation out of a product that nothing else uses, if it has one.
static bool drop_sign(zm_machine_op *product) {
    if (product->code != ZM_CODE_MULTIPLY || product->uses > 1 || product->visited)
        return false;
    for (int k = 0; k < 2; k++) {
        zm_machine_op *factor = product->inputs[k];
        if (factor->code == ZM_CODE_NEGATIVE && !factor->visited) {
            product->inputs[k] = factor->inputs[0];
            product->inputs[k]->uses += --factor->uses > 0;
            return true;
        }
    }
    return false;
}

void zm_fuse_sign(zm_machine_op *op) {
    if (op->code != ZM_CODE_ADD && op->code != ZM_CODE_SUBTRACT)
        return;
    if (drop_sign(op->inputs[1])) {
        op->code = op->code == ZM_CODE_ADD ? ZM_CODE_SUBTRACT : ZM_CODE_ADD;
    } else if (op->code == ZM_CODE_ADD && drop_sign(op->inputs[0])) {
        zm_machine_op *product = op->inputs[0];
        op->inputs[0] = op->inputs[1];
        op->inputs[1] = product;
        op->code = ZM_CODE_SUBTRACT;
    }
}

void zm_fuse(zm_machine_op *op, const zm_backend *backend) {
    if (op->kind == ZM_DO_NARROW)
        fuse_mask_store(op);
    if (op->kind != ZM_DO_OP)
        return;
    zm_fuse_sign(op);
    fuse_nan_test(op);
    const int converted = converted_operand(op);
    if (converted >= 0) {
        fuse_conversion(op, converted);
        return;
    }
    if (op->code == ZM_CODE_MULTIPLY && op->inputs[0] == op->inputs[1] &&
        zm_variants_of(backend, ZM_CODE_SQUARE, op->lanes, false)) {
        op->code = ZM_CODE_SQUARE;
        op->n_inputs = 1;
        op->inputs[0]->uses--;
    }
    fuse_pair(op, backend);
    fuse_series(op);
    if (op->code == ZM_CODE_MULTIPLY_ADD || op->code == ZM_CODE_FMA)
        fuse_horner(op, backend);
}
