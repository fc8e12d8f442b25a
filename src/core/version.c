#include <zipmap/base.h>

#define QUOTE(number) #number
#define VERSION(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *zm_version(void) {
    return VERSION(ZM_VERSION_MAJOR, ZM_VERSION_MINOR, ZM_VERSION_PATCH);
}
