// # The shell, as a port sees it
//
// The shell is everything around a game: title, menus, pause, the end, high scores. It is written
// once, as a state machine that never blocks. A port owns the loop, the clock, the keys, the screen
// and the storage, and its whole duty is this:
//
//     shell_default_settings();    // then overwrite `shell_settings` with what was stored
//     shell_open(&port);
//     draw(&shell_view);
//     for (;;) {                   // 59.73 times a second
//         shell_frame(&input);
//         draw(&shell_view);       // what `changed` names
//     }
//
// The other functions here that change the screen are called between frames or from a port's
// hooks. What they change shows in the view after the next frame.
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include "core/game.h"
#include "shell/play.h"
#include "shell/table.h"

// ## Settings
//
// What the menus set, for the port to store. A port that loads them checks each value's range.
enum { MAX_PORT_OPTIONS = 5 };

typedef struct {
    uint16_t values[MAX_OPTIONS];
    uint16_t players[SIDES];
} ModeSettings;

typedef struct {
    uint16_t mode;
    ModeSettings modes[MAX_MODES];
} GameSettings;

typedef struct {
    GameSettings games[MAX_GAMES];   // in the order of `games`
    uint16_t port[MAX_PORT_OPTIONS]; // in the order of the port's options; the port sets these
    char initials[INITIALS + 1];     // the last ones entered
} Settings;

extern Settings shell_settings;

// Sets the options and players to what the settings hold for the setup's game and mode.
void shell_recall(Setup *setup);

// ## What a port offers
typedef struct {
    // Its own rows in the menus: options such as sound, and buttons on the title screen, for which
    // `act` gets the setup that the menus have chosen.
    const Option *options;
    uint8_t option_count;
    const char *const *actions;
    uint8_t action_count;
    void (*act)(uint8_t action, const Setup *setup);

    bool has_pad_only; // no keyboard, and no second player
    uint32_t (*fresh_seed)(void);

    // Storage. `keep_outcome` reads the stored table, applies `table_add` and stores it again, as
    // one act, because another window may have added to it. It returns false if it could not.
    void (*keep_settings)(void);
    void (*read_table)(const Setup *setup, Table *table);
    bool (*keep_outcome)(const Setup *setup, const Outcome *outcome);

    // The rest may be NULL. The user's own levels, from 0 up to the first NULL:
    const Level *(*user_level)(uint8_t index);

    // Recording, of every game but demos and driven ones. `record_end` comes before
    // `keep_outcome`, also when the player leaves half way. `watch` plays a high score's replay.
    void (*record_start)(const Play *play);
    void (*record_step)(const Play *play);
    void (*record_end)(const Play *play);
    void (*watch)(const Setup *setup, uint8_t rank);
} Port;

// ## Running it
extern View shell_view;

void shell_default_settings(void);

// Opens on the list of games, or on the title if there is only one game.
void shell_open(const Port *port);

// In the menus the arrows move and change, A chooses and B goes back; an arrow that stays held
// repeats. On a title screen Start plays, and Select switches between modern and classic. With one
// person playing, both pads are theirs.
void shell_frame(const Input *input);

// Keeps the score of a game in progress. A port calls it before it exits.
void shell_close(void);

// ## For ports with more than a pad
//
// Goes straight into a game. The menus take over its settled options, but do not store them.
// Unless the seed is fixed, each game gets a fresh one.
void shell_play(const Setup *setup, bool seed_is_fixed);

// Pauses a game that is running or counting down, as Start would; ends a demo.
void shell_pause(void);

// Goes back one screen; from a game, to its title.
void shell_back(void);

// Puts the cursor on a line, for a click or a tap; the port then presses A, Left or Right.
void shell_point_at(uint8_t line);

// The side of the one person who is playing here.
uint8_t shell_own_side(void);

// The pad that moves a side's sprite towards a pointer at screen row `y`.
uint8_t shell_pad_towards(uint8_t side, uint8_t y);

// Whether initials are being entered. Letters are then only letters, and go in `Input.typed`.
// Digits may always go there: they set the number under the cursor.
bool shell_is_typing(void);

// The game on screen, or NULL in the menus and in a demo.
const Play *shell_game(void);

// How many frames without input will change nothing on screen. A port may sleep through them and
// run them when it wakes. After SHELL_FOREVER it need not run them at all.
enum { SHELL_FOREVER = 0x7FFF };
uint16_t shell_quiet_frames(void);

// ## Games that something else drives
//
// A replay, the link cable and the network each take the place of `play_frame`. A driver gets the
// local person's buttons as side 0 of the input, and returns the frame's events. It sets `motion`:
// PLAY_JUMPED if the state did not get where it is by at most one step. Driven games have no
// computer players, and enter no table.
typedef struct {
    uint8_t (*frame)(Play *play, const Input *input);
    void (*leave)(void); // the player has left the game; may be NULL
    bool has_menus;      // whether the pause and the end show their menus, which press Start
    uint8_t side;        // the local person's
} Driver;

void shell_drive(const Setup *setup, const Driver *driver);

// Leaves any game, and shows a page that A or B leaves for the title. '\n' ends a line of the text.
void shell_notice(const char *heading, const char *text);
bool shell_shows_notice(void);

#endif
