// # Visitors, who come by ssh
//
// Three kinds of process take part:
//
//     the server    accepts a connection within the limits, and reads nothing from it: visitors.c
//     the spawner   was forked before there were threads, and forks for each connection: spawner.c
//     a visitor's   speaks ssh (session.c) and runs the terminal port (visit.c)
//
// To the rooms a visitor is a client like any other, on a transport of its own (line.h).
#ifndef SERVE_SSH_VISITORS_H
#define SERVE_SSH_VISITORS_H

#include "posix/net/endpoint.h"
#include "serve/ssh/terms.h"

// Takes the port of `--ssh-port`, at the endpoint's address, and does no more. If that is off, or
// the server will stay root, the other calls do nothing. These exit if they fail.
void visitors_bind(const Command *command, const Endpoint *endpoint);

// Adds the ssh command to the lines.
void visitors_invite(const Endpoint *endpoint, const char *code, Invitation *invitation);

// After that, the same command with another code. Returns false if there is no ssh.
bool visitors_write_command(Writer *writer, const char *code);

// Once the data folder is claimed, and before there is a thread or a database.
void visitors_open(const VisitLimits *limits);

// Once the loop is open. Gives the listener its transport, and logs the port or why there is none.
void visitors_start(Listener *listener);

// Those whom the server has let in.
uint32_t visitors_count(void);

// Ends every visit, and waits a few seconds at most until their games are saved.
void visitors_shut(void);

#endif
