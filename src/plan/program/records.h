// The stages for records that are not packed: one loads all their fields, and one stores them.
#ifndef ZM_PLAN_PROGRAM_RECORDS_H
#define ZM_PLAN_PROGRAM_RECORDS_H

#include "plan/program/assembler.h"

/// Of a load or a store.
static inline bool zm_is_field(const zm_assembler *a, const zm_machine_op *op) {
    return a->tiling->traversals[op->instruction->port].field.count > 0;
}

/// Makes the last store to each run of records take in the others. Its inputs are then the fields.
void zm_join_field_stores(const zm_assembler *a, zm_machine_op **ops);

/// Unless the load of another field has done so already.
void zm_load_records(zm_assembler *a, zm_machine_op *op);
void zm_store_records(zm_assembler *a, const zm_machine_op *op);

#endif
