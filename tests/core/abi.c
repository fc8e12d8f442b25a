// What programs built against an earlier version rely on. A new field comes out of reserved space
// and a new enumerator goes last, so no figure here ever changes.
#include <zipmap/zipmap.h>

#include "support/support.h"

Test(abi, structs_keep_their_sizes) {
    cr_assert_eq(sizeof(zm_scalar), 16);
    cr_assert_eq(sizeof(zm_span), 16);
    cr_assert_eq(sizeof(zm_axes), 68);
    cr_assert_eq(sizeof(zm_value), 8);
    cr_assert_eq(sizeof(zm_tensor), 320);
    cr_assert_eq(sizeof(zm_iterator), 168);
    cr_assert_eq(sizeof(zm_memory), 64);
    cr_assert_eq(sizeof(zm_param), 32);
    cr_assert_eq(sizeof(zm_named), 352);
    cr_assert_eq(sizeof(zm_options), 96);
    cr_assert_eq(sizeof(zm_overload), 48);
    cr_assert_eq(sizeof(zm_function), 72);
    cr_assert_eq(sizeof(zm_fill), 88);
    cr_assert_eq(sizeof(zm_tolerance), 40);
    cr_assert_eq(sizeof(zm_comparison), 224);
    cr_assert_eq(sizeof(zm_print_options), 56);
    cr_assert_eq(sizeof(zm_savetxt_options), 48);
    cr_assert_eq(sizeof(zm_variable), 32);
    cr_assert_eq(sizeof(zm_template), 72);
}

Test(abi, the_last_enumerators_of_the_first_release_keep_their_values) {
    cr_assert_eq(ZM_ERROR_UNSUPPORTED, 11);
    cr_assert_eq(ZM_F64, 13);
    cr_assert_eq(ZM_KIND_FLOAT, 4);
    cr_assert_eq(ZM_OP_SIGMOID, 67);
    cr_assert_eq(ZM_REDUCE_ARGMAX, 9);
    cr_assert_eq(ZM_ISA_NEON, 4);
    cr_assert_eq(ZM_MEMORY_CALLER, 4);
    cr_assert_eq(ZM_MAPPING_SHARED, 2);
    cr_assert_eq(ZM_FILL_BERNOULLI, 7);
    cr_assert_eq(ZM_SAVETXT_INTEGERS, 2);
}

// C++ takes designated initialisers only in the order of the fields.
Test(abi, an_array_comes_before_its_count) {
    cr_assert_lt(offsetof(zm_options, functions), offsetof(zm_options, n_functions));
    cr_assert_lt(offsetof(zm_function, overloads), offsetof(zm_function, n_overloads));
    cr_assert_lt(offsetof(zm_template, variables), offsetof(zm_template, n_variables));
}
