// `nibbles seats`, `apples`, `levels` and `strict GAMES`: the figures of docs/nibbles.md and
// docs/expert-snake.md that take too many games for a test.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"
#include "support/setups.h"
#include "support/sparring.h"

static GameState state;
static Nibbles *const nibbles = (Nibbles *)&state;
static AiState ais[MAX_SEATS];

// Plays a game of equal players to its end, and returns how often they crashed.
static int play(Setup *setup, uint8_t skill, uint8_t seats) {
    memset(setup->players, skill, seats);
    game_start(&state, setup);
    for (uint8_t seat = 0; seat < seats; seat++) {
        ai_start(&ais[seat], setup, seat);
    }
    int crashes = 0;
    for (int move = 0; move < 1000000 && state.standing.result == RESULT_UNFINISHED; move++) {
        uint8_t pads[MAX_SEATS];
        for (uint8_t seat = 0; seat < seats; seat++) {
            pads[seat] = nibbles_policy(&state, &ais[seat]);
        }
        crashes += (setup->mode->step(&state, pads) & EVENT_CRASH) != 0;
    }
    return crashes;
}

static void measure_seats(void) {
    const uint32_t matches[] = {[PLAYER_EASY] = 1000, 1000, 400, 200};
    printf("%-8s %5s %5s %5s %5s %5s   matches won\n", "", "p1", "p2", "p3", "p4", "draw");
    for (uint8_t skill = PLAYER_EASY; skill <= PLAYER_EXPERT; skill++) {
        int results[RESULT_COUNT] = {0};
        Setup setup;
        setup_defaults(&setup, &nibbles_game, &nibbles_duel);
        for (; setup.seed < matches[skill]; setup.seed++) {
            play(&setup, skill, MAX_SEATS);
            results[state.standing.result]++;
        }
        printf("%-8s %5d %5d %5d %5d %5d\n", player_words[skill], results[RESULT_P1],
               results[RESULT_P2], results[RESULT_P3], results[RESULT_P4], results[RESULT_DRAW]);
    }
}

static void measure_apples(void) {
    enum { MATCHES = 60 };
    const struct {
        const char *options;
        int depth;
    } cases[] = {{"", 2}, {"", 1}, {"walls=on", 1}, {"apples=1", 1}, {"power-ups=on", 1}};
    printf("%-14s depth rules 2 rules 3   of %d matches, won by the seeker\n", "", MATCHES);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        printf("%-14s %5d", cases[i].options, cases[i].depth);
        for (int rules = 2; rules <= 3; rules++) {
            char words[64];
            snprintf(words, sizeof words, "nibbles duel rules=%d %s", rules, cases[i].options);
            printf(" %7d", seeker_wins(setup_of(words, 0), cases[i].depth, MATCHES));
        }
        puts("");
    }
}

static void measure_levels(const Mode *mode) {
    enum { GAMES = 400 };
    printf("%-18s %6s %6s   crashes a game, over %d\n", mode->name, "easy", "normal", GAMES);
    for (uint8_t level = 1; level <= CAMPAIGN_LEVELS; level++) {
        printf("%2d %-15s", level, mode->level_name(level));
        for (uint8_t skill = PLAYER_EASY; skill <= PLAYER_NORMAL; skill++) {
            int crashes = 0;
            Setup setup;
            setup_defaults(&setup, &nibbles_game, mode);
            for (setup.values[0] = level; setup.seed < GAMES; setup.seed++) {
                crashes += play(&setup, skill, 1);
            }
            printf(" %6.2f", (double)crashes / GAMES);
        }
        puts("");
    }
}

// ## The expert under stricter rules
//
// A referee of its own starts the snake as one cell anywhere, has no bonus fruit, and lets no head
// enter the tail's cell. The expert is shown a snake that is one cell longer: the tail that it may
// follow is then the cell that the real tail has just left.
enum { SIDE = 30, AREA = SIDE * SIDE };

typedef struct {
    CellIndex body[AREA]; // a ring, from `tail`
    int tail, length;
    bool is_covered[OUTSIDE + 1];
    CellIndex apple;
    Random random;
} Referee;

