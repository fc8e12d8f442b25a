// The stages that give both p*q - r*s and p*s + r*q, as a complex product or a rotation needs them.
// The difference is left in the first bank, and the sum goes to the first port.
#include "simd/kernels/stage.h"

/// The bank has p or r. The other ports have q, the other of those two, and s.
ALWAYS_INLINE void rotate(bool holds_r, const zm_stage *stage, size_t offset, block held) {
    char *at[ZM_STAGE_OPERANDS];
#pragma GCC unroll 4
    for (int i = 0; i < ZM_STAGE_OPERANDS; i++)
        at[i] = block_at(&stage->ports[i], offset, LANE_BYTES);
    EACH_VECTOR(k) {
        const size_t byte = k * VECTOR_BYTES;
        const vfloat own = (vfloat)held.v[k], other = (vfloat)v_load(at[2] + byte);
        const vfloat p = holds_r ? other : own, q = (vfloat)v_load(at[1] + byte);
        const vfloat r = holds_r ? own : other, s = (vfloat)v_load(at[3] + byte);
        held.v[k] = (vuint)(p * q - r * s);
        v_store(at[0] + byte, (vuint)(p * s + r * q));
        keep_order();
    }
    enter(stage + 1, offset, held);
}

static void rotate_holding_p(STAGE_PARAMETERS) { rotate(false, stage, offset, BLOCK_IN(a)); }
static void rotate_holding_r(STAGE_PARAMETERS) { rotate(true, stage, offset, BLOCK_IN(a)); }

const zm_rotations EXPORTED(rotations) = {(zm_stage_fn)rotate_holding_p,
                                          (zm_stage_fn)rotate_holding_r};
