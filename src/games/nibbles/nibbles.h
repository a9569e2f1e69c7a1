// Nibbles: a snake that grows with each apple.
#ifndef GAMES_NIBBLES_NIBBLES_H
#define GAMES_NIBBLES_NIBBLES_H

#include "base/codec.h"
#include "core/art.h"
#include "core/game.h"
#include "core/observer.h"

extern const Game nibbles_game;

// For bots, in `agent/`.
extern const Observer nibbles_observer;
void nibbles_transfer(const Mode *mode, void *state, Codec *codec);

// The newest version of each mode.
extern const Mode nibbles_endless, nibbles_adventure, nibbles_campaign, nibbles_daily, nibbles_duel,
    nibbles_classic;

// Made by the build, from assets/nibbles/. The adventure's levels come after the campaign's, whose
// numbers stand in stored files.
enum { CAMPAIGN_LEVELS = 12, NIBBLES_LEVELS = 2 * CAMPAIGN_LEVELS };
extern const Level nibbles_levels[NIBBLES_LEVELS];
extern const Art nibbles_art;
extern const Look nibbles_modern_look, nibbles_classic_look;

#endif
