// Gives the operands and slots of a pass their places in a worker's scratch.
#include "plan/planner.h"
#include "plan/tuning.h"

/// So short that what one span leaves in scratch is still in the L1 cache for the next to reuse.
static int64_t span_of(const zm_pass *pass, bool beyond_cache) {
    const int64_t line = zm_pieces(zm_line_length(pass), ZM_MAX_BLOCK) * ZM_MAX_BLOCK;
    int64_t bytes = 0;
    for (int k = 0; k < pass->n_fixtures; k++)
        if (!pass->fixtures[k].constant)
            bytes += (int64_t)zm_dtype_size(pass->fixtures[k].dtype);
    for (int k = 0; k < pass->n_operands; k++)
        if (pass->operands[k].hazards)
            bytes += pass->operands[k].size;
    if (bytes == 0 && pass->n_steps <= 1)
        return line;
    for (int k = 0; k < pass->n_operands; k++)
        bytes += pass->operands[k].step;
    const bool takes_turns = beyond_cache && pass->n_steps > 1;
    int64_t span = ZM_MAX_BLOCK << takes_turns;
    while (span < line && 2 * span * bytes <= (takes_turns ? ZM_SHORT_SPAN_BYTES : ZM_SPAN_BYTES))
        span *= 2;
    return zm_least(span, line);
}

/// In elements. A tail may run up to a block past the end of a line.
static int64_t room_for(const zm_operand *operand, const zm_pass *pass) {
    switch (operand->access) {
    case ZM_ACCESS_DIRECT: return operand->hazards ? pass->span : ZM_MAX_BLOCK;
    case ZM_ACCESS_PACKED:
        return (operand->line_step ? pass->packed[1] * pass->dims[1].tile : zm_line_length(pass)) +
               ZM_MAX_BLOCK;
    case ZM_ACCESS_LINE:
        return operand->line_step / operand->size * pass->dims[1].tile + zm_line_length(pass) +
               ZM_MAX_BLOCK;
    case ZM_ACCESS_TABLE: return 0;
    default: return 1;
    }
}

void zm_place_scratch(zm_pass *pass, zm_planner *planner) {
    pass->span = span_of(pass, planner->beyond_cache);
    for (int k = 0; k < pass->n_operands; k++) {
        zm_operand *operand = &pass->operands[k];
        operand->scratch =
            zm_take_scratch(planner, (size_t)(room_for(operand, pass) * operand->size));
        pass->has_hazards |= operand->hazards != 0;
    }
    for (int k = 0; k < pass->n_fixtures; k++) {
        zm_fixture *slot = &pass->fixtures[k];
        // A cache line more, so that slots do not all fall on the same sets.
        if (!slot->constant)
            slot->scratch =
                zm_take_scratch(planner, (size_t)pass->span * zm_dtype_size(slot->dtype) + 1);
    }
}
