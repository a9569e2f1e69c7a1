// # A visitor's ssh
//
// All that knows libssh. A process has one session, which gets one channel: a terminal with a
// shell, for which the game stands. Everything else that ssh can ask for is refused.
#ifndef SERVE_SSH_SESSION_H
#define SERVE_SSH_SESSION_H

#include "net/packet.h"
#include "serve/ssh/environment.h"
#include "serve/ssh/terms.h"

// ## The server's keys
//
// The host key, and the secret from which visitors' own are derived. Both are made when they are
// first needed. Exits if they cannot be read or kept.
void session_load_keys(void);
void session_forget_keys(void);

// The host key's, as ssh shows it.
const char *session_fingerprint(void);

// ## The session
typedef struct {
    // From the login. A guest has no secret here.
    char user[2 * CODE_CAPACITY];
    bool has_key;
    uint8_t secret[SECRET_BYTES];

    Environment environment;
    bool has_begun;  // it has a terminal, and has asked for a shell
    uint32_t unread; // of the terminal's bytes
    bool was_resized;
    bool asked_to_forward;
    Time heard_at;
    VisitEvent ending; // or VISIT_NOTHING
} Session;

Session *session_open(int connection);

// Sleeps until the time, a signal or something from the visitor, and takes that in. It also wakes
// if `line` is hung up, and then returns false.
bool session_wait(Time until, int line);

// The terminal's bytes. These never block, and return how many they took; or -1 if it is gone.
uint32_t session_read(uint8_t *bytes, uint32_t capacity);
int32_t session_write(const char *bytes, uint32_t count);

// The answer will show in `heard_at`.
void session_ask_for_life(void);

// Shows a last line, unless that is empty, and has ssh exit with the status.
void session_close(const char *words, int status);

#endif
