// For printf to write 2.5 where the host's locale would have 2,5. Other threads are not affected.
#ifndef ZM_CORE_C_LOCALE_H
#define ZM_CORE_C_LOCALE_H

#include <locale.h>

/// Returns the thread's locale. Where the "C" locale cannot be had, that one stays in use.
static inline locale_t zm_c_locale_enter(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void zm_c_locale_leave(locale_t caller) {
    locale_t ours = uselocale(caller);
    if (ours != caller)
        freelocale(ours);
}

#endif
