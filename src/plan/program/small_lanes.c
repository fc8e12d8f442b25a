// A small lane keeps the low bits of each value. They are enough for a modular op, such as a sum.
// Any other op, such as a comparison, needs operands whose ranges fit the lane.
#include "plan/program/small_lanes.h"

#include "core/dtype.h"
#include "core/error.h"
#include "core/integer.h"
#include "core/op.h"
#include "plan/program/ranges.h"

enum { REFUSED = -1, MOST_INPUTS = 3, MOST_GROWTH = 3 };

typedef struct rewriter {
    const zm_program *from;
    const zm_backend *backend;
    zm_range *ranges;
    int32_t *numbers; ///< of the instruction that stands for each old one
    zm_instruction *instructions;
    int32_t (*inputs)[MOST_INPUTS];
    int count;
    size_t size; ///< of a lane
} rewriter;

static int bits_of(const rewriter *r) { return 8 * (int)r->size; }

static int32_t add(rewriter *r, zm_instruction instruction, const int32_t *inputs) {
    for (int k = 0; k < instruction.n_inputs; k++)
        r->inputs[r->count][k] = inputs[k];
    instruction.inputs = r->inputs[r->count];
    r->instructions[r->count] = instruction;
    return r->count++;
}

static int32_t add_op(rewriter *r, zm_code code, bool is_signed, const int32_t *inputs) {
    const zm_dtype lanes = zm_integer_dtype(r->size, is_signed);
    if (!zm_variants_of(r->backend, code, lanes, false))
        return REFUSED;
    return add(r, (zm_instruction){ZM_DO_OP, lanes, lanes, zm_codes[code].arity, .code = code},
               inputs);
}

/// Small lanes have one code for those that compute the same on integers.
static zm_code plain_code(zm_code code) {
    switch (code) {
    case ZM_CODE_FMA: return ZM_CODE_MULTIPLY_ADD;
    case ZM_CODE_FMIN: return ZM_CODE_MINIMUM;
    case ZM_CODE_FMAX: return ZM_CODE_MAXIMUM;
    case ZM_CODE_LOGICAL_AND: return ZM_CODE_BITWISE_AND;
    case ZM_CODE_LOGICAL_OR: return ZM_CODE_BITWISE_OR;
    case ZM_CODE_LOGICAL_XOR: return ZM_CODE_BITWISE_XOR;
    case ZM_CODE_LOGICAL_NOT: return ZM_CODE_INVERT;
    default: return code;
    }
}

static bool divides(zm_code code) {
    return code == ZM_CODE_RIGHT_SHIFT_BY || code == ZM_CODE_FLOOR_DIVIDE_BY ||
           code == ZM_CODE_REMAINDER_BY || code == ZM_CODE_FMOD_BY;
}

static bool inputs_fit(const rewriter *r, const zm_instruction *op, int first, bool is_signed) {
    for (int k = first; k < op->n_inputs; k++)
        if (!zm_range_fits(r->ranges[op->inputs[k]], bits_of(r), is_signed))
            return false;
    return true;
}

/// Whether an op is `(x << n) >> n` for a constant n, which is how a narrow signed integer wraps.
static bool extends_sign(const rewriter *r, const zm_instruction *op) {
    if (op->code != ZM_CODE_RIGHT_SHIFT_BY || op->lanes != ZM_I32)
        return false;
    const zm_instruction *raised = &r->from->instructions[op->inputs[0]];
    const zm_range count = r->ranges[op->inputs[1]];
    return raised->kind == ZM_DO_OP && raised->code == ZM_CODE_LEFT_SHIFT_BY &&
           raised->inputs[1] == op->inputs[1] && count.low == count.high &&
           zm_range_fits(count, 5, false);
}

static int32_t add_sign_extension(rewriter *r, const zm_instruction *op) {
    const int32_t old = r->from->instructions[op->inputs[0]].inputs[0];
    const int kept = 32 - (int)r->ranges[op->inputs[1]].low;
    if (kept >= bits_of(r) || zm_range_fits(r->ranges[old], kept, true))
        return r->numbers[old];
    const zm_dtype lanes = zm_integer_dtype(r->size, true);
    const int32_t count = add(
        r, (zm_instruction){ZM_DO_CONSTANT, lanes, lanes, .constant.i32 = bits_of(r) - kept}, NULL);
    const int32_t raised =
        add_op(r, ZM_CODE_LEFT_SHIFT_BY, true, (const int32_t[]){r->numbers[old], count});
    return add_op(r, ZM_CODE_RIGHT_SHIFT_BY, true, (const int32_t[]){raised, count});
}

/// Whether an op is an `&` that keeps all the bits of a lane, which is how an unsigned one wraps.
static bool keeps_lane(const rewriter *r, const zm_instruction *op) {
    if (op->code != ZM_CODE_BITWISE_AND)
        return false;
    const zm_range kept = r->ranges[op->inputs[1]];
    return kept.low == kept.high && (kept.low + 1) % ((int64_t)1 << bits_of(r)) == 0;
}

