// Turns a terminal's bytes into keys, mouse events and replies. ncurses cannot, because it does not
// know the kitty keyboard protocol, which is the only one that reports releases.
#ifndef PORTS_TERMINAL_TTY_DECODER_H
#define PORTS_TERMINAL_TTY_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A key is its Unicode character, or one of these.
typedef uint32_t Key;
enum {
    KEY_RETURN = '\r',
    KEY_ESCAPE = 0x1B,
    KEY_ERASE = 0x7F,
    KEY_ARROW_UP = 0x110000,
    KEY_ARROW_DOWN,
    KEY_ARROW_RIGHT,
    KEY_ARROW_LEFT
};

typedef enum {
    TTY_NOTHING,
    TTY_PRESS, // also a repeat, from a terminal that does not tell them apart
    TTY_REPEAT,
    TTY_RELEASE,
    TTY_CONTROL, // `key` was pressed with Ctrl
    TTY_PASTED,  // one character of pasted text
    TTY_MOUSE_MOVE,
    TTY_MOUSE_DRAG,
    TTY_MOUSE_DOWN,
    TTY_MOUSE_UP,
    TTY_MOUSE_BACK,  // the right button
    TTY_MOUSE_WHEEL, // `key` is the arrow of the same direction
    TTY_FOCUS_LOST,

    // Replies to questions, with the answer in `value`.
    TTY_KEYBOARD_FLAGS,
    TTY_SYNC_MODE,
    TTY_BACKGROUND, // its brightness, from 0 to 255
    TTY_CURSOR_COLUMN,
    TTY_ATTRIBUTES,
} TtyEventType;

typedef struct {
    TtyEventType type;
    Key key;   // without Shift, if the terminal tells that
    Key text;  // what the key types
    Key place; // the key in the same place on a US keyboard; 0 if not told
    uint16_t x, y, value;
} TtyEvent;

// Starts as zeros.
typedef struct {
    uint8_t bytes[128]; // not yet decoded
    uint8_t length;
    bool escape_was_taken; // the ESC that they start with has been reported as a key
    bool is_in_paste;
} Decoder;

// Feed one byte, then take events until there is none.
void decoder_feed(Decoder *decoder, uint8_t byte);
bool decoder_next(Decoder *decoder, TtyEvent *event);

// ESC may be a key, Alt, or the start of a sequence, and only time tells. If a sequence is still
// unfinished this many milliseconds after it began, call `decoder_time_out`, and take events again.
// 0 means that there is nothing to wait for.
uint32_t decoder_timeout(const Decoder *decoder);
TtyEvent decoder_time_out(Decoder *decoder);

#endif
