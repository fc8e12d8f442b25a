// Choosing among the stages of an op, by where its inputs are.
#ifndef ZM_PLAN_PROGRAM_VARIANTS_H
#define ZM_PLAN_PROGRAM_VARIANTS_H

#include "plan/program/assembler.h"

/// A variant, and the inputs in the order that it takes them.
typedef struct zm_choice {
    const zm_variant *variant;
    zm_machine_op *inputs[ZM_STAGE_OPERANDS];
} zm_choice;

/// The cheapest for the op that is being assembled, with the stages that must go before it.
zm_choice zm_choose_variant(const zm_assembler *a);

#endif
