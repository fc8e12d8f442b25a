// Allocating the banks of registers. The value that makes way is the one whose next use is
// furthest.
#ifndef ZM_PLAN_PROGRAM_BANKS_H
#define ZM_PLAN_PROGRAM_BANKS_H

#include "plan/program/assembler.h"

/// What stages cost, roughly in proportion to their time. Smaller amounts settle ties.
enum {
    ZM_READ_PRICE = 96,   ///< of an operand in memory
    ZM_MOVE_PRICE = 160,  ///< from bank to bank, or of a splat
    ZM_LOAD_PRICE = 224,  ///< into a bank
    ZM_SPILL_PRICE = 384, ///< into a slot
};

/// A bit for each bank.
typedef unsigned zm_bank_set;

/// The first bank that holds `value`, or ZM_NO_BANK.
int zm_bank_of(const zm_assembler *a, const zm_machine_op *value);

/// For each bank, the price of overwriting it for the op that is being assembled, and what it adds
/// to leave the op's result there.
void zm_price_banks(const zm_assembler *a, int *overwriting, int *result);

/// The bank in which it is cheapest to leave the result of the op that is being assembled.
int zm_cheapest_bank(const zm_assembler *a);

/// Saves a bank's value, if it must be saved, in a free bank that is not `taken` or else in a slot.
void zm_vacate(zm_assembler *a, int bank, zm_bank_set taken);

/// Before a stage that may overwrite every bank but the first.
void zm_vacate_others(zm_assembler *a);

/// Brings a value into a bank. The banks that are `taken` keep their values.
void zm_hold(zm_assembler *a, zm_machine_op *value, int bank, zm_bank_set taken);

/// Brings a value into any bank, and gives that.
int zm_hold_anywhere(zm_assembler *a, zm_machine_op *value);

void zm_put_in_memory(zm_assembler *a, zm_machine_op *value);

#endif
