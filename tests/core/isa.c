#include "support/support.h"

Test(core_isa, names_are_read_back) {
    zm_isa parsed = ZM_ISA_AUTO;
    for (int isa = 0; isa < ZM_ISA_END; isa++) {
        assert_ok(zm_isa_parse(&parsed, zm_isa_name((zm_isa)isa)));
        cr_assert(parsed == (zm_isa)isa);
    }
    assert_refused(zm_isa_parse(&parsed, "sse2"), ZM_ERROR_NAME, "'sse2': use auto");
    assert_refused(zm_isa_parse(&parsed, NULL), ZM_ERROR_ARGUMENT, "name is NULL");
    assert_refused(zm_isa_default(NULL), ZM_ERROR_ARGUMENT, "out is NULL");
}
