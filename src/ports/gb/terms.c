#include "ports/gb/terms.h"

#include <string.h>

void terms_of(const Setup *setup, Terms *terms) {
    const Game *game = setup->game;
    terms->mode = mode_index_of(game, setup->mode);
    terms->level = setup->level != NULL ? (uint8_t)(setup->level - game->levels + 1) : 0;
    memcpy(terms->values, setup->values, sizeof terms->values);
}

bool terms_apply(const Terms *terms, Setup *setup) {
    const Game *game = games[0];
    if (terms->mode >= game->mode_count || terms->level > game->level_count) {
        return false;
    }
    setup_defaults(setup, game, game->modes[terms->mode]);
    setup->level = terms->level > 0 ? &game->levels[terms->level - 1] : NULL;
    memcpy(setup->values, terms->values, sizeof setup->values);
    return setup_settle(setup) == NULL;
}
