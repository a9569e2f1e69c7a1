// # What the shell asks of a port
#ifndef SHELL_PORT_H
#define SHELL_PORT_H

#include "match/match.h"
#include "store/table.h"

// The user's own campaign: a folder of levels.
typedef struct {
    const char *id; // never changes, and is no other's. An unfinished game stores it.
    const char *name;
    const Level *const *levels;
    uint8_t level_count;
} Campaign;

// ## Storage
typedef struct {
    void (*save_settings)(void); // all of `shell.settings`

    // `save_outcome` reads the stored table, applies `table_add` and stores it again, as one act,
    // because another window may have added to it. The score's replay is `recording`, as it stands.
    // It returns false if it could not.
    void (*read_table)(const Setup *setup, Table *table);
    bool (*save_outcome)(const Setup *setup, const Outcome *outcome);

    // Every stored table of a game, of any version of its rules, the last to change first.
    // `table_at` returns the table's full name, which holds until the next call.
    uint16_t (*table_count)(const Game *game);
    const char *(*table_at)(const Game *game, uint16_t index, Table *table);

    // One suspended game for each mode, whatever its version. `load_suspended` returns NULL or
    // the reason why it could not; its setup's level must last until the next call. The shell then
    // starts that setup, and `restore` brings the match to where it was left.
    bool (*suspend)(const Match *match, uint32_t game_id);
    bool (*has_suspended)(const Game *game, const Mode *mode);
    const char *(*load_suspended)(const Game *game, const Mode *mode, Setup *setup,
                                  uint32_t *game_id);
    void (*restore)(Match *match);
    void (*discard_suspended)(const Game *game, const Mode *mode);
    bool autosaves; // whether to suspend every few seconds of play too, and not only at a pause

    // The rest may be NULL. Every game but a demo or a driven one is recorded in `recording`, and
    // `save_replay` is called when it ends or is left. `watch` plays a high score's replay.
    Replay *recording;
    void (*save_replay)(void);
    void (*watch)(const Game *game, uint16_t table_index, uint8_t rank);

    // The user's own levels and campaigns, from 0 up to the first NULL.
    const Level *(*user_level)(uint8_t index);
    const Campaign *(*user_campaign)(uint8_t index);
} Storage;

// ## The rest
typedef struct {
    uint16_t year, month, day;
} Date;

// A button of the port's on the title screen. It gets the setup that the menus have chosen.
typedef struct {
    const char *label;
    void (*act)(const Setup *setup);
} PortAction;

enum { SHELL_FOREVER = 0x7FFF }; // a number of frames
enum { MAX_PORT_OPTIONS = 8, MAX_PORT_ACTIONS = 6 };

typedef struct {
    const Storage *storage;
    const Option *options; // such as sound
    uint8_t option_count;  // write it as COUNT_WITHIN(options, MAX_PORT_OPTIONS)
    const PortAction *actions;
    uint8_t action_count;

    bool has_pad_only; // no keyboard, and no second player
    uint32_t (*fresh_seed)(void);

    // These may be NULL. Without a calendar there is no daily game. `seat_programs` gives each seat
    // of PLAYER_PROGRAM its source when a match starts, and is called with NULL when that is left.
    void (*today)(Date *date);
    void (*seat_programs)(Match *match);
} Port;

#endif
