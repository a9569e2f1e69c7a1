// All that the terminal port remembers, and its options. It starts as zeros.
#ifndef PORTS_TERMINAL_TERMINAL_H
#define PORTS_TERMINAL_TERMINAL_H

#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "base/writer.h"
#include "core/game.h"
#include "ports/terminal/tty/decoder.h"
#include "posix/clock.h"

// ## Options
//
// They are rows in the menu, flags and settings.
typedef enum {
    TERMINAL_ASCII,
    TERMINAL_DEBUG,
    TERMINAL_PADDLE_KEYS,
    TERMINAL_MOUSE,
    TERMINAL_LAYOUT,
    TERMINAL_THEME,
    TERMINAL_GHOST,
    TERMINAL_OPTIONS
} TerminalOption;

enum { THEME_AUTO, THEME_DARK, THEME_LIGHT };
enum { PADDLE_KEYS_TAP, PADDLE_KEYS_LATCH, PADDLE_KEYS_GLIDE };
enum {
    LAYOUT_QWERTY,
    LAYOUT_AZERTY,
    LAYOUT_QWERTZ,
    LAYOUT_DVORAK,
    LAYOUT_COLEMAK,
    LAYOUT_CYRILLIC,
    LAYOUTS
};

extern const Option terminal_options[TERMINAL_OPTIONS];
bool terminal_offers_option(uint8_t option, const Mode *mode);

uint16_t option_value(TerminalOption option);

// ## The device: tty/
typedef struct {
    int32_t x, y;
} Position;

typedef struct {
    int32_t x, y, width, height; // from the top left
} Box;

// The terminal's own colour, one of its numbered colours, or red, green and blue.
typedef uint32_t Color;
enum { COLOR_DEFAULT = 0, COLOR_INDEXED = 1 << 24, COLOR_RGB = 2 << 24 };

enum { STYLE_BOLD = 1, STYLE_REVERSE = 2 };

typedef struct {
    Color foreground, background;
    uint32_t flags;
} Style;

typedef struct {
    uint32_t character; // 0 in the second column of a wide one
    Style style;
} Glyph;

// The last four come from the terminal's replies, which the first picture does not wait for.
typedef struct {
    int32_t width, height;
    int32_t colors; // 0, 8, 256, or more for direct colour
    bool has_unicode;
    bool has_small_font;  // a console's: it has half blocks, but no eighths or quadrants
    bool has_wide_blocks; // it draws characters of ambiguous width in two columns
    bool has_releases;
    bool has_sync;
    bool is_light;
    uint32_t replies; // how many have set any of these
} TtyFeatures;

typedef enum { MOUSE_OFF, MOUSE_BUTTONS, MOUSE_MOTION } MouseMode;

// A terminal at the far end of a connection, in place of standard input and output. Its own end
// sets its modes and stops its jobs.
typedef struct {
    // As many as it takes at once; or -1 if it is gone.
    int32_t (*write)(const char *bytes, uint32_t count);

    // Sleeps until the time, or until it has bytes, or room for `output_pending`. Returns how many.
    uint32_t (*read)(Time until, uint8_t *bytes, uint32_t capacity);

    struct winsize (*size)(void);
} RemoteTerminal;

typedef struct {
    const RemoteTerminal *remote; // or NULL
    struct termios users_modes;
    bool is_taken;
    bool is_plain; // it would print a sequence that it does not know, so it gets none
    MouseMode mouse;

    uint8_t received[1024]; // by the last wait
    uint32_t received_count, decoded_count;
    Decoder decoder;
    Time received_at, sequence_began;
    Time used_at; // the last key, or use of the mouse

    uint32_t pings, answers;
    bool has_told_column;
    Time pinged_at;
    uint32_t bytes_since_ping;
} Tty;

typedef struct {
    volatile sig_atomic_t ending, was_resized, must_stop, was_continued; // a number, or 0
    int wake_pipe[2];
} Signals;

typedef struct {
    Writer queue;
    uint32_t sent; // of its bytes
} Output;

