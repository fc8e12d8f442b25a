// Graphs that turn random words into draws. They use only ops whose bits are the same on every back
// end, which rules out the library's log and sin.
#ifndef ZM_OPS_DISTRIBUTIONS_H
#define ZM_OPS_DISTRIBUTIONS_H

#include "ops/philox.h"

/// The random words of the element that a graph computes. It must outlive the kernel's runs.
typedef struct zm_sampler {
    zm_graph *graph;
    zm_value flat;
    zm_isa isa;
    uint64_t seed;
    zm_philox_stream streams[2];
} zm_sampler;

/// From `low` to `high`, in lanes of ZM_F32 or ZM_F64. Rounding may reach or pass either bound.
zm_value zm_sample_between(zm_sampler *sampler, zm_dtype lanes, double low, double high);

/// A u64 from 0 to `most`, both included.
zm_value zm_sample_up_to(zm_sampler *sampler, uint64_t most);

/// A standard normal, in lanes of ZM_F32 or ZM_F64.
zm_value zm_sample_normal(zm_sampler *sampler, zm_dtype lanes);

/// A bool that is true with this probability, to the nearest 2^-32.
zm_value zm_sample_bernoulli(zm_sampler *sampler, double probability);

#endif
