/// The back ends: one for each instruction set.
#ifndef ZIPMAP_ISA_H
#define ZIPMAP_ISA_H

#include "base.h"

typedef enum zm_isa {
    ZM_ISA_AUTO = 0,
    ZM_ISA_PORTABLE,
    ZM_ISA_AVX2,
    ZM_ISA_AVX512,
    ZM_ISA_NEON,
} zm_isa;

/// One past the last back end of this version.
enum { ZM_ISA_END = ZM_ISA_NEON + 1 };

/// The back end that the environment variable ZIPMAP_ISA names, or else this CPU's fastest.
/// Fails if the variable names one that is unknown or that this CPU cannot run.
ZM_API zm_status zm_isa_default(zm_isa *out);

/// Whether this build and this CPU can run `isa`.
ZM_API bool zm_isa_available(zm_isa isa);

/// Looks up "auto", "portable", "avx2", "avx512" or "neon". Fails with ZM_ERROR_NAME.
ZM_API zm_status zm_isa_parse(zm_isa *out, const char *name);

/// "invalid" if `isa` is not one.
ZM_API const char *zm_isa_name(zm_isa isa);

#endif
