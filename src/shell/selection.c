#include "shell/selection.h"

#include "shell/progress.h"
#include "shell/screen.h"
#include "shell/settings.h"

Selection selection;

bool mode_is_offered(const Mode *mode) {
    return mode->min_seats <= MAX_SEATS && (!mode->is_daily || shell.port->today != NULL);
}

void setup_for_mode(Setup *setup, const Game *game, const Mode *mode) {
    setup_defaults(setup, game, mode);
    settings_recall(setup);
    if (IS_CAMPAIGN(mode)) {
        setup->level = NULL;
        level_select(setup, NULL, level_furthest(setup, NULL));
    } else if (mode->is_daily) {
        daily_select_today(setup);
    }
}

void setup_for_game(Setup *setup, const Game *game) {
    const Mode *mode = game->modes[shell.settings.games[game_index_of(game)].mode];
    setup_for_mode(setup, game, mode_is_offered(mode) ? mode : game->modes[0]);
}

static void show_selection(uint32_t seed) {
    selection.setup.seed = seed;
    selection.campaign = NULL;
    shell.view.game = selection.setup.game;
    shell.view.mode = selection.setup.mode;
}

void select_game(const Game *game) {
    uint32_t seed = selection.setup.seed;
    setup_for_game(&selection.setup, game);
    show_selection(seed);
}

void select_mode(const Mode *mode) {
    uint32_t seed = selection.setup.seed;
    setup_for_mode(&selection.setup, selection.setup.game, mode);
    show_selection(seed);
}

const Campaign *campaign_at(uint8_t index) {
    const Storage *storage = shell.port->storage;
    return storage->user_campaign != NULL ? storage->user_campaign(index) : NULL;
}

// A suspended game carries a copy of its level, which only the name ties to its campaign.
static void find_campaign(void) {
    const Campaign *campaign;
    for (uint8_t index = 0; (campaign = campaign_at(index)) != NULL; index++) {
        for (uint8_t i = 0; i < campaign->level_count; i++) {
            if (strings_equal(campaign->levels[i]->name, selection.setup.level->name)) {
                selection.campaign = campaign;
                selection.setup.level = campaign->levels[i];
                return;
            }
        }
    }
}

void select_setup(const Setup *setup) {
    selection.setup = *setup;
    show_selection(setup->seed);
    if (IS_CAMPAIGN(setup->mode) && setup->level != NULL) {
        find_campaign();
    }
}