static CellIndex any_free_cell(Referee *referee) {
    int number = random_below(&referee->random, (uint16_t)(AREA - referee->length));
    int i = 0;
    while (referee->is_covered[INDEX_AT(i % SIDE, i / SIDE)] || number-- > 0) {
        i++;
    }
    return INDEX_AT(i % SIDE, i / SIDE);
}

// Leaves the referee's apple as the only food. Under the extra cell it is hidden for a move.
static void show_apple(const Referee *referee) {
    Field *field = &nibbles->field;
    CellIndex shown = nibbles->newest_apple;
    if (shown != referee->apple && CELL(field, shown) == CELL_APPLE) {
        field_release(field, shown);
    }
    if (CELL(field, referee->apple) == CELL_FREE) {
        CELL(field, referee->apple) = CELL_APPLE;
        field_claim(field, referee->apple);
        nibbles->newest_apple = referee->apple;
        ai_start(
            &ais[0],
            &(Setup){.mode = &nibbles_endless, .players = {PLAYER_EXPERT}, .seed = referee->apple},
            0);
    }
}

static void start_strict(Referee *referee, uint32_t seed) {
    Setup setup;
    setup_defaults(&setup, &nibbles_game, mode_in_first_version(&nibbles_endless));
    setup.values[OPTION_WIDTH] = setup.values[OPTION_HEIGHT] = SIDE;
    setup.values[OPTION_WALLS] = 1;
    setup.values[OPTION_LENGTH] = 2;
    setup.players[0] = PLAYER_EXPERT;
    game_start(&state, &setup);
    ai_start(&ais[0], &setup, 0);
    memset(referee, 0, sizeof *referee);
    random_seed(&referee->random, seed);
    CellIndex start = any_free_cell(referee);
    referee->body[referee->length++] = start;
    referee->is_covered[start] = true;
    referee->apple = any_free_cell(referee);
    nibbles->apples_a_bonus = 0;
    nibbles->starts[0] = (Start){start, X_OF(start) > 0 ? RIGHT : LEFT};
    nibbles_next_round(nibbles);
}

// Returns the moves that filled the field, or 0 after a crash.
static int play_strict(uint32_t seed) {
    static Referee referee;
    start_strict(&referee, seed);
    CellIndex head = referee.body[0];
    for (int moves = 1; moves < AREA * AREA; moves++) {
        show_apple(&referee);
        uint8_t pad = nibbles_policy(&state, &ais[0]);
        nibbles_move_alone(nibbles, pad);
        head = field_step(&nibbles->field, head, nibbles->snakes[0].heading);
        if (head == OUTSIDE || referee.is_covered[head]) {
            return 0;
        }
        referee.body[(referee.tail + referee.length) % AREA] = head;
        referee.is_covered[head] = true;
        if (head != referee.apple) {
            referee.is_covered[referee.body[referee.tail]] = false;
            referee.tail = (referee.tail + 1) % AREA;
        } else if (++referee.length == AREA) {
            return moves;
        } else {
            referee.apple = any_free_cell(&referee);
            nibbles->snakes[0].growth = (uint16_t)(referee.length + 1 - nibbles->snakes[0].length);
        }
    }
    return 0;
}

static void measure_strict(int games) {
    int won = 0;
    double sum = 0;
    double squares = 0;
    for (int game = 0; game < games; game++) {
        double moves = play_strict(1000000 + (uint32_t)game);
        won += moves > 0;
        sum += moves;
        squares += moves * moves;
    }
    printf("expert under the stricter rules: won %d of %d, in %.0f moves (deviation %.0f)\n", won,
           games, sum / won, sqrt(squares / won - sum / won * sum / won));
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 2 && strcmp(argv[1], "seats") == 0) {
        measure_seats();
    } else if (argc == 2 && strcmp(argv[1], "apples") == 0) {
        measure_apples();
    } else if (argc == 2 && strcmp(argv[1], "levels") == 0) {
        measure_levels(&nibbles_adventure);
        measure_levels(&nibbles_campaign);
    } else if (argc == 3 && strcmp(argv[1], "strict") == 0) {
        measure_strict((int)strtol(argv[2], NULL, 10));
    } else {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
