// Who this player is to a host.
#ifndef POSIX_NET_IDENTITY_H
#define POSIX_NET_IDENTITY_H

#include "net/packet.h"

// From the device's secret, which is made when it is first needed, and kept if it can be. Each host
// is shown another, so that none can pass for its guests elsewhere.
Identity identity_for_host(const char *host);

// Each of an author's bots is a player of its own. One that is run again takes its own place.
Identity identity_of_bot(const Identity *author, const char *name);

// For the person who hosts, whose room ends with the program.
Identity identity_for_one_run(void);

// A file of random bits, which only its owner can read. These return false if they fail.
enum { SECRET_WORDS = SECRET_BYTES / 4 };
bool secret_read(const char *path, uint32_t secret[SECRET_WORDS]);
bool secret_make(const char *path, uint32_t secret[SECRET_WORDS]);

// One that nobody can guess.
uint32_t random_number(void);

#endif
