#ifndef PORTS_WEB_PORT_H
#define PORTS_WEB_PORT_H

#include <stdbool.h>

// Whether a game is taking the player's buttons: it is no demo or replay, and shows no menu.
bool port_is_playing(void);

// Whether two people share this machine.
bool port_is_shared(void);

#endif
