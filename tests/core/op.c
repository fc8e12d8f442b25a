#include "support/support.h"

Test(core_op, every_name_looks_up_its_op_or_reducer) {
    zm_op op = ZM_OP_INVALID;
    zm_reducer reducer = ZM_REDUCE_NONE;
    for (int k = 1; k < ZM_OP_END; k++) {
        assert_ok(zm_op_parse(&op, zm_op_name((zm_op)k)));
        cr_assert((int)op == k);
    }
    for (int k = 1; k < ZM_REDUCE_END; k++) {
        assert_ok(zm_reducer_parse(&reducer, zm_reducer_name((zm_reducer)k)));
        cr_assert((int)reducer == k);
    }
}

Test(core_op, traits_come_from_the_table) {
    zm_op op = ZM_OP_INVALID;
    assert_ok(zm_op_parse(&op, "less_equal"));
    cr_assert_str_eq(zm_op_info(op)->c_spelling, "<=");
    assert_ok(zm_op_parse(&op, "where"));
    cr_assert(op == ZM_OP_SELECT && zm_op_info(op)->arity == 3);
    cr_assert(zm_op_accepts(ZM_OP_ADD, ZM_BOOL) && !zm_op_accepts(ZM_OP_SUBTRACT, ZM_BOOL));
    cr_assert(zm_op_accepts(ZM_OP_INVERT, ZM_U8) && !zm_op_accepts(ZM_OP_INVERT, ZM_F16));
}

Test(core_op, what_is_unknown_is_refused) {
    zm_op op = ZM_OP_INVALID;
    zm_reducer reducer = ZM_REDUCE_NONE;
    assert_refused(zm_op_parse(&op, "ad"), ZM_ERROR_NAME, "'ad'");
    assert_refused(zm_op_parse(&op, ""), ZM_ERROR_NAME, "''");
    assert_refused(zm_op_parse(&op, NULL), ZM_ERROR_ARGUMENT, "name");
    assert_refused(zm_reducer_parse(&reducer, "none"), ZM_ERROR_NAME, "'none'");
    cr_assert(!zm_op_info((zm_op)ZM_OP_END) && !zm_op_accepts(ZM_OP_ADD, ZM_DTYPE_INVALID));
    cr_assert_str_eq(zm_op_name(ZM_OP_INVALID), "invalid");
    cr_assert_str_eq(zm_reducer_name((zm_reducer)ZM_REDUCE_END), "invalid");
}
