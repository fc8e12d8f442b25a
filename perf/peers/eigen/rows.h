/// What the workloads in Eigen share. Its arrays use one thread and compute a value again at each
/// use, so its users go row by row: OpenMP shares out the rows, and temporaries stay in cache.
#ifndef PERF_ROWS_H
#define PERF_ROWS_H

#include <omp.h>

#include <Eigen/Core>

#include "perf/peers/peer.h"

using Eigen::Index;

template <typename T, int length = WIDTH> using Row = Eigen::Array<T, length, 1>;

/// Row i of an input, and of an output.
template <typename T, int length = WIDTH> auto in(const operands *data, int which, Index i) {
    return Row<T, length>::Map(static_cast<const T *>(data->in[which]) + i * length);
}
template <typename T, int length = WIDTH> auto out(const operands *data, int which, Index i) {
    return Row<T, length>::Map(static_cast<T *>(data->out[which]) + i * length);
}

/// One copy of the body, with all of Eigen's layers inlined into it.
template <typename Body>
[[gnu::noinline, gnu::flatten]] void run(Body body, Index begin, Index end) {
    body(begin, end);
}

/// Calls body(begin, end) on each thread's share of `count`.
template <typename Body> void share(const operands *data, Index count, Body body) {
    if (!data->threaded)
        return run(body, 0, count);
#pragma omp parallel
    {
        Index thread = omp_get_thread_num(), threads = omp_get_num_threads();
        run(body, count * thread / threads, count * (thread + 1) / threads);
    }
}

template <typename Body> void each(const operands *data, Index count, Body body) {
    share(data, count, [=](Index begin, Index end) {
        for (Index i = begin; i < end; i++)
            body(i);
    });
}

template <typename Body> void each_row(const operands *data, Body body) {
    each(data, data->n / WIDTH, body);
}

/// The sum of term(i) for each i below `count`.
template <typename Sum, typename Term> Sum sum_of(const operands *data, Index count, Term term) {
    Sum total = Sum::Zero();
    share(data, count, [&](Index begin, Index end) {
        Sum sum = Sum::Zero();
        for (Index i = begin; i < end; i++)
            sum += term(i);
#pragma omp critical
        total += sum;
    });
    return total;
}

#endif
