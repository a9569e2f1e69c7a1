// A program written against release 1 of libtwobit, which calls every function. program.txt is
// what it printed then. It prints nothing that a computer player decides, since those may improve.
// It has taken the changelog's one upgrade step, which is to ask for "rules=1".
#include <stdio.h>
#include <stdlib.h>

#include <twobit.h>

#define SHOW(call) printf("%s = %d\n", #call, (int)(call))

static uint8_t cells[128 * 96];

static int32_t new_by_rules_1(Twobit **game, const char *name, const char *options, uint32_t seed) {
    char all[200];
    snprintf(all, sizeof all, "rules=1 %s", options != NULL ? options : "");
    return twobit_new(game, name, all, seed);
}
#define twobit_new new_by_rules_1

static TwobitPoint position_of(const Twobit *game, int32_t thing) {
    TwobitPoint point = {-1, -1};
    twobit_position(game, thing, &point);
    return point;
}

static int32_t follow_ball(const Twobit *game, int32_t side, int32_t step) {
    int32_t gap = position_of(game, TWOBIT_TARGET).y - 9 - position_of(game, side).y;
    if (step % (3 + side) != 0) {
        return TWOBIT_A;
    }
    return gap < -2 ? TWOBIT_UP : gap > 2 ? TWOBIT_DOWN : 0;
}

// Heads for the first apple, by the cells alone.
static int32_t seek_apple(const Twobit *game, int32_t side) {
    static const int32_t ways[][3] = {
        {TWOBIT_RIGHT, 1, 0}, {TWOBIT_LEFT, -1, 0}, {TWOBIT_UP, 0, -1}, {TWOBIT_DOWN, 0, 1}};
    TwobitPoint size;
    TwobitPoint head;
    if (twobit_position(game, side, &head) != TWOBIT_OK) {
        return 0;
    }
    twobit_size(game, &size);
    twobit_cells(game, cells, sizeof cells);
    int32_t apple = 0;
    while (apple < size.x * size.y - 1 && cells[apple] != TWOBIT_APPLE) {
        apple++;
    }
    int32_t best = 0;
    int32_t nearest = 1000;
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = head.x + ways[i][1];
        int32_t y = head.y + ways[i][2];
        int32_t cell = twobit_cell(game, x, y);
        int32_t distance = abs(x - apple % size.x) + abs(y - apple / size.x);
        if (cell >= 0 && cell < TWOBIT_WALL && distance < nearest) {
            nearest = distance;
            best = ways[i][0];
        }
    }
    return best;
}

static void describe(const Twobit *game) {
    TwobitPoint size;
    twobit_size(game, &size);
    printf("  result %d, score %d:%d, size %dx%d, at", twobit_result(game), twobit_score(game, 0),
           twobit_score(game, 1), size.x, size.y);
    for (int32_t thing = TWOBIT_PLAYER1; thing <= TWOBIT_TARGET; thing++) {
        printf(" %d,%d", position_of(game, thing).x, position_of(game, thing).y);
    }
    if (twobit_cells(game, cells, sizeof cells) == TWOBIT_OK) {
        uint32_t sum = 0;
        for (int32_t i = 0; i < size.x * size.y; i++) {
            sum = sum * 31 + cells[i];
        }
        printf(", cells %08x", sum);
    }
    printf("\n");
}

static void play(Twobit *game, int32_t steps) {
    int32_t counts[8] = {0};
    int32_t step = 0;
    for (; step < steps && twobit_result(game) == TWOBIT_UNFINISHED; step++) {
        int32_t is_pong = twobit_cell(game, 0, 0) == TWOBIT_ERROR_MODE;
        int32_t pad1 = is_pong ? follow_ball(game, 0, step) : seek_apple(game, 0);
        int32_t pad2 = is_pong ? follow_ball(game, 1, step) : seek_apple(game, 1);
        int32_t events = twobit_step(game, pad1, pad2);
        for (int32_t bit = 0; bit < 8; bit++) {
            counts[bit] += (events >> bit) & 1;
        }
        if (events < 0 || events > 0xFF) {
            printf("  step %d gave %d\n", step, events);
        }
    }
    printf("  %d steps, events", step);
    for (int32_t bit = 0; bit < 8; bit++) {
        printf(" %d", counts[bit]);
    }
    printf("\n");
    describe(game);
}

