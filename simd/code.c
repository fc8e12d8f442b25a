#include "simd/code.h"

#include <string.h>

#include "simd/abi.h"
#include "simd/fpenv.h"

#define TRAITS_PLAIN false, false
#define TRAITS_COMMUTES true, false
#define TRAITS_POLYNOMIAL false, false
#define TRAITS_SERIES true, false
#define TRAITS_UNIFORM false, false
#define TRAITS_COSTLY false, true
#define TRAITS_PER_LANE false, true

const zm_code_traits zm_codes[ZM_CODE_END] = {
#define ZM_OP(ID, name, arity, c, rule, bodies, form)                                              \
    [ZM_CODE_##ID] = {#name, arity, TRAITS_##form},
#include <zipmap/ops.def>
#define ZM_CODE(ID, name, arity, bodies, form) [ZM_CODE_##ID] = {#name, arity, TRAITS_##form},
#include "simd/codes.def"
};

// The chain has the operands in the first lane of a block of zeros.
zm_lane zm_code_evaluate(zm_code code, zm_dtype dtype, const zm_lane *operands) {
    enum { BLOCK_LANES = ZM_BLOCK_VECTORS * 2 }; // a portable vector is two of them
    const zm_backend *backend = zm_backend_of(ZM_ISA_PORTABLE);
    const zm_width *width = zm_width_of(backend, dtype);
    zm_lane blocks[ZM_STAGE_OPERANDS][BLOCK_LANES] = {0};
    zm_stage chain[] = {
        {.run = width->transfers->load[0], .ports[0].at = (char *)blocks[0]},
        {.run = zm_variants_of(backend, code, dtype, false)->run},
        {.run = width->transfers->store[0], .ports[0].at = (char *)blocks[0]},
        {.run = NULL},
    };
    for (int k = 0; k < zm_codes[code].arity; k++) {
        blocks[k][0] = operands[k];
        chain[1].ports[k].at = (char *)blocks[k];
    }
    const zm_fpenv caller = zm_fpenv_enter();
    width->transfers->run_chain(chain, 0, 1);
    zm_fpenv_leave(caller);
    zm_lane result = {0};
    memcpy(&result, blocks[0], zm_dtype_size(dtype));
    return result;
}
