#include "host/simulate.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "formats/names.h"
#include "host/messages.h"

uint32_t simulate_game(const Setup *setup, GameState *state) {
    static Brain brains[SIDES];
    const Mode *mode = setup->mode;
    const Standing *standing = &state->standing;
    game_start(state, setup);
    for (uint8_t side = 0; side < mode->sides; side++) {
        brain_start(&brains[side], setup, side);
    }
    uint32_t steps = 0;
    for (uint32_t stalled = 0; standing->result == RESULT_UNFINISHED && stalled < STALLED_STEPS;
         steps++) {
        int32_t points = standing->score[0] + standing->score[1];
        uint8_t pad1 = mode->think(state, &brains[0]);
        uint8_t pad2 = mode->sides == SIDES ? mode->think(state, &brains[1]) : 0;
        mode->step(state, pad1, pad2);
        stalled = standing->score[0] + standing->score[1] == points ? stalled + 1 : 0;
    }
    return steps;
}

int simulate(const Setup *first, uint32_t game_count) {
    static GameState state;
    if (first->mode->think == NULL) {
        fatal(EXIT_USAGE, "%s mode has no computer players to simulate; the other modes do",
              first->mode->name);
    }
    if (first->players[0] == PLAYER_HUMAN || first->players[1] == PLAYER_HUMAN) {
        fatal(EXIT_USAGE,
              "simulate needs computer players: easy, normal, hard or expert, not human");
    }
    bool shows_progress = isatty(STDERR_FILENO);
    Setup setup = *first;
    puts("seed,result,steps,score1,score2");
    for (uint32_t done = 0; done < game_count; done++, setup.seed++) {
        flush_output();
        int width = shows_progress ? fprintf(stderr, "game %u of %u\r", done + 1, game_count) : 0;
        uint32_t steps = simulate_game(&setup, &state);
        if (shows_progress) {
            fprintf(stderr, "%*s\r", width, "");
        }
        printf("%u,%s,%u,%u,%u\n", setup.seed, result_words[state.standing.result], steps,
               state.standing.score[0], state.standing.score[1]);
    }
    return EXIT_SUCCESS;
}
