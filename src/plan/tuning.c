#include "plan/tuning.h"

int64_t zm_grain = 250000;
int64_t zm_cache_bytes = 24 << 20;
int64_t zm_slab_size = ZM_SLAB;
