#include "run/loader.h"

#include <dlfcn.h>

void zm_keep_loaded(zm_code_address code) {
    Dl_info object;
    // This fails for code in the program itself, which is never unloaded. The host should not find
    // that error later.
    if (dladdr(__extension__(const void *) code, &object) &&
        !dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        dlerror();
}
