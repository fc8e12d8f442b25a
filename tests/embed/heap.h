// A watch on the library's allocations. The linker sends its calls to the allocator, and to the C
// library's functions that allocate, through heap.c. OpenMP's and Criterion's go straight there.
#ifndef ZM_TESTS_EMBED_HEAP_H
#define ZM_TESTS_EMBED_HEAP_H

#include <stdbool.h>

typedef struct heap_report {
    int attempts; ///< allocations asked for
    int leaks;    ///< those that were granted and are not yet freed
} heap_report;

/// Starts to count. Attempt `failing`, from 0, is refused; if `stays_full`, so are all after it.
void heap_watch(int failing, bool stays_full);

heap_report heap_stop(void);

#endif
