#include "plan/program/variants.h"

#include "plan/program/banks.h"

enum { LOCATIONS = ZM_BANK + ZM_MAX_BANKS, IMPOSSIBLE = 1 << 20 };

/// An op may have a hundred variants, so what they have in common is worked out once.
typedef struct prices {
    int inputs[ZM_STAGE_OPERANDS][LOCATIONS];    ///< of taking each from each location
    uint8_t fills[ZM_STAGE_OPERANDS][LOCATIONS]; ///< the zm_bank_set that this overwrites
    int overwriting[1 << ZM_MAX_BANKS];          ///< by zm_bank_set
    int result[ZM_MAX_BANKS];
    int least; ///< that a variant could cost
} prices;

static void price_input(prices *p, const zm_assembler *a, int k) {
    const zm_machine_op *input = a->op->inputs[k];
    const bool is_held = zm_bank_of(a, input) != ZM_NO_BANK,
               is_scalar = input->scalar != ZM_NO_PORT;
    const int filling = is_held || is_scalar ? ZM_MOVE_PRICE : ZM_LOAD_PRICE;
    p->inputs[k][ZM_SCALAR_PORT] = is_scalar ? 0 : IMPOSSIBLE;
    p->inputs[k][ZM_MEMORY] = ZM_READ_PRICE;
    if (input->memory == ZM_NO_PORT)
        p->inputs[k][ZM_MEMORY] += ZM_SPILL_PRICE + (is_held ? 0 : filling);
    for (int bank = 0; bank < a->transfers->n_banks; bank++) {
        if (a->held[bank] != input) {
            p->inputs[k][ZM_BANK + bank] = filling;
            p->fills[k][ZM_BANK + bank] = (uint8_t)(1 << bank);
        }
    }
    p->least += is_held || is_scalar ? 0 : ZM_READ_PRICE;
}

static prices prices_of(const zm_assembler *a) {
    prices p = {0};
    int overwriting[ZM_MAX_BANKS] = {0};
    zm_price_banks(a, overwriting, p.result);
    for (zm_bank_set set = 1; set < 1 << ZM_MAX_BANKS; set++)
        p.overwriting[set] = p.overwriting[set & (set - 1)] + overwriting[__builtin_ctz(set)];
    for (int k = 0; k < a->op->n_inputs; k++)
        price_input(&p, a, k);
    return p;
}

static int input_at(int position, int swap) { return position < 2 ? position ^ swap : position; }

static int price_of(const prices *p, const zm_form *form, int n_inputs, int swap) {
    const int bank = form->result - ZM_BANK;
    zm_bank_set overwritten = 1U << bank;
    int price = p->result[bank];
    for (int k = 0; k < n_inputs; k++) {
        price += p->inputs[input_at(k, swap)][form->operands[k]];
        overwritten |= p->fills[input_at(k, swap)][form->operands[k]];
    }
    return price + p->overwriting[overwritten];
}

/// A form that names a bank twice needs the same input there.
static bool fits(const zm_machine_op *op, const zm_form *form, int swap) {
    for (int k = 1; k < op->n_inputs; k++)
        for (int i = 0; i < k; i++)
            if (form->operands[k] >= ZM_BANK && form->operands[k] == form->operands[i] &&
                op->inputs[input_at(k, swap)] != op->inputs[input_at(i, swap)])
                return false;
    return true;
}

zm_choice zm_choose_variant(const zm_assembler *a) {
    const zm_machine_op *op = a->op;
    const prices p = prices_of(a);
    const zm_variant *variant =
        zm_variants_of(a->target->backend, op->code, op->lanes, a->target->fast_math);
    zm_choice best = {.variant = variant}; // which is always possible
    int best_price = IMPOSSIBLE, best_swap = 0;
    for (; variant->run && best_price > p.least; variant++) {
        for (int swap = 0; swap <= zm_codes[op->code].commutes; swap++) {
            const int price = price_of(&p, &variant->form, op->n_inputs, swap);
            if (price < best_price && fits(op, &variant->form, swap)) {
                best.variant = variant;
                best_price = price;
                best_swap = swap;
            }
        }
    }
    for (int k = 0; k < op->n_inputs; k++)
        best.inputs[k] = op->inputs[input_at(k, best_swap)];
    return best;
}
