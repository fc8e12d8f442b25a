#include <omp.h>

#include "host/plugins.h"

static int own_number;
#pragma omp threadprivate(own_number)

static void mark(int threads) {
#pragma omp parallel num_threads(threads)
    own_number = 1 + omp_get_thread_num();
}

static bool are_marked(int threads) {
    int marked = 0;
#pragma omp parallel num_threads(threads) reduction(+ : marked)
    marked += own_number == 1 + omp_get_thread_num();
    return marked == threads;
}

const regions_plugin regions_calls = {mark, are_marked};
