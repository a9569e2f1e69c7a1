#include "shell/settings.h"

static void reset_mode(ModeSettings *settings, const Game *game, const Mode *mode) {
    Setup defaults;
    setup_defaults(&defaults, game, mode);
    for (uint8_t i = 0; i < MAX_OPTIONS; i++) {
        settings->values[i] = defaults.values[i];
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        settings->players[seat] = defaults.players[seat];
    }
    settings->level = NULL;
}

void settings_reset(const Port *port) {
    for (uint8_t g = 0; games[g] != NULL; g++) {
        GameSettings *settings = &shell.settings.games[g];
        settings->mode = 0;
        for (uint8_t m = 0; m < games[g]->mode_count; m++) {
            reset_mode(&settings->modes[m], games[g], games[g]->modes[m]);
        }
    }
    for (uint8_t i = 0; i < port->option_count; i++) {
        shell.settings.port[i] = port->options[i].default_value;
    }
    initials_copy(shell.settings.initials, "YOU");
}

ModeSettings *settings_of(const Setup *setup) {
    const Game *game = setup->game;
    return &shell.settings.games[game_index_of(game)].modes[mode_index_of(game, setup->mode)];
}

void settings_recall(Setup *setup) {
    const ModeSettings *settings = settings_of(setup);
    const Mode *mode = setup->mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        const Option *option = &mode->options[i];
        uint16_t value = settings->values[i];
        bool is_allowed = value >= option->min && value <= option->max;
        setup->values[i] = is_allowed ? value : option->default_value;
    }
    bool has_seat = true;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        has_seat = has_seat && seat < mode->max_seats && settings->players[seat] != PLAYER_NONE;
        setup->players[seat] = has_seat ? (uint8_t)settings->players[seat] : PLAYER_NONE;
    }
    setup->level = mode->takes_level ? settings->level : NULL;
}

const Level *settings_level_at(const Shelf *shelf, const Game *game, uint8_t number) {
    if (number == 0) {
        return NULL;
    }
    if (number <= game->level_count) {
        return &game->levels[number - 1];
    }
    uint8_t index = (uint8_t)(number - 1 - game->level_count);
    return shelf->level_at != NULL ? shelf->level_at(index) : NULL;
}
