// Heat spreads into a cold plate from its hot top edge, on any number of MPI ranks. Each rank owns
// a band of rows. In each step it trades its outer rows with its neighbours and runs one kernel,
// and all ranks agree on the largest change. The result must be that of plain C, bit for bit.
//
//     mpiexec -n 3 heat_mpi
#include <math.h>
#include <mpi.h>

#include "check.h"

// The plate has a fixed border around ROWS by COLUMNS cells.
enum { ROWS = 20, COLUMNS = 62, WIDTH = COLUMNS + 2 };
static const double hot = 100, tolerance = 0.25;

static const char *const step_text =
    "cell = u[1:-1, 1:-1]\n"
    "change = 0.2 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4*cell)\n"
    "cell + change, max(abs(change))";

typedef double row[WIDTH];

/// One rank's rows. Its grids also have a halo row on each side: a neighbour's row, or the border.
typedef struct band {
    int first, n_rows;
    int above, below; ///< the neighbours' ranks, or MPI_PROC_NULL at the border
    zm_tensor now, next;
} band;

static void heat_top_edge(row *u) {
    for (int j = 0; j < WIDTH; j++)
        u[0][j] = hot;
}

static zm_tensor new_grid(int n_rows, bool is_top) {
    zm_tensor grid;
    check(zm_tensor_create_filled(&grid, ZM_F64, 2, (int64_t[]){n_rows + 2, WIDTH}, zm_fill_zero(),
                                  NULL));
    if (is_top)
        heat_top_edge(grid.data);
    return grid;
}

static band new_band(int rank, int n_ranks) {
    const int first = ROWS * rank / n_ranks, n_rows = ROWS * (rank + 1) / n_ranks - first;
    return (band){.first = first,
                  .n_rows = n_rows,
                  .above = rank > 0 ? rank - 1 : MPI_PROC_NULL,
                  .below = rank + 1 < n_ranks ? rank + 1 : MPI_PROC_NULL,
                  .now = new_grid(n_rows, rank == 0),
                  .next = new_grid(n_rows, rank == 0)};
}

static void exchange_halos(const band *mine) {
    row *const u = mine->now.data;
    MPI_Sendrecv(u[1], WIDTH, MPI_DOUBLE, mine->above, 0, u[mine->n_rows + 1], WIDTH, MPI_DOUBLE,
                 mine->below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(u[mine->n_rows], WIDTH, MPI_DOUBLE, mine->below, 0, u[0], WIDTH, MPI_DOUBLE,
                 mine->above, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/// Plans a step from a whole grid into the inner cells of another, and one number.
static zm_plan *plan_step(const band *mine) {
    const zm_param u = {.name = "u", .dtype = ZM_F64};
    zm_tensor outputs[2] = {0};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    check(zm_compile_text(&kernel, step_text, &u, 1, NULL));
    check(zm_tensor_describe(&outputs[0], ZM_F64, 2, (int64_t[]){mine->n_rows, COLUMNS},
                             (int64_t[]){WIDTH, 1}));
    check(zm_plan_create(&plan, kernel, &mine->now, 1, outputs, 2, /* threads for each rank */ 1));
    zm_kernel_free(kernel);
    return plan;
}

/// Steps until no cell of the plate changes by `tolerance`, and returns the number of steps.
static int solve(band *mine) {
    zm_plan *const plan = plan_step(mine);
    int n_steps = 0;
    for (double residual = INFINITY; residual >= tolerance; n_steps++) {
        exchange_halos(mine);
        const zm_tensor from = mine->now, to = mine->next;
        row *const next = to.data;
        double largest = 0;
        check(zm_plan_run(plan, (const void *[]){from.data}, (void *[]){&next[1][1], &largest}));
        MPI_Allreduce(&largest, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        mine->now = to;
        mine->next = from;
    }
    zm_plan_free(plan);
    return n_steps;
}

/// The same for the whole plate, with no zipmap and no MPI.
static int solve_plainly(row *u) {
    static row change[ROWS + 2];
    heat_top_edge(u);
    int n_steps = 0;
    for (double residual = INFINITY; residual >= tolerance; n_steps++) {
        residual = 0;
        for (int i = 1; i <= ROWS; i++)
            for (int j = 1; j <= COLUMNS; j++)
                change[i][j] =
                    0.2 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 4 * u[i][j]);
        for (int i = 1; i <= ROWS; i++)
            for (int j = 1; j <= COLUMNS; j++) {
                u[i][j] += change[i][j];
                residual = fmax(residual, fabs(change[i][j]));
            }
    }
    return n_steps;
}

/// How many cells of all the bands differ from those of `plate`.
static int count_wrong(const band *mine, row *plate) {
    row *const u = mine->now.data;
    int here = 0, everywhere = 0;
    for (int i = 1; i <= mine->n_rows; i++)
        for (int j = 0; j < WIDTH; j++)
            here += u[i][j] != plate[mine->first + i][j];
    MPI_Allreduce(&here, &everywhere, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return everywhere;
}

int main(int argc, char **argv) {
    int rank = 0, n_ranks = 0;
    MPI_Init(&argc, &argv); // by default, a failed MPI call ends the job
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &n_ranks);
    if (n_ranks > ROWS) {
        if (rank == 0)
            fprintf(stderr, "The plate has only %d rows to share among %d ranks\n", ROWS, n_ranks);
        MPI_Finalize();
        return EXIT_FAILURE;
    }

    static row plate[ROWS + 2];
    band mine = new_band(rank, n_ranks);
    const int n_steps = solve(&mine);
    const int plain_steps = solve_plainly(plate);
    const int n_wrong = count_wrong(&mine, plate);
    if (rank == 0)
        printf("ranks: %d, steps: %d (plain C: %d), cells that differ from plain C: %d\n", n_ranks,
               n_steps, plain_steps, n_wrong);

    zm_tensor_release(&mine.now);
    zm_tensor_release(&mine.next);
    MPI_Finalize();
    return n_steps == plain_steps && n_wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
