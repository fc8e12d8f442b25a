// The shuffles of records on each back end, against one element at a time.
#include <stdlib.h>
#include <string.h>

#include "simd/abi.h"
#include "support/support.h"

#include "../tensor/helpers.h"

/// Exactly so many bytes, so that a sanitizer sees any access beyond them.
static char *some_bytes(int64_t count) {
    char *bytes = malloc((size_t)count);
    for (int64_t i = 0; i < count; i++)
        bytes[i] = (char)some_integer(0, 255);
    return bytes;
}

static bool moves_right(const zm_backend *backend, zm_records r, unsigned used) {
    enum { MARGIN = 256 };
    const int last = 31 - __builtin_clz(used);
    const int64_t span = ((r.count - 1) * r.n_fields + last + 1) * r.size;
    const int64_t lead = r.size * some_integer(0, 16);
    const int64_t bytes = lead + span + (r.outwards ? MARGIN : 0);
    char *memory = some_bytes(bytes),
         *wanted = memcpy(malloc((size_t)bytes), memory, (size_t)bytes);
    r.records = memory + lead;
    for (int k = 0; k < r.n_fields; k++)
        r.fields[k] = used >> k & 1 ? some_bytes(r.count * r.size) : NULL;
    backend->move_records(&r);
    backend->fence();
    bool right = true;
    for (int k = 0; k < r.n_fields; k++) {
        for (int64_t i = 0; r.fields[k] && i < r.count; i++) {
            char *element = wanted + lead + (i * r.n_fields + k) * r.size;
            if (r.outwards)
                memcpy(element, r.fields[k] + i * r.size, (size_t)r.size);
            right &= memcmp(element, r.fields[k] + i * r.size, (size_t)r.size) == 0;
        }
        free(r.fields[k]);
    }
    right &= memcmp(memory, wanted, (size_t)bytes) == 0;
    free(memory);
    free(wanted);
    return right;
}

Test(records, any_fields_are_moved_and_the_gaps_are_kept) {
    for (int round = 0; round < 4000; round++) {
        const zm_records r = {.size = (int64_t)1 << some_integer(0, 3),
                              .n_fields = some_integer(2, ZM_MAX_FIELDS),
                              .count = some_integer(1, 200),
                              .outwards = round % 2,
                              .streams = round % 4 == 1};
        const unsigned all = (1U << r.n_fields) - 1;
        const unsigned used = some_integer(0, 1) ? all : (unsigned)some_integer(0, all) | 1;
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            if (zm_isa_available(isa) && !moves_right(zm_backend_of(isa), r, used))
                cr_assert_fail("round %d on %s", round, zm_isa_name(isa));
    }
}
