// As much of Criterion as embed/threads.c uses. Criterion itself maps memory at an address that
// ThreadSanitizer forbids.
#ifndef ZM_TESTS_RACES_CRITERION_H
#define ZM_TESTS_RACES_CRITERION_H

#include <stdbool.h>

void add_test(const char *name, void (*body)(void));

/// Unless `holds`, prints the place and the message, and ends the test.
void require(const char *file, int line, bool holds, const char *format, ...);

#define Test(suite, name)                                                                          \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); }           \
    static void name(void)

#define cr_assert(...) require(__FILE__, __LINE__, __VA_ARGS__, "")
#define cr_expect cr_assert
#define cr_assert_not_null cr_assert
#define cr_assert_eq(a, b) cr_assert((a) == (b))
#define cr_assert_gt(a, b) cr_assert((a) > (b))

#endif
