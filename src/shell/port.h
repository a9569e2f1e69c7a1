// # What the shell asks of a port
#ifndef SHELL_PORT_H
#define SHELL_PORT_H

#include "store/store.h"

typedef struct {
    uint16_t year, month, day;
} Date;

// A button of the port's on the title screen. It gets the setup that the menus have chosen.
typedef struct {
    const char *label;
    void (*act)(const Setup *setup);
} PortAction;

// What a server with tables adds to games on this machine. `online/online.h` has them.
typedef struct {
    void (*write_button)(void);     // that leads to it, if there is one
    void (*go_back)(void);          // to its screen that was last shown
    void (*enter_game)(void);       // which has just been left, or has ended
    bool (*fill_in_initials)(void); // from their name there; false if they must be asked
    void (*write_entry)(void);      // for a result: how that went
} ServerHooks;

enum { SHELL_FOREVER = 0x7FFF }; // a number of frames
enum { MAX_PORT_OPTIONS = 8, MAX_PORT_ACTIONS = 6 };

typedef struct {
    const Option *options; // such as sound
    uint8_t option_count;  // write it as COUNT_WITHIN(options, MAX_PORT_OPTIONS)
    const PortAction *actions;
    uint8_t action_count;
    Shelf shelf;

    bool has_pad_only; // no keyboard, and no second player
    bool autosaves;    // whether to suspend every few seconds of play too, and not only at a pause
    uint32_t (*fresh_seed)(void);
    void (*save_settings)(void); // all of `shell.settings`

    // These may be NULL. Without a calendar there is no daily game. `seat_programs` gives each seat
    // of PLAYER_PROGRAM its source when a match starts, and is called with NULL when that is left.
    void (*today)(Date *date);
    bool (*offers_option)(uint8_t index, const Mode *mode); // in its menus; by default, all
    void (*seat_programs)(Match *match);

    // A port whose store has a medium names `shell_watch_score` and `shell_list_unfinished` here.
    void (*watch_score)(const TableOrder *order, uint16_t table_index, uint8_t rank);
    void (*list_unfinished)(uint8_t page);

    const ServerHooks *server; // or NULL
} Port;

#endif
