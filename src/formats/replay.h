// Replays as text. docs/replays.md describes the format.
#ifndef FORMATS_REPLAY_H
#define FORMATS_REPLAY_H

#include "formats/level_text.h"
#include "match/replay.h"

enum { REPLAY_FILE_LIMIT = 256 * 1024 * 1024, PLAYER_NAME_CAPACITY = 64 };

// A replay that was read, with the level and the names that its setup points to. It begins as
// zeros.
typedef struct {
    Replay replay;
    uint32_t max_steps;
    Level *level; // allocated, and freed by the next read
    char names[MAX_SEATS][PLAYER_NAME_CAPACITY];
} ReplayFile;

void replay_file_free(ReplayFile *file);

// These play the game through, to make or to test its checksums, and leave its last state in
// `state`.
void replay_write(const Replay *replay, GameState *state, Writer *writer);
bool replay_read(ReplayFile *file, GameState *state, Slice text, ParseError *error);
bool replay_read_up_to(ReplayFile *file, uint32_t max_steps, GameState *state, Slice text,
                       ParseError *error);

// Reads only the game, the mode and the version of its rules.
bool replay_read_rules(Setup *setup, Slice text, ParseError *error);

// The text of a replay that is still growing. It is kept as far as its last check, so bringing it
// up to date takes no longer in a long game than in a short one. It begins as zeros.
typedef struct {
    Writer writer;
    uint32_t beginning, checked_steps, checked_length;
    GameState checked;
} ReplayText;

Slice replay_text_update(ReplayText *text, const Replay *replay);

// One line: game, result, steps, scores and checksum.
void replay_write_summary(const Replay *replay, const GameState *state, Writer *writer);

#endif
