// One visit, from the handshake to the last save, in a process of its own.
#ifndef SERVE_SSH_VISIT_H
#define SERVE_SSH_VISIT_H

#include "serve/ssh/terms.h"

// `connection` leads to the visitor, and `line` to the server.
void visit_run(int connection, int line, const VisitLimits *limits);

#endif
