// k-means. Points [N, 1, D] and centres [K, D] broadcast to [N, K, D], a space that is never
// stored: each kernel reduces it as it goes.
#include "check.h"

enum { N = 30000, K = 3, D = 2, MAX_ROUNDS = 100 };

static const char assign_text[] = "d = points - centres\n"
                                  "distance = sum(d*d, axis=2)\n"
                                  "argmin(distance, axis=1), mean(min(distance, axis=1), axis=0)";

// A centre with no points stays where it is.
static const char move_text[] = "mine = labels == cluster\n"
                                "count = sum(mine, axis=0)\n"
                                "where(count > 0, sum(mine * points, axis=0) / count, centres)";

static float points[N][D];
static int64_t labels[N];

int main(void) {
    static const float sources[K][D] = {{-4, 1}, {3, 3}, {2, -3}};
    float centres[K][D] = {{-1, 1}, {0, 1}, {0, 0}};
    int64_t cluster[K] = {0, 1, 2};
    float spread = 0;

    zm_named in[] = {
        {.name = "points"}, {.name = "centres"}, {.name = "labels"}, {.name = "cluster"}};
    check(zm_tensor_wrap(&in[0].tensor, points, ZM_F32, 3, (int64_t[]){N, 1, D}, NULL));
    check(zm_tensor_wrap(&in[1].tensor, centres, ZM_F32, 2, (int64_t[]){K, D}, NULL));
    check(zm_tensor_wrap(&in[2].tensor, labels, ZM_I64, 3, (int64_t[]){N, 1, 1}, NULL));
    check(zm_tensor_wrap(&in[3].tensor, cluster, ZM_I64, 2, (int64_t[]){K, 1}, NULL));
    zm_tensor assigned[2] = {in[2].tensor};
    check(zm_tensor_wrap(&assigned[1], &spread, ZM_F32, 0, NULL, NULL));

    // Three clouds of deviation 1, whose sources the centres should find.
    check(zm_tensor_fill(&in[0].tensor, zm_fill_normal(0, 1, 42), NULL));
    for (int i = 0; i < N; i++)
        for (int d = 0; d < D; d++)
            points[i][d] += sources[i % K][d];

    for (int round = 0; round < MAX_ROUNDS; round++) {
        const float before = spread;
        check(zm_eval(assign_text, in, 2, assigned, 2, NULL));
        printf("round %d: mean squared distance %.2f\n", round, spread);
        if (round > 0 && before - spread < 1e-3F)
            break;
        check(zm_eval(move_text, in, 4, &in[1].tensor, 1, NULL));
    }
    puts("centres:");
    check(zm_tensor_print(&in[1].tensor, stdout, &(zm_print_options){.precision = 1}));
    return 0;
}
