// What GET /status answers. The loop counts, and the web server's thread reads the latest counts.
#ifndef SERVE_STATUS_H
#define SERVE_STATUS_H

#include "net/server.h"

// Call it after each service. It counts only a few times a second.
void status_update(const Server *server);

void status_write(Writer *writer);

#endif
