// What the Criterion suites share.
#ifndef ZM_TESTS_SUPPORT_H
#define ZM_TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <zipmap/zipmap.h>

#include "support/real_dtypes.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Whether this is built with AddressSanitizer or ThreadSanitizer.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED true
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED false
#endif

/// Ends the test, showing zm_last_error(), unless `call` gives ZM_OK.
#define assert_ok(call) assert_status_at(__FILE__, __LINE__, #call, call, ZM_OK, "")

/// Ends the test unless `call` gives `status` and a message that holds `words`.
#define assert_refused(call, status, words)                                                        \
    assert_status_at(__FILE__, __LINE__, #call, call, status, words)

void assert_status_at(const char *file, int line, const char *call, zm_status got, zm_status wanted,
                      const char *words);

/// Makes an empty folder the working directory. It is removed when the test's process exits.
/// Call it in a test, or name it as a fixture: `TestSuite(npy, .init = enter_scratch_folder);`
void enter_scratch_folder(void);

/// The absolute paths of the checkout and of the build tree.
const char *source_folder(void);
const char *build_folder(void);

#endif
