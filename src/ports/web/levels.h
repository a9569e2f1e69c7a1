// The user's levels and campaigns, ready to play. `library.js` stores them, and lists them here.
#ifndef PORTS_WEB_LEVELS_H
#define PORTS_WEB_LEVELS_H

#include "shell/port.h"

const Level *levels_user_level(uint8_t index);
const Campaign *levels_user_campaign(uint8_t index);

#endif
