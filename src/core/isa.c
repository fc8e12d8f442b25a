#include <zipmap/isa.h>

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "simd/abi.h"

static const char *const names[ZM_ISA_END] = {"auto", "portable", "avx2", "avx512", "neon"};

const char *zm_isa_name(zm_isa isa) { return (unsigned)isa < ZM_ISA_END ? names[isa] : "invalid"; }

bool zm_isa_available(zm_isa isa) { return zm_backend_of(isa) != NULL; }

zm_status zm_isa_parse(zm_isa *out, const char *name) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(name);
    for (int isa = 0; isa < ZM_ISA_END; isa++) {
        if (strcmp(name, names[isa]) == 0) {
            *out = (zm_isa)isa;
            return ZM_OK;
        }
    }
    return zm_fail(ZM_ERROR_NAME,
                   "unknown back end '%.64s': use auto, portable, avx2, avx512 or neon", name);
}

zm_status zm_isa_default(zm_isa *out) {
    ZM_REQUIRE(out);
    const char *forced = getenv("ZIPMAP_ISA");
    zm_isa isa = ZM_ISA_AUTO;
    if (forced && *forced)
        ZM_TRY(zm_blame("ZIPMAP_ISA", zm_isa_parse(&isa, forced)));
    if (isa != ZM_ISA_AUTO && !zm_isa_available(isa))
        return zm_fail(ZM_ERROR_UNSUPPORTED, "ZIPMAP_ISA: this CPU cannot run %s", forced);
    // Of the back ends of one architecture, the later is the faster.
    if (isa == ZM_ISA_AUTO)
        for (isa = ZM_ISA_END - 1; !zm_isa_available(isa);)
            isa--;
    *out = isa;
    return ZM_OK;
}
