// Turns a terminal's bytes into keys, mouse events and replies. ncurses cannot, because it does not
// know the kitty keyboard protocol, which is the only one that reports releases.
#ifndef PORTS_TERMINAL_DECODER_H
#define PORTS_TERMINAL_DECODER_H

#include <stdbool.h>
#include <stdint.h>

// A key is its ASCII code, with letters in lower case and Ctrl+C as 3, or one of these.
enum {
    CODE_ENTER = '\r',
    CODE_BACKSPACE = 0x7F,
    CODE_ESCAPE = 0x1B,
    CODE_UP = 0x100,
    CODE_DOWN,
    CODE_RIGHT,
    CODE_LEFT
};
#define CODE_CTRL(letter) ((letter) - 'a' + 1)

typedef enum {
    GOT_NOTHING,
    GOT_PRESS, // or a repeat
    GOT_RELEASE,
    GOT_MOUSE_MOVE,
    GOT_MOUSE_CLICK,
    GOT_FOCUS_LOST,
    GOT_HAS_RELEASES, // the replies to our three questions
    GOT_HAS_SYNC,
    GOT_LAST_REPLY,
} Got;

typedef struct {
    Got got;
    uint16_t code;
    uint16_t x, y; // of the mouse, from 0
} KeyEvent;

// Starts as zeros.
typedef struct {
    uint8_t state;
    uint8_t length;
    uint8_t to_skip;
    char parameters[48];
} Decoder;

KeyEvent decoder_feed(Decoder *decoder, uint8_t byte);

// A lone ESC may be the key or the start of a sequence, and only a silence tells. While the decoder
// waits, call `decoder_time_out` after this many milliseconds without a byte; 0 means no wait.
uint32_t decoder_patience(const Decoder *decoder);
KeyEvent decoder_time_out(Decoder *decoder);

#endif
