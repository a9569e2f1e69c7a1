#include "cartridge/pair.h"

Player players[2];
static uint64_t now;

static void open_player(Player *player, const char *game, int model, unsigned seed) {
    if (player->console != NULL) {
        console_close(player->console);
    }
    Console *console = console_open(game, model, seed, NULL);
    console_press(console, PAD_UP);
    *player = (Player){.console = console, .origin = console_clock(console), .seed = seed};
    if (strchr(game, '-') != NULL) {
        return; // of release 1, of which only the screen is looked at
    }
    player->mode =
        setup_of(strcmp(game, "pong") == 0 ? "pong modern" : "nibbles duel rules=1", 0).mode;
    player->motion = console_match(console, "at_motion");
    player->phase = console_match(console, "at_phase");
    player->state = (const GameState *)console_match(console, "at_state");
}

void pair_open(const char *first_game, const char *second_game, int second_model, uint32_t offset) {
    open_player(&players[0], first_game, GAME_BOY, offset + 1);
    open_player(&players[1], second_game, second_model, offset + 2);
    players[1].origin -= offset;
    console_plug(players[0].console, players[1].console);
    console_plug(players[1].console, players[0].console);
    now = offset;
}

static uint64_t time_of(const Player *player) {
    return player->is_off ? UINT64_MAX : console_clock(player->console) - player->origin;
}

// A round of Nibbles ends with a standstill.
static void time_tick(Player *player) {
    uint32_t cycles = console_take_cycles(player->console);
    bool is_running =
        player->steps > 0 && *player->phase == MATCH_RUNNING && player->state->standing.frames < 30;
    player->running_ticks = is_running ? player->running_ticks + 1 : 0;
    if (player->running_ticks > 1 && cycles > player->worst) {
        player->worst = cycles;
    }
}

static void end_tick(Player *player) {
    player->ticks++;
    time_tick(player);
    if (player->mode != NULL && *player->motion == MOTION_STEPPED && *player->phase != MATCH_OVER) {
        assert_true(player->steps < MOST_STEPS);
        player->sums[player->steps++] = player->mode->checksum(player->state);
        *(uint8_t *)player->motion = MOTION_NONE; // it would stay so after the game is left
    }
    if (player->mashes && rand_r(&player->seed) % 8 == 0) {
        player->buttons = 1 << rand_r(&player->seed) % 5 & PAD_ARROWS;
    }
    console_hold(player->console, player->buttons);
}

void pair_run(uint32_t frames) {
    now += (uint64_t)frames * FRAME_CYCLES;
    for (;;) {
        Player *behind = &players[time_of(&players[1]) < time_of(&players[0])];
        if (time_of(behind) >= now) {
            return;
        }
        if (console_advance(behind->console)) {
            end_tick(behind);
        }
    }
}

void pair_assert_alike(void) {
    for (uint32_t step = 0; step < players[0].steps && step < players[1].steps; step++) {
        EXPECT(players[0].sums[step] == players[1].sums[step], "they differ at step %u", step);
    }
}

void pair_press(uint8_t first, uint8_t second) {
    players[0].buttons = first;
    players[1].buttons = second;
    pair_run(4);
    players[0].buttons = players[1].buttons = 0;
    pair_run(4);
}

void pair_await(int player, const char *text, uint32_t frames) {
    Console *console = players[player].console;
    const char *shown = "";
    console_watch(console, true);
    pair_run(2);
    for (; frames > 2 && strstr(shown, text) == NULL; frames--) {
        pair_run(1);
        shown = text_in(console_last_pixels(console));
    }
    console_watch(console, false);
    EXPECT_TEXT(shown, text);
}
