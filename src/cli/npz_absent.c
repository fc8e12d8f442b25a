// Takes the place of npz.c where there is no libzip.
#include "cli/npz.h"

#include "core/error.h"

zm_status npz_read(zm_tensor *out, int file, const char *name, bool header_only) {
    (void)out, (void)file, (void)name, (void)header_only;
    return zm_fail(ZM_ERROR_UNSUPPORTED, "this zipmap was built without libzip, so it cannot read "
                                         ".npz; unzip the file, or build zipmap with libzip");
}
