// Recording the game in progress, and replays on disk.
#ifndef HOST_REPLAY_FILES_H
#define HOST_REPLAY_FILES_H

#include "formats/replay.h"
#include "host/files.h"
#include "shell/play.h"

// Every finished recording goes to this file too. Exits at once if it could not be written.
void recording_copy_to(const char *path);
bool recording_has_failed(void);

void recording_start(const Play *play);
void recording_step(const Play *play);
void recording_cut(uint32_t steps); // takes back any steps after these
void recording_end(const Play *play);

// The text of the last recording that ended.
Slice recording_text(void);

Path last_replay_path(void);
Path kept_replay_path(uint32_t number);

// Returns NULL with the fault. The replay and its last state hold until the next call.
const Replay *replay_load(const char *path, const GameState **last_state, Fault *fault);
const Replay *replay_load_or_exit(const char *path, const GameState **last_state);

// `twobit replay --check FILE`. Returns the exit status.
int replay_report(const char *path);

#endif
