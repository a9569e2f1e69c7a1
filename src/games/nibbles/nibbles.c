#include "games/nibbles/nibbles.h"

static const Mode *const modes[] = {&nibbles_endless, &nibbles_campaign, &nibbles_duel,
                                    &nibbles_classic};

const Game nibbles_game = {
    .name = "nibbles",
    .alias = "snake",
    .title = "Nibbles",
    .art = &nibbles_art,
    .modes = modes,
    .mode_count = sizeof modes / sizeof *modes,
    .levels = nibbles_levels,
    .level_count = NIBBLES_LEVELS,
};
