// What a bot's handle to a game holds. Each part is allocated when it is first needed, at the size
// that its mode needs.
#ifndef PORTS_LIBRARY_HANDLE_H
#define PORTS_LIBRARY_HANDLE_H

#include "base/reader.h"
#include "core/environment.h"
#include "match/match.h"

// The rest of the library is built hidden, so only what this header declares is exported.
#pragma GCC visibility push(default)
#include "ports/library/twobit.h"
#pragma GCC visibility pop

// A level from a file. Copies of a game share it.
typedef struct SharedLevel SharedLevel;

struct Twobit {
    Match *match;
    uint32_t steps;
    uint32_t quick_pads; // pads below this go straight to the rules: 0 if there is more to do
    bool is_recorded;    // in `replay`
    bool is_reseeded;
    uint8_t thinking; // a bit for each computer player that has been started
    const Environment *environment;
    SharedLevel *level; // or NULL
    Replay replay;
    AiState *ais[MAX_SEATS];
    size_t match_room, ai_rooms[MAX_SEATS]; // in bytes
};

// The header's numbers are a promise, and are passed straight through while the core's agree.
#define SAME(outer, inner) _Static_assert((int)(outer) == (int)(inner), #inner " has moved")

// ## `create.c`
//
// Makes a handle that has started on a validated setup, or returns NULL. It shares the level.
Twobit *handle_create(const Setup *setup, SharedLevel *level);

// Starts a seat's AI state if it has not been. Returns NULL if there is no memory for it.
AiState *handle_ai(Twobit *game, uint8_t seat);

// Points the match at the handle's own computer players and recording.
void handle_connect(Twobit *game);

// ## `step.c`
//
// Asks the built-in players, steps with the match's pads, and records. Returns events or an error.
int32_t handle_step(Twobit *game);
bool handle_reserve_steps(Twobit *game, uint32_t steps);

// ## `options.c`
//
// These write the cause of an error to `why`.
int32_t setup_from_text(Setup *setup, Slice name, Slice options, const Level *level, Writer *why);
Writer message_writer(TwobitMessage *message);
int32_t report_error(Writer *why, int32_t error);

// ## `level.c`
SharedLevel *shared_level_adopt(Level *level); // or NULL, and then the level is still the caller's
int32_t shared_level_read(SharedLevel **level, Slice text, Slice path, Writer *why);
int32_t shared_level_load(SharedLevel **level, const char *path, Writer *why);

// These take NULL too.
const Level *shared_level_get(const SharedLevel *level);
SharedLevel *shared_level_retain(SharedLevel *level);
void shared_level_release(SharedLevel *level);

#endif
