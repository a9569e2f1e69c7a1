// # The registry's threads
//
// The rooms' loop never waits for a disk or a replay. One thread answers what is quick, such as who
// somebody is, and another what is slow. Each has a connection of its own to the one file.
#ifndef SERVE_REGISTRY_WORKERS_H
#define SERVE_REGISTRY_WORKERS_H

#include "net/server.h"

// Questions that may wait for each thread.
enum { MAX_QUICK_QUESTIONS = 8192, MAX_SLOW_QUESTIONS = 128 };

// Exits if the file cannot be opened or made.
Registry workers_start(const char *path);

// Gives the server the answers that are ready. The loop is woken when there are some.
void workers_deliver(Server *server);

// As they were two seconds ago, at most. For any thread.
uint32_t workers_player_count(void);
uint32_t workers_entry_count(void);

// Finishes all that has been asked.
void workers_stop(void);

#endif
