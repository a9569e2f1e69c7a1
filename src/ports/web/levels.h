// The user's levels and campaigns, ready to play. `library.js` stores them, and lists them here.
#ifndef PORTS_WEB_LEVELS_H
#define PORTS_WEB_LEVELS_H

#include "shell/port.h"

// Whether the editor's level is being tried. A trial leaves no score, and suspends nothing.
bool levels_is_trial(void);

const Level *levels_user_level(uint8_t index);
const Campaign *levels_user_campaign(uint8_t index);

// Returns a copy that lasts as long as the page, since a match or a setting may point to it.
const Level *levels_hold(const Level *level);

#endif
