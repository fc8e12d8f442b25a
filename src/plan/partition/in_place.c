// Which outputs may lie exactly on which inputs, with no copy.
#include "plan/partition/partitioner.h"

bool zm_may_overwrite(const zm_operand *write, const zm_operand *read) {
    return write->role == ZM_ROLE_OUTPUT && read->role == ZM_ROLE_INPUT && !read->gather &&
           write->size == read->size && zm_accesses_coincide(write->access, read->access);
}

/// Whether `writer` replaces each element of `read` at the very position at which it is read.
static bool is_replaced_in_step(const zm_operand *read, const zm_pass *writer, int output) {
    for (int k = writer->n_reads; k < writer->n_operands; k++)
        if (writer->operands[k].access->tensor == output &&
            zm_may_overwrite(&writer->operands[k], read))
            return true;
    return false;
}

static uint64_t read_out_of_step(const zm_pass *reader, const zm_pass *writer, int output) {
    uint64_t inputs = reader->inner_reads;
    for (const zm_operand *read = reader->operands; read < reader->operands + reader->n_reads;
         read++)
        if (read->role == ZM_ROLE_INPUT && !is_replaced_in_step(read, writer, output))
            inputs |= (uint64_t)1 << read->access->tensor;
    return inputs;
}

uint64_t zm_inputs_of(const zm_pass *pass) {
    uint64_t inputs = pass->inner_reads;
    for (const zm_operand *read = pass->operands; read < pass->operands + pass->n_reads; read++)
        if (read->role == ZM_ROLE_INPUT)
            inputs |= (uint64_t)1 << read->access->tensor;
    return inputs;
}

/// The inputs that are still read once pass `p` has begun to write its operand `written`, other
/// than by later passes. A pass can hold a store back until it has read the same position, but not
/// the result of a reduction. Earlier passes over the same slabs run again, for the next slab.
static uint64_t read_too_late(const zm_partition *partition, int p, int written) {
    const zm_pass *writer = partition->passes[p];
    const int output = writer->operands[written].access->tensor;
    uint64_t inputs =
        written < writer->n_ports ? read_out_of_step(writer, writer, output) : zm_inputs_of(writer);
    while (writer->slabs && --p >= 0 && partition->passes[p]->slabs == writer->slabs)
        inputs |= read_out_of_step(partition->passes[p], writer, output);
    return inputs;
}

void zm_find_in_place(zm_partition *partition, int n_inputs) {
    for (int output = 0; output < ZM_MAX_OUTPUTS; output++)
        partition->in_place[output] = UINT64_MAX;
    for (int p = partition->n_passes - 1; p >= 0; p--) {
        const zm_pass *pass = partition->passes[p];
        for (int k = pass->n_reads; k < pass->n_operands; k++)
            if (pass->operands[k].role == ZM_ROLE_OUTPUT)
                partition->in_place[pass->operands[k].access->tensor - n_inputs] &=
                    ~(partition->reads | read_too_late(partition, p, k));
        partition->reads |= zm_inputs_of(pass);
    }
}
