// Steps a batch with random actions: `batch GAME OPTIONS BATCH_OPTIONS GAMES CALLS`. Prints
// millions of steps in a second of CPU time. Observations and restarts count.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ports/library/twobit.h"

enum { MOST_GAMES = 16384, OFFSETS = 8191 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    static int64_t actions[OFFSETS + MOST_GAMES * TWOBIT_MAX_SEATS];
    static float rewards[MOST_GAMES * TWOBIT_MAX_SEATS];
    static uint8_t terminated[MOST_GAMES];
    static uint8_t truncated[MOST_GAMES];
    Twobit *model = NULL;
    TwobitBatch *batch = NULL;
    TwobitShape shape;
    long games = argc == 6 ? strtol(argv[4], NULL, 10) : 0;
    if (games < 1 || games > MOST_GAMES || twobit_new(&model, argv[1], argv[2], 0) != TWOBIT_OK ||
        twobit_batch_new(&batch, model, (int32_t)games, argv[3], NULL) != TWOBIT_OK) {
        return EXIT_FAILURE;
    }
    twobit_batch_shape(batch, &shape);
    uint32_t noise = 1;
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        noise = noise * 1664525 + 1013904223;
        actions[i] = (noise >> 16) % (uint32_t)shape.actions;
    }
    void *observations = calloc((size_t)games * shape.agents, shape.bytes);
    twobit_batch_reset(batch, NULL, NULL, observations);
    long calls = strtol(argv[5], NULL, 10);
    double start = now();
    for (long call = 0; call < calls; call++) {
        twobit_batch_step(batch, &actions[call * 1031 % OFFSETS], observations, rewards, terminated,
                          truncated);
    }
    printf("%.2f\n", (double)calls * (double)games / (now() - start) / 1e6);
    free(observations);
    twobit_batch_free(batch);
    twobit_free(model);
    return EXIT_SUCCESS;
}
