// k-means. Each point goes to its nearest centre, and a sum over those groups moves the centres.
// The distances between points and centres are never stored. Plain C checks each round.
#include <math.h>
#include <string.h>

#include "check.h"

enum { N = 30000, K = 3, D = 2, MAX_ROUNDS = 100 };

// A centre with no points stays where it is.
static const char round_text[] =
    "distance = sum((points[:, None] - centres)**2, axis=2, keepdims=False)\n"
    "nearest = argmin(distance, axis=1, keepdims=False)\n"
    "count = bincount(nearest, length=centres.shape[0])[:, None]\n"
    "moved = segment_sum(points, nearest, centres.shape[0]) / count\n"
    "where(count > 0, moved, centres), mean(min(distance, axis=1))";

static float points[N][D];

static int nearest_of(const float *point, float centres[K][D]) {
    int nearest = 0;
    float least = INFINITY;
    for (int k = 0; k < K; k++) {
        float distance = 0;
        for (int d = 0; d < D; d++)
            distance += (point[d] - centres[k][d]) * (point[d] - centres[k][d]);
        if (distance < least) {
            least = distance;
            nearest = k;
        }
    }
    return nearest;
}

/// Whether a round in plain C moves the centres as zipmap did.
static bool agrees(float before[K][D], float after[K][D]) {
    double sums[K][D] = {{0}};
    int counts[K] = {0};
    for (int i = 0; i < N; i++) {
        const int k = nearest_of(points[i], before);
        counts[k]++;
        for (int d = 0; d < D; d++)
            sums[k][d] += points[i][d];
    }
    bool is_close = true;
    for (int k = 0; k < K; k++)
        for (int d = 0; d < D; d++)
            is_close &=
                fabs(after[k][d] - (counts[k] ? sums[k][d] / counts[k] : before[k][d])) < 1e-5;
    return is_close;
}

int main(void) {
    static const float sources[K][D] = {{-4, 1}, {3, 3}, {2, -3}};
    float centres[K][D] = {{-1, 1}, {0, 1}, {0, 0}};
    float spread = 0;

    zm_named in[] = {{.name = "points"}, {.name = "centres"}};
    check(zm_tensor_wrap(&in[0].tensor, points, ZM_F32, 2, (int64_t[]){N, D}, NULL));
    check(zm_tensor_wrap(&in[1].tensor, centres, ZM_F32, 2, (int64_t[]){K, D}, NULL));
    zm_tensor out[2] = {in[1].tensor}; // the new centres replace the old
    check(zm_tensor_wrap(&out[1], &spread, ZM_F32, 0, NULL, NULL));

    // Three clouds of deviation 1, whose sources the centres should find.
    check(zm_tensor_fill(&in[0].tensor, zm_fill_normal(0, 1, 42), NULL));
    for (int i = 0; i < N; i++)
        for (int d = 0; d < D; d++)
            points[i][d] += sources[i % K][d];

    for (int round = 0; round < MAX_ROUNDS; round++) {
        const float old_spread = spread;
        float old_centres[K][D];
        memcpy(old_centres, centres, sizeof centres);
        check(zm_eval(round_text, in, 2, out, 2, NULL));
        if (!agrees(old_centres, centres)) {
            fprintf(stderr, "round %d differs from plain C\n", round);
            return EXIT_FAILURE;
        }
        printf("round %d: mean squared distance %.2f\n", round, spread);
        if (round > 0 && old_spread - spread < 1e-3F)
            break;
    }
    puts("centres:");
    check(zm_tensor_print(&in[1].tensor, stdout, &(zm_print_options){.precision = 1}));
    return 0;
}
