// With ZIPMAP_TEST_QUICK set, each check runs a sample of its trials.
#include <stdlib.h>

#include "conformance/conformance.h"
#include "support/support.h"

static void assert_passed(const tally *sum) {
    cr_assert_gt(sum->runs, 0);
    cr_assert_eq(sum->failures, 0, "%d trials failed", (int)sum->failures);
}

#define CHECK(name)                                                                                \
    Test(conformance, name) {                                                                      \
        tally sum = {0};                                                                           \
        check_##name(&sum, getenv("ZIPMAP_TEST_QUICK") != NULL);                                   \
        assert_passed(&sum);                                                                       \
    }
#include "conformance/checks.def"

Test(conformance, digests_agree) {
    print_back_ends(stderr);
    FILE *unread = tmpfile();
    cr_assert_not_null(unread);
    tally sum = {0};
    print_digests(&sum, true, unread);
    fclose(unread);
    assert_passed(&sum);
}
