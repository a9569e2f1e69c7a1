// # Where visitors' files are
//
// Each has a home under the data folder, which is the only place that their process writes to:
//
//     visitors/HEX   a key's, named by the SHA-256 of its secret, as the registry knows it
//     guests/PID     a guest's, while their process lasts
#ifndef SERVE_SSH_HOMES_H
#define SERVE_SSH_HOMES_H

#include <sys/types.h>

#include "net/packet.h"
#include "serve/ssh/terms.h"

enum { SECRET_HASH_BYTES = 32 };

// Removes the files of the key that has this hash of its secret, if there are any. It needs only
// `folder_choose`, and no running server.
void home_remove(const uint8_t secret_hash[SECRET_HASH_BYTES]);

// In the server, before it forks. Clears away what guests of an earlier run have left.
void homes_open(void);

void home_remove_guest(pid_t process);

// In a visitor's process. `identity` is NULL for a guest. A home that is there is entered at once.
// One that is not is made by `home_make`, and until then nothing can be stored.
void home_find(const Identity *identity, const VisitLimits *limits);
void home_make(void);
void home_discard(void);

#endif
