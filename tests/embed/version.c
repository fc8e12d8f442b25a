#include "support/support.h"

#include <stdio.h>

Test(version, library_agrees_with_header) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", ZM_VERSION_MAJOR, ZM_VERSION_MINOR, ZM_VERSION_PATCH);
    cr_assert_str_eq(zm_version(), text);
}
