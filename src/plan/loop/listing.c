#include "plan/loop/listing.h"

#include "core/error.h"
#include "plan/tiling/fields.h"

typedef struct lister {
    const zm_pass *pass;
    const zm_tiling *tiling;
    zm_loop *loop;
    zm_loop_term *terms;
    int16_t *numbers; ///< of each instruction's term
    int16_t *values;  ///< the term that each port of the pass gives or gets
    int16_t *stores;  ///< the term that writes the records which a port leads
    bool counts;      ///< some constants may be how many elements a reduction takes
} lister;

static zm_loop_term term_of(zm_listed_kind kind, zm_dtype dtype, int port, uint64_t detail) {
    return (zm_loop_term){(int16_t)kind, (int16_t)dtype,   (int16_t)dtype,
                          (int16_t)port, {-1, -1, -1, -1}, detail};
}

static int16_t add(const lister *l, zm_loop_term term) {
    l->terms[l->loop->key.n_terms] = term;
    return (int16_t)l->loop->key.n_terms++;
}

static zm_loop_term term_of_load(const lister *l, const zm_instruction *load) {
    const zm_traversal *traversal = &l->tiling->traversals[load->port];
    if (traversal->mode == ZM_MODE_TABLE && l->tiling->by_lines && traversal[-1].strides[0] == 1)
        return term_of(ZM_LISTED_POSITION, load->dtype, 0, 0);
    const zm_field field = zm_field_of(l->tiling, l->pass, load->port, ZM_MODE_DIRECT);
    const int stride = (int)(traversal->step / l->pass->operands[load->port].size);
    return term_of(ZM_LISTED_LOAD, load->dtype, field.leader,
                   zm_detail_of((zm_spacing){stride, field.number, field.last}));
}

/// Whether a counter starts each line at 0 depends on the extents, so a loop always adds it. `next`
/// is the instruction after the load, which does so if the program does.
static int16_t add_load(const lister *l, const zm_instruction *load, const zm_instruction *next) {
    const zm_traversal *traversal = &l->tiling->traversals[load->port];
    const int16_t loaded = add(l, term_of_load(l, load));
    if (traversal->mode != ZM_MODE_TABLE ||
        (next && next->kind == ZM_DO_SPLAT && next->port == load->port - 1))
        return loaded;
    zm_loop_term sum = term_of(ZM_LISTED_OP, load->dtype, 0, ZM_CODE_ADD);
    sum.inputs[0] = loaded;
    sum.inputs[1] = add(l, term_of(ZM_LISTED_COUNTER, load->dtype, load->port - 1, 0));
    return add(l, sum);
}

static bool may_be_count(const zm_instruction *constant) {
    if (constant->dtype != ZM_F32 && constant->dtype != ZM_F64)
        return false;
    const double value =
        constant->dtype == ZM_F32 ? (double)constant->constant.f32 : constant->constant.f64;
    return value >= 1 && value < 0x1p63 && value == (double)(int64_t)value;
}

static int16_t add_constant(const lister *l, const zm_instruction *constant) {
    if (!l->counts || !may_be_count(constant))
        return add(l, term_of(ZM_LISTED_CONSTANT, constant->dtype, 0,
                              zm_dtype_size(constant->dtype) == sizeof(uint32_t)
                                  ? constant->constant.u32
                                  : constant->constant.u64));
    l->loop->ports[l->loop->n_ports].at = (char *)&constant->constant; // which is only read
    return add(l, term_of(ZM_LISTED_SCALAR, constant->dtype, l->loop->n_ports++, 0));
}

static int16_t add_with_inputs(const lister *l, const zm_instruction *instruction,
                               zm_loop_term term) {
    term.lanes = (int16_t)instruction->lanes;
    for (int k = 0; k < instruction->n_inputs; k++)
        term.inputs[k] = l->numbers[instruction->inputs[k]];
    return add(l, term);
}

static int16_t add_store(const lister *l, const zm_instruction *store) {
    const zm_operand *operand = &l->pass->operands[store->port];
    l->values[store->port] = l->numbers[store->inputs[0]];
    if (operand->role == ZM_ROLE_LINE && operand->n_reductions && l->loop->reduces)
        return 0;
    l->loop->takes_tiles &= operand->role != ZM_ROLE_LINE;
    const zm_field field = zm_field_of(l->tiling, l->pass, store->port, ZM_MODE_DIRECT);
    if (!l->stores[field.leader]) // no store is the first term
        l->stores[field.leader] = add(l, term_of(ZM_LISTED_STORE, store->dtype, field.leader, 0));
    l->terms[l->stores[field.leader]].inputs[field.number] = l->values[store->port];
    return l->stores[field.leader];
}

