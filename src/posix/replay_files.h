// Replays in files that the user names.
#ifndef POSIX_REPLAY_FILES_H
#define POSIX_REPLAY_FILES_H

#include "formats/replay.h"
#include "posix/files.h"

// Whether a replay may be written there: not over any other kind of file. Exits at once if not.
void replay_check_target(const char *path);
bool replay_save(const char *path, const Replay *replay);

// --record. The first game of a run goes to that file, and each further one beside it: after
// match.replay to match-2.replay, or the next such name that is free.
void recording_copy_to(const char *path);
void recording_save_copy(Slice text, bool has_begun);
bool recording_has_failed(void);

// Returns NULL with the error. The replay and its last state hold until the next call.
const Replay *replay_load(const char *path, const GameState **last_state, ParseError *error);
const Replay *replay_load_or_exit(const char *path, const GameState **last_state);

// `twobit replay --check FILE` and `--json FILE`. They return the exit status.
int replay_report(const char *path);
int replay_print_json(const char *path);

#endif
