// The process that forks a visitor's. It is a copy of the server from before that had threads,
// players or a database, so visitors share its pages and inherit nothing of anybody's.
#ifndef SERVE_SSH_SPAWNER_H
#define SERVE_SSH_SPAWNER_H

#include "serve/ssh/terms.h"

// Exits if it cannot.
void spawner_start(const VisitLimits *limits);

// Has a visit begun on a copy of the connection. Returns the server's end of its line, or -1.
int spawner_hand_over(int connection);

// It ends after its last visitor, whether the server asks or dies. This waits a while for that.
void spawner_stop(void);

#endif
