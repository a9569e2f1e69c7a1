#include "cartridge/twin.h"

static void write_word(Console *console, const char *field, uint16_t word) {
    memcpy(console_selection(console, field), &word, sizeof word);
}

static uint16_t mode_address(Console *console, const Setup *setup) {
    const Game *game = setup->game;
    char name[64];
    snprintf(name, sizeof name, "%s_%s", game->name, setup->mode->name);
    uint16_t address = symbol(game->name, name);
    const Mode *mode = game->modes[mode_index_of(game, setup->mode)];
    for (; mode != setup->mode; mode = mode->previous_version) {
        memcpy(&address, console_rom(console) + address + symbol(game->name, "at_previous_version"),
               sizeof address);
    }
    return address;
}

void select_on(Console *console, const Setup *setup) {
    const Game *game = setup->game;
    write_word(console, "at_mode", mode_address(console, setup));
    write_word(console, "at_level",
               setup->level == NULL
                   ? 0
                   : symbol(game->name, "nibbles_levels") +
                         (setup->level - game->levels) * symbol(game->name, "level_size"));
    memcpy(console_selection(console, "at_values"), setup->values, sizeof setup->values);
    memcpy(console_selection(console, "at_players"), setup->players, sizeof setup->players);
    memcpy(console_selection(console, "at_seed"), &setup->seed, sizeof setup->seed);
    *console_selection(console, "at_seed_is_fixed") = true;
}

void start_on(Console *console, const Setup *setup) {
    select_on(console, setup);
    console_tick(console, PAD_START);
}

Twin *twin_start(const Setup *setup, int model) {
    return twin_start_with(setup, model, NULL);
}

Twin *twin_start_with(const Setup *setup, int model, const uint8_t *save) {
    static Twin twin;
    if (twin.console != NULL) {
        console_close(twin.console);
    }
    twin = (Twin){.console = console_open(setup->game->name, model, setup->seed + model, save)};
    twin.state = (const GameState *)console_match(twin.console, "at_state");
    twin.held = PAD_START;
    twin.cycle_limit = FRAME_CYCLES;
    start_on(twin.console, setup);
    match_start(&twin.match, setup);
    twin.match.awaits_arrow = *console_match(twin.console, "at_awaits_arrow");
    match_seat_computers(&twin.match, twin.ais);
    return &twin;
}

uint32_t twin_frame(Twin *twin, uint8_t buttons) {
    Match *match = &twin->match;
    if (buttons == 0 && match->awaits_arrow && match->phase == MATCH_COUNTDOWN) {
        buttons = match->setup.mode->heading(&match->state, 0) & ~twin->held;
    }
    uint8_t pressed = buttons & ~twin->held;
    bool was_running = match->phase == MATCH_RUNNING;
    uint64_t before = console_clock(twin->console);
    uint32_t cycles = console_tick(twin->console, buttons);
    Events events =
        match_frame(match, &(Input){{buttons, buttons},
                                    {pressed, pressed},
                                    0,
                                    pressed & PAD_START ? match_intent_of_start(match) : 0});
    twin->held = buttons;

    // Only a save may hold a move back, by one frame, and only at the top speed.
    if (*console_match(twin->console, "at_wait") == match->wait + 1) {
        EXPECT(match->state.standing.frames == 2 && twin->frames > twin->last_hold + 100,
               "%s is held back in frame %d", match->setup.mode->name, twin->frames);
        twin->last_hold = twin->frames;
        match->wait++;
    }
    for (size_t i = 0; i < match->setup.mode->state_size; i++) {
        EXPECT(twin->state->bytes[i] == match->state.bytes[i], "%s has %d at byte %zu, not %d",
               match->setup.mode->name, twin->state->bytes[i], i, match->state.bytes[i]);
    }

    // A round of Nibbles ends with a message and a standstill, but Pong goes on after a point.
    bool ends_round = (events & EVENT_POINT) && match->setup.mode->control != CONTROL_HOLD;
    // A hint's box goes during the first serve's countdown.
    bool shows_hint = twin->frames++ < 100;
    twin->was_in_play = was_running && !shows_hint && match->phase == MATCH_RUNNING && !ends_round;
    if (twin->was_in_play) {
        twin->worst = cycles > twin->worst ? cycles : twin->worst;
        EXPECT(cycles < twin->cycle_limit && console_clock(twin->console) - before <
                                                 (uint64_t)twin->cycle_limit + FRAME_CYCLES,
               "%s is late: a frame takes %u cycles", match->setup.mode->name, cycles);
    }
    return cycles;
}

// A turn is a press, so its button must be up again before the next one.
void twin_step(Twin *twin, uint8_t pad) {
    bool is_held = twin->match.setup.mode->control == CONTROL_HOLD;
    twin_frame(twin, pad);
    while (twin->match.motion != MOTION_STEPPED) {
        twin_frame(twin, is_held ? pad : 0);
    }
}

void twin_play(Twin *twin, AiState *ai) {
    const Mode *mode = twin->match.setup.mode;
    bool presses = mode->policy != NULL && (mode->control == CONTROL_HOLD || twin->match.wait == 1);
    twin_frame(twin, presses ? mode->policy(&twin->match.state, ai) : 0);
}

void point_at(Console *console, const char *text) {
    char wanted[32];
    char bare[32];
    snprintf(wanted, sizeof wanted, "> %s", text);
    snprintf(bare, sizeof bare, ">%s", text);
    for (int tries = 0; tries < MAX_LINES; tries++) {
        const char *shown = console_text(console);
        if (strstr(shown, wanted) != NULL || strstr(shown, bare) != NULL) {
            return;
        }
        console_press(console, PAD_DOWN);
    }
    fail_msg("no line \"%s\" in:\n%s", text, console_text(console));
}

void choose(Console *console, const char *text) {
    point_at(console, text);
    console_press(console, PAD_A);
}
