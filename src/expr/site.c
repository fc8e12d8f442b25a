#include "expr/site.h"

#include <string.h>

zm_site zm_site_of(zm_position position, const char *name, size_t length) {
    zm_site site = {.position = position};
    if (length >= sizeof site.name) {
        length = sizeof site.name - 1;
        while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80)
            length--;
    }
    memcpy(site.name, name, length);
    return site;
}

void zm_locate_error(const zm_site *site) {
    if (site->position.line == 0)
        zm_set_error("%s: %s", site->name, zm_last_error());
    else
        zm_set_error("line %d, column %d: %s: %s", site->position.line, site->position.column,
                     site->name, zm_last_error());
}