static void play_mode(const char *name, const char *options, int32_t steps) {
    Twobit *game = NULL;
    printf("%s %s: %d\n", name, options != NULL ? options : "NULL",
           twobit_new(&game, name, options, 2648));
    describe(game);
    play(game, steps);
    twobit_restart(game, 7);
    play(game, steps);
    twobit_free(game);
}

static void copy_and_record(const char *name, const char *options, const char *path) {
    Twobit *game = NULL;
    Twobit *copy = NULL;
    SHOW(twobit_new(&game, name, options, 5));
    SHOW(twobit_new(&copy, "pong", "mode=classic", 0));
    SHOW(twobit_write_replay(game, path));
    SHOW(twobit_record(game));
    play(game, 150);
    SHOW(twobit_copy(copy, game));
    SHOW(twobit_record(copy));
    SHOW(twobit_copy(game, copy));
    for (int32_t level = TWOBIT_EASY; level <= TWOBIT_EXPERT; level++) {
        int32_t pad = twobit_player_pad(game, 1, level);
        SHOW(pad >= 0 && pad < 16);
    }
    play(game, 20000);
    play(copy, 20000);
    SHOW(twobit_step(game, 0, 0));
    SHOW(twobit_write_replay(game, "no/such/folder"));
    SHOW(twobit_write_replay(game, path));
    twobit_free(game);
    twobit_free(copy);
}

static void make_mistakes(void) {
    Twobit *game = NULL;
    TwobitPoint point;
    SHOW(twobit_new(NULL, "pong", NULL, 0));
    SHOW(twobit_new(&game, "chess", NULL, 0));
    SHOW(twobit_new(&game, "pong", "mode=chess", 0));
    SHOW(twobit_new(&game, "pong", "colour=red", 0));
    SHOW(twobit_new(&game, "pong", "to=0", 0));
    SHOW(twobit_new(&game, "nibbles", "size=6x6 length=36", 0));
    SHOW(twobit_new(&game, "pong", "mode=classic", 0));
    SHOW(twobit_step(NULL, 0, 0));
    SHOW(twobit_step(game, -1, 0));
    SHOW(twobit_step(game, 0, 256));
    SHOW(twobit_player_pad(game, 0, TWOBIT_HARD));
    SHOW(twobit_player_pad(game, -1, TWOBIT_HARD));
    SHOW(twobit_score(game, -1));
    SHOW(twobit_size(game, NULL));
    SHOW(twobit_position(game, -1, &point));
    SHOW(twobit_cells(game, cells, sizeof cells));
    twobit_free(game);
    SHOW(twobit_new(&game, "nibbles", NULL, 0));
    SHOW(twobit_position(game, TWOBIT_PLAYER2, &point));
    SHOW(twobit_cell(game, 40, 0));
    SHOW(twobit_cells(game, cells, 40 * 34 - 1));
    twobit_free(game);
    twobit_free(NULL);
    for (int32_t error = TWOBIT_OK; error >= TWOBIT_ERROR_FILE; error--) {
        printf("%d: %s\n", error, twobit_error_text(error));
    }
}

int main(void) {
    play_mode("pong", NULL, 50000);
    play_mode("pong", "mode=modern to=2", 50000);
    play_mode("pong", "mode=classic", 3000);
    play_mode("nibbles", NULL, 2000);
    play_mode("snake", "size=12x9 walls=on length=3 apples=2 speed=9", 2000);
    play_mode("nibbles", "mode=campaign", 2000);
    play_mode("nibbles", "mode=campaign level=7", 2000);
    play_mode("nibbles", "mode=duel width=20 height=14", 2000);
    play_mode("nibbles", "mode=classic length=4 apples=3", 100);
    copy_and_record("pong", "to=3", "pong.replay");
    copy_and_record("nibbles", "mode=duel size=20x20", "duel.replay");
    make_mistakes();
    return EXIT_SUCCESS;
}
