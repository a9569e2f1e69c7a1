// Recording the game in progress, and replays on disk.
#ifndef POSIX_REPLAY_FILES_H
#define POSIX_REPLAY_FILES_H

#include "formats/replay.h"
#include "posix/files.h"

// A replay's text, or with an id a suspended game's. It holds until the next call.
Slice replay_text(const Replay *replay, const uint32_t *game_id);

// Where the game on screen is recorded.
Replay *recording_room(void);

// Saves the recording as the last replay, and to the file of --record.
void recording_save(void);

// Names that file. Exits at once if it could not be written.
void recording_copy_to(const char *path);
bool recording_has_failed(void);

Path last_replay_path(void);
Path kept_replay_path(uint32_t number);

// Returns NULL with the fault. The replay and its last state hold until the next call.
const Replay *replay_load(const char *path, const GameState **last_state, Fault *fault);
const Replay *replay_load_or_exit(const char *path, const GameState **last_state);

// `twobit replay --check FILE`. Returns the exit status.
int replay_report(const char *path);

#endif
