// Steps a game with random pads: `library GAME OPTIONS STEPS`. Prints millions of steps a second.
// Every point or crash restarts the game, so that no step lays out a round.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ports/library/twobit.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    Twobit *game = NULL;
    if (argc != 4 || twobit_new(&game, argv[1], argv[2], 0) != TWOBIT_OK) {
        return EXIT_FAILURE;
    }
    long steps = strtol(argv[3], NULL, 10);
    uint32_t noise = 1;
    double start = now();
    for (long step = 0; step < steps; step++) {
        noise = noise * 1664525 + 1013904223;
        if (twobit_step(game, 1 << (noise >> 30), 1 << (noise >> 28 & 3)) & TWOBIT_EVENT_POINT) {
            double stopped = now();
            twobit_restart(game, noise);
            start += now() - stopped;
        }
    }
    printf("%.1f\n", (double)steps / (now() - start) / 1e6);
    twobit_free(game);
    return EXIT_SUCCESS;
}