static int32_t rewrite_op(rewriter *r, const zm_instruction *op, const int32_t *inputs) {
    const zm_code code = plain_code(op->code);
    if (extends_sign(r, op))
        return add_sign_extension(r, op);
    if (keeps_lane(r, op))
        return inputs[0];
    const int first_exact = code == ZM_CODE_LEFT_SHIFT_BY;
    const bool is_modular = (int)op->code < ZM_OP_END && zm_op_is_modular((zm_op)op->code);
    if (is_modular || inputs_fit(r, op, first_exact, false))
        return add_op(r, code, false, inputs);
    // Extending the sign keeps the unsigned order, which is that of masks, but not a quotient.
    if (inputs_fit(r, op, first_exact, true) && (op->lanes == ZM_I32 || !divides(code)))
        return add_op(r, code, op->lanes == ZM_I32, inputs);
    return REFUSED;
}

static int32_t rewrite(rewriter *r, zm_instruction instruction) {
    int32_t inputs[MOST_INPUTS] = {0};
    for (int k = 0; k < instruction.n_inputs; k++)
        inputs[k] = r->numbers[instruction.inputs[k]];
    const zm_dtype lanes = zm_integer_dtype(r->size, zm_is_signed(instruction.dtype));
    const zm_dtype stored =
        instruction.kind == ZM_DO_CONVERT ? instruction.lanes : instruction.dtype;
    const bool resizes = instruction.kind == ZM_DO_CONVERT || instruction.kind == ZM_DO_NARROW;
    if (instruction.kind == ZM_DO_OP)
        return rewrite_op(r, &instruction, inputs);
    if (resizes && stored != ZM_BOOL && zm_dtype_size(stored) == r->size)
        return inputs[0];
    if (instruction.kind == ZM_DO_CONVERT || zm_is_scalar(instruction.kind))
        instruction.dtype = lanes;
    return add(r, instruction, inputs);
}

static bool rewrite_all(rewriter *r) {
    r->count = 0;
    for (int k = 0; k < r->from->count; k++) {
        r->numbers[k] = rewrite(r, r->from->instructions[k]);
        if (r->numbers[k] == REFUSED)
            return false;
    }
    return true;
}

/// The size of the smallest lanes that an instruction could be in, whatever its range.
static size_t least_size(const zm_instruction *instruction) {
    const size_t size = zm_dtype_size(instruction->dtype);
    if (zm_is_float(instruction->dtype) || size == sizeof(uint64_t) ||
        instruction->kind == ZM_DO_CALL || instruction->kind == ZM_DO_REDUCE)
        return sizeof(uint32_t);
    if (instruction->kind == ZM_DO_OP)
        return zm_is_float(instruction->lanes) ? sizeof(uint32_t) : 1;
    if (instruction->kind == ZM_DO_CONVERT)
        return zm_dtype_size(instruction->lanes);
    return zm_is_scalar(instruction->kind) ? 1 : size;
}

/// Gives 4 or more if small lanes are of no use, as for a mere copy.
static size_t least_size_of(const zm_program *program, int64_t line, const zm_backend *backend) {
    size_t size = 1;
    while (size < sizeof(uint32_t) && zm_block_of(backend, size) > line)
        size *= 2;
    bool computes = false;
    for (int k = 0; k < program->count && size < sizeof(uint32_t); k++) {
        size = (size_t)zm_max64((int64_t)size, (int64_t)least_size(&program->instructions[k]));
        computes |= program->instructions[k].kind == ZM_DO_NARROW;
    }
    return computes ? size : sizeof(uint32_t);
}

zm_status zm_choose_small_lanes(zm_program *program, size_t *lane_size, const zm_pass *pass,
                                int64_t line, const zm_backend *backend, zm_arena *arena) {
    rewriter r = {program, backend, .size = least_size_of(program, line, backend)};
    if (r.size >= sizeof(uint32_t))
        return ZM_OK;
    r.ranges = ZM_NEW(arena, zm_range, program->count);
    r.numbers = ZM_NEW(arena, int32_t, program->count);
    r.instructions = ZM_NEW(arena, zm_instruction, MOST_GROWTH * program->count);
    r.inputs = zm_arena_take(arena, MOST_GROWTH * (size_t)program->count, sizeof *r.inputs);
    if (arena->failed)
        return zm_out_of_memory();
    zm_find_ranges(r.ranges, program, pass);
    for (; r.size < sizeof(uint32_t); r.size *= 2) {
        if (rewrite_all(&r)) {
            *program = (zm_program){r.count, r.instructions};
            *lane_size = r.size;
            break;
        }
    }
    return ZM_OK;
}
