// A greedy snake: of the moves that do not kill it at once, it takes the one nearest to the apple.
//
//     cc bot.c $(pkg-config --cflags --libs twobit) -o bot && ./bot && twobit replay bot.replay
#include <stdio.h>
#include <stdlib.h>
#include <twobit.h>

static const struct {
    int32_t pad, x, y;
} moves[] = {{TWOBIT_RIGHT, 1, 0}, {TWOBIT_LEFT, -1, 0}, {TWOBIT_UP, 0, -1}, {TWOBIT_DOWN, 0, 1}};

static int32_t choose_pad(const Twobit *game) {
    TwobitPoint head;
    TwobitPoint apple;
    twobit_position(game, TWOBIT_PLAYER1, &head);
    twobit_position(game, TWOBIT_TARGET, &apple);
    int32_t best_pad = 0;
    int32_t best_distance = INT32_MAX;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        int32_t x = head.x + moves[i].x;
        int32_t y = head.y + moves[i].y;
        int32_t cell = twobit_cell(game, x, y); // negative beyond the edge
        int32_t distance = abs(apple.x - x) + abs(apple.y - y);
        if (cell >= TWOBIT_EMPTY && cell < TWOBIT_WALL && distance < best_distance) {
            best_pad = moves[i].pad;
            best_distance = distance;
        }
    }
    return best_pad;
}

static int32_t check(int32_t outcome) {
    if (outcome < 0) {
        fprintf(stderr, "bot: %s\n", twobit_error_text(outcome));
        exit(EXIT_FAILURE);
    }
    return outcome;
}

int main(void) {
    Twobit *game = NULL;
    check(twobit_new(&game, "nibbles", "size=20x20 walls=on", 1));
    check(twobit_record(game));
    while (twobit_result(game) == TWOBIT_UNFINISHED) {
        check(twobit_step(game, choose_pad(game), 0));
    }
    printf("score %d\n", twobit_score(game, 0));
    check(twobit_write_replay(game, "bot.replay"));
    twobit_free(game);
    return EXIT_SUCCESS;
}
