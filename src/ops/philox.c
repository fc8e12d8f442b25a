// The rounds are a function that the engine calls, and not a graph of its ops: a graph would
// compute a whole block for each element, where a run of neighbours here shares one.
#include "ops/philox.h"

#include <string.h>

#include "ops/produce.h"

// Everything is inlined into one function for each instruction set, and compiled for that.
#define INLINE __attribute__((always_inline)) static inline

enum { LANES = ZM_PHILOX_LANES, BLOCK_BYTES = 16 };

typedef struct blocks {
    _Alignas(64) uint32_t words[LANES][4];
} blocks;

INLINE void compute(blocks *out, const uint64_t *counters, const zm_philox_stream *stream) {
    zm_philox_batch batch;
    for (int lane = 0; lane < LANES; lane++) {
        batch.words[0][lane] = (uint32_t)counters[lane];
        batch.words[1][lane] = (uint32_t)(counters[lane] >> 32);
        batch.words[2][lane] = stream->number;
        batch.words[3][lane] = 0;
    }
    zm_philox(&batch, stream->seed);
    for (int lane = 0; lane < LANES; lane++)
        for (int word = 0; word < 4; word++)
            out->words[lane][word] = batch.words[word][lane];
}

INLINE bool is_run(const uint64_t *flat, size_t count) {
    uint64_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= (flat[i] - i) ^ flat[0];
    return differences == 0;
}

INLINE size_t at_most(size_t count, size_t limit) { return count < limit ? count : limit; }

/// Writes the words, of `size` bytes, that one batch has for the start of `flat`. Gives how many.
INLINE size_t next_words(char *out, const uint64_t *flat, size_t count, size_t size,
                         const zm_philox_stream *stream) {
    const size_t per_block = BLOCK_BYTES / size;
    const size_t skipped = flat[0] % per_block;
    const size_t longest = at_most(count, LANES * per_block - skipped);
    const bool shared = is_run(flat, longest);
    count = shared ? longest : at_most(count, LANES);

    uint64_t counters[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        counters[lane] = flat[0] / per_block + lane;
    for (size_t lane = 0; !shared && lane < count; lane++)
        counters[lane] = flat[lane] / per_block;
    blocks random;
    compute(&random, counters, stream);

    const char *bytes = (const char *)random.words;
    if (shared)
        memcpy(out, bytes + skipped * size, count * size);
    for (size_t lane = 0; !shared && lane < count; lane++)
        memcpy(out + lane * size, bytes + lane * BLOCK_BYTES + flat[lane] % per_block * size, size);
    return count;
}

INLINE void all_words(char *out, const void *const *inputs, int64_t count,
                      const zm_philox_stream *stream) {
    const uint64_t *flat = inputs[0];
    for (size_t done = 0; done < (size_t)count;) {
        const size_t left = (size_t)count - done;
        done += stream->word == ZM_U32 ? next_words(out + done * 4, flat + done, left, 4, stream)
                                       : next_words(out + done * 8, flat + done, left, 8, stream);
    }
}

static void baseline_words(void *out, const void *const *inputs, int64_t count, void *stream) {
    all_words(out, inputs, count, stream);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl")))

AVX2 static void avx2_words(void *out, const void *const *inputs, int64_t count, void *stream) {
    all_words(out, inputs, count, stream);
}

AVX512 static void avx512_words(void *out, const void *const *inputs, int64_t count, void *stream) {
    all_words(out, inputs, count, stream);
}
#endif

static zm_block_fn words_function(zm_isa isa) {
    switch (isa) {
#ifdef __x86_64__
    case ZM_ISA_AVX2: return avx2_words;
    case ZM_ISA_AVX512: return avx512_words;
#endif
    default: return baseline_words;
    }
}

zm_value zm_philox_word(zm_graph *graph, zm_philox_stream *stream, zm_value flat, zm_isa isa) {
    return zm_call_on_index(graph, words_function(isa), stream, stream->word, flat);
}