/// Gives the term that has the instruction's value, or -1 if no loop can do it.
static int16_t add_instruction(const lister *l, const zm_instruction *instruction,
                               const zm_instruction *next) {
    const zm_dtype dtype = instruction->dtype;
    switch (instruction->kind) {
    case ZM_DO_LOAD: return l->values[instruction->port] = add_load(l, instruction, next);
    case ZM_DO_SPLAT: {
        const bool counts = l->tiling->traversals[instruction->port].mode == ZM_MODE_COUNTER;
        const zm_listed_kind kind = counts ? ZM_LISTED_COUNTER : ZM_LISTED_SCALAR;
        return l->values[instruction->port] = add(l, term_of(kind, dtype, instruction->port, 0));
    }
    case ZM_DO_CONSTANT: return add_constant(l, instruction);
    case ZM_DO_OP:
        return add_with_inputs(l, instruction, term_of(ZM_LISTED_OP, dtype, 0, instruction->code));
    case ZM_DO_CONVERT:
        return add_with_inputs(l, instruction, term_of(ZM_LISTED_CONVERT, dtype, 0, 0));
    case ZM_DO_NARROW:
        return add_with_inputs(l, instruction, term_of(ZM_LISTED_NARROW, dtype, 0, 0));
    case ZM_DO_STORE: return add_store(l, instruction);
    default: return -1;
    }
}

static void add_reductions(const lister *l) {
    const zm_listed_kind kind = l->tiling->dims[0].reduced ? ZM_LISTED_ROWS : ZM_LISTED_COLUMNS;
    for (int k = 0; k < l->pass->n_reductions; k++) {
        const zm_node *node = l->pass->reductions[k].node;
        zm_loop_term term = term_of(kind, node->lanes, l->pass->n_ports + k, node->reduce.reducer);
        term.inputs[0] = l->values[l->pass->reductions[k].source];
        add(l, term);
    }
}

static bool counts_elements(const zm_kernel *kernel) {
    for (int n = 0; n < kernel->n_nodes; n++)
        if (kernel->nodes[n].kind == ZM_NODE_COUNT)
            return true;
    return false;
}

static bool writes_anything(const zm_loop *loop) {
    return loop->key.n_terms && loop->key.terms[loop->key.n_terms - 1].kind >= ZM_LISTED_STORE;
}

static bool is_too_large(const zm_loop *loop) {
    int n_costly = 0;
    for (int k = 0; k < loop->key.n_terms; k++) {
        const zm_loop_term *term = &loop->key.terms[k];
        n_costly += term->kind == ZM_LISTED_OP && zm_codes[term->detail].costly;
    }
    return loop->key.n_terms > ZM_MAX_LOOP_TERMS || n_costly > ZM_MAX_LOOP_MATH ||
           loop->n_ports > ZM_MAX_LOOP_PORTS;
}

zm_status zm_list_loop(zm_loop *loop, const zm_program *program, const zm_pass *pass,
                       const zm_tiling *tiling, const zm_kernel *kernel, zm_arena *arena) {
    loop->n_ports = pass->n_ports + (loop->reduces ? pass->n_reductions : 0);
    loop->takes_tiles = loop->reduces || (!pass->n_reductions && !tiling->gathers);
    loop->ports = ZM_NEW(arena, zm_loop_port, loop->n_ports + program->count);
    // A counter, which has two ports, may take two more terms than instructions.
    const lister l = {pass,
                      tiling,
                      loop,
                      ZM_NEW(arena, zm_loop_term, program->count + loop->n_ports),
                      ZM_NEW(arena, int16_t, program->count),
                      ZM_NEW(arena, int16_t, pass->n_ports),
                      ZM_NEW(arena, int16_t, pass->n_ports),
                      counts_elements(kernel)};
    if (arena->failed)
        return zm_out_of_memory();
    loop->key.terms = l.terms;
    for (int k = 0; k < program->count && loop->key.n_terms <= ZM_MAX_LOOP_TERMS; k++) {
        const zm_instruction *instruction = &program->instructions[k];
        l.numbers[k] =
            add_instruction(&l, instruction, k + 1 < program->count ? instruction + 1 : NULL);
        if (l.numbers[k] < 0) {
            loop->verdict = ZM_LOOP_UNSUPPORTED;
            return ZM_OK;
        }
    }
    if (loop->reduces)
        add_reductions(&l);
    if (is_too_large(loop))
        loop->verdict = ZM_LOOP_TOO_LARGE;
    else if (!writes_anything(loop))
        loop->verdict = ZM_LOOP_NOT_NEEDED;
    return ZM_OK;
}
