// `master GAMES [WORDS]`: the master's wins, and the time that it takes for a move. It was tuned on
// seeds below 100, and these begin at a million. With WORDS, only the rows that hold them are run.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "formats/names.h"
#include "support/setups.h"
#include "support/sparring.h"

enum { FIRST_SEED = 1000000, SPARRING = PLAYER_PROGRAM, SPARRING_DEPTH = 2, RETIMINGS = 3 };

typedef struct {
    int wins, draws, longest_rally;
    long moves;
    double seconds, slowest;
} Tally;

static GameState state;
static AiState ais[MAX_SEATS];

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_move(const Mode *mode, AiState *ai, uint8_t *pad) {
    double start = cpu_seconds();
    *pad = mode->policy(&state, ai);
    return cpu_seconds() - start;
}

// A move that seems the slowest yet is timed again, in case it was the machine that was slow.
static uint8_t timed_pad(const Mode *mode, AiState *ai, Tally *tally) {
    AiState before = *ai;
    uint8_t pad;
    double seconds = time_move(mode, ai, &pad);
    tally->moves++;
    tally->seconds += seconds;
    for (int i = 0; i < RETIMINGS && seconds > tally->slowest; i++) {
        *ai = before;
        double again = time_move(mode, ai, &pad);
        seconds = again < seconds ? again : seconds;
    }
    tally->slowest = seconds > tally->slowest ? seconds : tally->slowest;
    return pad;
}

static void play(Setup setup, uint8_t side, uint8_t rival, Tally *tally) {
    const Mode *mode = setup.mode;
    uint8_t seats = setup_seats(&setup);
    for (uint8_t seat = 0; seat < seats; seat++) {
        setup.players[seat] = SIDE_OF(mode, seat) == side ? PLAYER_MASTER : rival;
        ai_start(&ais[seat], &setup, seat);
    }
    game_start(&state, &setup);
    while (state.standing.result == RESULT_UNFINISHED) {
        uint8_t pads[MAX_SEATS] = {0};
        for (uint8_t seat = 0; seat < seats; seat++) {
            pads[seat] = SIDE_OF(mode, seat) == side ? timed_pad(mode, &ais[seat], tally)
                         : rival == SPARRING ? seeker_pad(&setup, &state, seat, SPARRING_DEPTH)
                                             : mode->policy(&state, &ais[seat]);
        }
        mode->step(&state, pads);
    }
    tally->wins += result_winner(state.standing.result) == side;
    tally->draws += state.standing.result == RESULT_DRAW;
    if (state.standing.record > tally->longest_rally) {
        tally->longest_rally = state.standing.record;
    }
}

int main(int count, char **words) {
    const struct {
        const char *game;
        uint8_t rival;
        int divisor; // of GAMES
    } rows[] = {
        {"nibbles duel", PLAYER_EXPERT, 1},
        {"nibbles duel", SPARRING, 1},
        {"nibbles duel field=18 power-ups=on", PLAYER_EXPERT, 3},
        {"nibbles duel p4=easy", PLAYER_EXPERT, 3},
        {"nibbles duel size=medium", PLAYER_EXPERT, 6},
        {"nibbles duel size=128x96", PLAYER_EXPERT, 30},
        {"pong modern", PLAYER_EXPERT, 1},
        {"pong doubles", PLAYER_EXPERT, 3},
        {"pong modern", PLAYER_MASTER, 3},
    };
    int games = count > 1 ? (int)strtol(words[1], NULL, 10) : 1;
    printf("%-35s %-9s %7s %4s %5s %8s %8s %6s\n", "master in", "against", "matches", "won",
           "drawn", "mean ms", "worst ms", "rally");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (count > 2 && strstr(rows[i].game, words[2]) == NULL) {
            continue;
        }
        Tally tally = {0};
        int matches = (games + rows[i].divisor - 1) / rows[i].divisor;
        for (int match = 0; match < matches; match++) {
            Setup setup = setup_of(rows[i].game, FIRST_SEED + match);
            play(setup, match % setup_sides(&setup), rows[i].rival, &tally);
        }
        printf("%-35s %-9s %7d %4d %5d %8.3f %8.2f %6d\n", rows[i].game,
               rows[i].rival == SPARRING ? "sparring" : player_words[rows[i].rival], matches,
               tally.wins, tally.draws, tally.seconds * 1000 / (double)tally.moves,
               tally.slowest * 1000, tally.longest_rally);
        fflush(stdout);
    }
    return 0;
}