typedef struct {
    Glyph *wanted, *shown;
    int32_t width, height;
    Color background;
    bool is_valid; // the terminal shows `shown`
    Position cursor;
    Style pen; // what the terminal would draw with now
} Grid;

// ## Keys and the mouse: input/
//
// There are four sets of keys. In each, the buttons are in the order of the pad's bits.
enum { KEY_SETS = 4 };
enum { BUTTON_RIGHT, BUTTON_LEFT, BUTTON_UP, BUTTON_DOWN, BUTTON_A, BUTTON_B, BUTTONS };

// An action is a button of a set, or a command.
typedef uint8_t Action;
#define ACTION_OF(set, button) ((Action)((set)*BUTTONS + (button)))
enum {
    ACTION_CHOOSE = KEY_SETS * BUTTONS,
    ACTION_PAUSE,
    ACTION_BACK,
    ACTION_QUIT,
    ACTION_COPY,
    ACTION_PREVIOUS_ROUND,
    ACTION_NEXT_ROUND,
    ACTION_NONE
};

enum { KEYS_PER_ACTION = 4, QUEUE_LENGTH = 1024 };

// The key that a hint shows for an action.
typedef struct {
    Key label;
    uint16_t layout;
    bool is_known;
} KnownLabel;

typedef struct {
    Key users[ACTION_NONE][KEYS_PER_ACTION + 1];  // none where the defaults hold
    uint16_t detected_layout;                     // as the kitty protocol has shown it to be
    KnownLabel labels[ACTION_NONE][KEY_SETS + 1]; // by the number of sets in use
} Keys;

// The buttons of a pad that are down.
typedef struct {
    uint8_t buttons;
    uint8_t glide, glide_frames;        // an arrow that may yet turn out to be held
    uint8_t arrow_frames, other_frames; // until the arrow, and A or B, are let go; 0 for never
} Held;

typedef struct {
    TtyEvent queue[QUEUE_LENGTH];
    uint16_t first, count;
    char typing[5]; // the bytes of a character that are still to be handed over
    Held held[MAX_SEATS];

    // The pause key's last press, which may be a repeat.
    TtyEvent pause;
    Time pause_time;
    bool is_pause_in_doubt, is_pause_repeating;
} Controls;

typedef struct {
    int32_t x, y;
    bool is_in_use; // it has been clicked since the last key that steered
    bool leads;
    bool has_just_chosen; // and has not moved since
    Time chose_at;
} Mouse;

// ## The picture: draw/
//
// What the mouse can point at.
typedef enum {
    TARGET_NONE,
    TARGET_LINE, // for these three, `index` is a line of the menu
    TARGET_PREVIOUS,
    TARGET_NEXT,
    TARGET_ACTION, // a hint that stands for its key
} TargetKind;

typedef struct {
    Box box;
    TargetKind kind;
    uint8_t index;
} Target;

// Where the game stands in the window. A game's unit is a pixel if it has sprites, and else a cell.
typedef struct {
    Box box;        // in characters
    Box units;      // the part of the game that is on view
    int32_t height; // in half rows: that of `box`, or one less
} Viewport;

typedef struct {
    Effect effect;
    uint8_t frames_left;
} RunningEffect;

enum { MAX_RUNNING_EFFECTS = 8, MAX_KEPT_CLEAR = 2 * MAX_SEATS + 2 };

typedef struct {
    bool is_current, knows_of_wide_blocks;
    uint32_t replies; // of the terminal, that the last picture knew of
    char said[512];
    Time said_until;
    int32_t menu_scroll; // in rows
    Box field_scroll;    // the cells on view
    RunningEffect effects[MAX_RUNNING_EFFECTS];

    // Each picture sets these anew.
    Viewport viewport;
    Box kept_clear[MAX_KEPT_CLEAR]; // what nothing should cover
    Target targets[4 * MAX_LINES];
    uint32_t kept_clear_count, target_count;
} Display;

// ## Together
typedef struct {
    TtyFeatures features;
    Tty tty;
    Signals signals;
    Output output;
    Grid grid;
    Keys keys;
    Controls controls;
    Mouse mouse;
    Display display;
    bool must_quit;
} TerminalState;

extern TerminalState terminal;

#endif
