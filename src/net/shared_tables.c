#include "net/shared_tables.h"

static bool is_shared(const Game *game, const Mode *mode) {
    return mode->is_daily || mode->level_name != NULL ||
           (mode == game->modes[0] && mode->max_seats == 1 && mode->record_label != NULL);
}

bool shared_mode_at(uint8_t index, Setup *setup) {
    for (uint8_t pass = 0; pass < 2; pass++) {
        for (const Game *const *game = games; *game != NULL; game++) {
            for (uint8_t i = 0; i < (*game)->mode_count; i++) {
                const Mode *mode = (*game)->modes[i];
                if (is_shared(*game, mode) && mode->is_daily == (pass == 0) && index-- == 0) {
                    setup_defaults(setup, *game, mode);
                    return true;
                }
            }
        }
    }
    return false;
}

// The table's own setup is made anew from the day or the level, and must come out the same.
bool has_shared_table(const Setup *setup) {
    const Mode *mode = setup->mode;
    if (!is_shared(setup->game, mode) || setup->level != NULL ||
        mode != setup->game->modes[mode_index_of(setup->game, mode)]) {
        return false;
    }
    Setup table;
    setup_defaults(&table, setup->game, mode);
    uint8_t chosen = mode->is_daily ? mode->option_count : mode->level_name != NULL;
    __builtin_memcpy(table.values, setup->values, chosen * sizeof *table.values);
    bool is_same = setup_validate(&table) == NULL;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        is_same &= table.values[i] == setup->values[i];
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        is_same &= table.players[seat] == setup->players[seat];
    }
    return is_same;
}
