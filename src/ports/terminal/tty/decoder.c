// Each `decode_` function looks at the start of the waiting bytes, and returns how many of them it
// has used, or INCOMPLETE. The sequences are described in xterm's "ctlseqs" and in kitty's
// "keyboard protocol".
#include "ports/terminal/tty/decoder.h"

#include <stdlib.h>
#include <string.h>

#include "base/writer.h"

enum { INCOMPLETE = 0, BELL = 7, CTRL_C = 3 };
enum { KEY_MILLISECONDS = 100, SEQUENCE_MILLISECONDS = 2000 };

// The kitty protocol's modifiers and event types.
enum { SHIFT = 1, CTRL = 4, CAPS_LOCK = 64, NUM_LOCK = 128 };
enum { TYPE_REPEAT = 2, TYPE_RELEASE = 3 };

static const char background_reply[] = "\033]11;";

// Parameters are numbers between ';', each perhaps with more parts after ':'.
static uint32_t parameter(const char *text, uint8_t index, uint8_t part, uint32_t absent) {
    for (; index > 0 || part > 0; text++) {
        if (*text == '\0' || (*text == ';' && index == 0)) {
            return absent;
        }
        part = (uint8_t)(part - (*text == ':' && index == 0));
        index = (uint8_t)(index - (*text == ';'));
    }
    unsigned long number = strtoul(text, NULL, 10);
    return *text < '0' || *text > '9' || number >= KEY_ARROW_UP ? absent : (uint32_t)number;
}

// ## Keys
static TtyEvent plain_key(Key key) {
    key = key == '\n' ? KEY_RETURN : key == '\b' ? KEY_ERASE : key;
    if (key < ' ' && key != KEY_RETURN && key != KEY_ESCAPE && key != '\t') {
        return (TtyEvent){.type = key != 0 ? TTY_CONTROL : TTY_NOTHING,
                          .key = key + (key < KEY_ESCAPE ? 'a' - 1 : 'A' - 1)};
    }
    return (TtyEvent){.type = TTY_PRESS, .key = key, .text = key};
}

// Keys without a character are numbered in Unicode's private use area.
static Key kitty_key(uint32_t code) {
    enum { PRIVATE_FIRST = 0xE000, PRIVATE_LAST = 0xF8FF, KEYPAD_FIRST = 57399 };
    static const char keypad[] = "0123456789./*-+\r=,";
    static const Key arrows[] = {KEY_ARROW_LEFT, KEY_ARROW_RIGHT, KEY_ARROW_UP, KEY_ARROW_DOWN};
    enum { ARROWS_FIRST = KEYPAD_FIRST + sizeof keypad - 1 };
    if (code >= KEYPAD_FIRST && code < ARROWS_FIRST + 4) {
        return code < ARROWS_FIRST ? (Key)keypad[code - KEYPAD_FIRST] : arrows[code - ARROWS_FIRST];
    }
    return code >= PRIVATE_FIRST && code <= PRIVATE_LAST ? 0 : code;
}

static TtyEvent modified_key(const char *parameters, Key key) {
    uint32_t modifiers = parameter(parameters, 1, 0, 1) - 1;
    uint32_t type = parameter(parameters, 1, 1, 1);
    TtyEvent event = {.key = key, .text = key, .place = kitty_key(parameter(parameters, 0, 2, 0))};
    if (modifiers & SHIFT) {
        event.text = parameter(parameters, 0, 1, key);
    }
    modifiers &= ~(uint32_t)(SHIFT | CAPS_LOCK | NUM_LOCK);
    // A release counts whatever the modifiers are by then, or the key would stick.
    event.type = key == 0               ? TTY_NOTHING
                 : type == TYPE_RELEASE ? TTY_RELEASE
                 : modifiers == CTRL    ? TTY_CONTROL
                 : modifiers != 0       ? TTY_NOTHING
                 : type == TYPE_REPEAT  ? TTY_REPEAT
                                        : TTY_PRESS;
    return event;
}

// ## The mouse, and replies
static TtyEvent mouse(const char *parameters, char final) {
    enum { LEFT = 0, RIGHT = 2, MODIFIERS = 28, MOVED = 32, WHEEL_UP = 64, WHEEL_DOWN };
    uint32_t button = parameter(parameters, 0, 0, 0) & ~(uint32_t)MODIFIERS;
    TtyEvent event = {.x = (uint16_t)(parameter(parameters, 1, 0, 1) - 1),
                      .y = (uint16_t)(parameter(parameters, 2, 0, 1) - 1)};
    if (final != 'M') {
        event.type = final == 'm' && button == LEFT ? TTY_MOUSE_UP : TTY_NOTHING;
    } else if (button == WHEEL_UP || button == WHEEL_DOWN) {
        event.type = TTY_MOUSE_WHEEL;
        event.key = button == WHEEL_UP ? KEY_ARROW_UP : KEY_ARROW_DOWN;
    } else {
        event.type = button == LEFT           ? TTY_MOUSE_DOWN
                     : button == RIGHT        ? TTY_MOUSE_BACK
                     : button == MOVED + LEFT ? TTY_MOUSE_DRAG
                                              : TTY_MOUSE_MOVE;
    }
    return event;
}

static TtyEvent reply(TtyEventType type, uint32_t value) {
    return (TtyEvent){.type = type, .value = (uint16_t)value};
}

static TtyEvent private_reply(const char *parameters, char final) {
    if (final == 'y' && parameter(parameters, 0, 0, 0) == 2026) {
        return reply(TTY_SYNC_MODE, parameter(parameters, 1, 0, 0));
    }
    return reply(final == 'u'   ? TTY_KEYBOARD_FLAGS
                 : final == 'c' ? TTY_ATTRIBUTES
                                : TTY_NOTHING,
                 parameter(parameters, 0, 0, 0));
}

// "rgb:" is followed by red, green and blue, each of one to four hex digits.
static TtyEvent background(const char *text) {
    static const uint32_t weights[] = {30, 59, 11};
    uint32_t brightness = 0;
    for (size_t i = 0; i < 3; i++) {
        text = strchr(text, i == 0 ? ':' : '/');
        size_t digits = text != NULL ? strspn(++text, "0123456789abcdefABCDEF") : 0;
        if (digits < 1 || digits > 4) {
            return (TtyEvent){0};
        }
        brightness +=
            weights[i] * (uint32_t)strtoul(text, NULL, 16) * 255 / ((1U << 4 * digits) - 1);
    }
    return reply(TTY_BACKGROUND, brightness / 100);
}

// ## Sequences
static TtyEvent csi_event(Decoder *decoder, const char *parameters, char final) {
    enum { PASTE_START = 200, PASTE_END };
    uint32_t first = parameter(parameters, 0, 0, 1);
    if (parameters[0] == '<' || parameters[0] == '?') {
        return (parameters[0] == '<' ? mouse : private_reply)(parameters + 1, final);
    }
    if (parameters[strspn(parameters, "0123456789;:")] != '\0') {
        return (TtyEvent){0};
    }
    if (final >= 'A' && final <= 'D' && first == 1) {
        return modified_key(parameters, (Key)(KEY_ARROW_UP + final - 'A'));
    }
    if (final == 'u') {
        return modified_key(parameters, kitty_key(parameter(parameters, 0, 0, 0)));
    }
    if (final == 'R') {
        return reply(TTY_CURSOR_COLUMN, parameter(parameters, 1, 0, 1) - 1);
    }
    if (final == '~' && (first == PASTE_START || first == PASTE_END)) {
        decoder->is_in_paste = first == PASTE_START;
    }
    return reply(final == 'O' && parameters[0] == '\0' ? TTY_FOCUS_LOST : TTY_NOTHING, 0);
}

// After ESC [ or ESC O. If no key or reply starts that way, the two bytes were Alt and a key.
static size_t decode_csi(Decoder *decoder, TtyEvent *event) {
    const uint8_t *bytes = decoder->bytes;
    size_t end = 2;
    while (end < decoder->length && bytes[end] > ' ' && bytes[end] < '@') {
        end++;
    }
    if (end == decoder->length) {
        return INCOMPLETE;
    }
    uint8_t final = bytes[end];
    if (end == 2 && bytes[1] == 'O' && (final == 'M' || (final >= 'p' && final <= 'y'))) {
        *event = plain_key(final - 64U); // the keypad in application mode
        return 3;
    }
    if (final <= ' ' || final > '~' || (end == 2 && final >= 'a')) {
        return end;
    }
    if (end == 2 && (final == 'M' || final == '[')) {
        size_t length = final == 'M' ? 6 : 4; // an X10 mouse report; a Linux console's function key
        return decoder->length >= length ? length : INCOMPLETE;
    }
    char parameters[sizeof decoder->bytes] = "";
    memcpy(parameters, bytes + 2, end - 2);
    *event = csi_event(decoder, parameters, (char) final);
    return end + 1;
}

static bool starts_as_background(const Decoder *decoder) {
    size_t length = sizeof background_reply - 1;
    return decoder->length >= length && memcmp(decoder->bytes, background_reply, length) == 0;
}

// A control string ends with BEL or ESC \. Any other control character shows that it was none.
static size_t decode_string(const Decoder *decoder, TtyEvent *event) {
    const uint8_t *bytes = decoder->bytes;
    size_t end = 2;
    while (end < decoder->length && bytes[end] >= ' ') {
        end++;
    }
    if (end == decoder->length || (bytes[end] == KEY_ESCAPE && end + 1 == decoder->length)) {
        return INCOMPLETE;
    }
    if (bytes[end] != BELL && (bytes[end] != KEY_ESCAPE || bytes[end + 1] != '\\')) {
        return 2;
    }
    if (starts_as_background(decoder)) {
        char text[sizeof decoder->bytes] = "";
        memcpy(text, bytes, end);
        *event = background(text);
    }
    return end + (bytes[end] == BELL ? 1 : 2);
}

static size_t decode_escape(Decoder *decoder, TtyEvent *event) {
    if (decoder->length == 1) {
        return INCOMPLETE;
    }
    uint8_t second = decoder->bytes[1];
    if (second == '[' || second == 'O') {
        return decode_csi(decoder, event);
    }
    if (decoder->escape_was_taken || second == CTRL_C) {
        return 1;
    }
    if (second == KEY_ESCAPE) {
        *event = plain_key(KEY_ESCAPE);
        return 1;
    }
    // What begins no string is a key with Alt, which means nothing here.
    return second != 0 && strchr("]P_^X", second) != NULL ? decode_string(decoder, event) : 2;
}

static size_t decode_character(const Decoder *decoder, TtyEvent *event) {
    Key key;
    size_t length = utf8_decode((Slice){(const char *)decoder->bytes, decoder->length}, &key);
    *event = plain_key(key != NOT_UTF8 ? key : 0);
    if (decoder->is_in_paste && event->type == TTY_PRESS) {
        event->type = TTY_PASTED;
    }
    return length;
}

// ## The stream
static void consume(Decoder *decoder, size_t count) {
    decoder->length = (uint8_t)(decoder->length - count);
    memmove(decoder->bytes, decoder->bytes + count, decoder->length);
    decoder->escape_was_taken = false;
}

static void drop_unfinished(Decoder *decoder) {
    bool is_sequence = decoder->bytes[1] == '[' || starts_as_background(decoder);
    consume(decoder, is_sequence || decoder->length < 2 ? decoder->length : 2);
}

void decoder_feed(Decoder *decoder, uint8_t byte) {
    if (decoder->length == sizeof decoder->bytes) {
        drop_unfinished(decoder);
    }
    decoder->bytes[decoder->length++] = byte;
}

bool decoder_next(Decoder *decoder, TtyEvent *event) {
    *event = (TtyEvent){0};
    while (decoder->length > 0 && event->type == TTY_NOTHING) {
        size_t count = decoder->bytes[0] == KEY_ESCAPE ? decode_escape(decoder, event)
                                                       : decode_character(decoder, event);
        if (count == INCOMPLETE) {
            return false;
        }
        consume(decoder, count);
    }
    return event->type != TTY_NOTHING;
}

uint32_t decoder_timeout(const Decoder *decoder) {
    if (decoder->length == 0) {
        return decoder->is_in_paste ? SEQUENCE_MILLISECONDS : 0;
    }
    if (decoder->length == 1) {
        return decoder->escape_was_taken ? SEQUENCE_MILLISECONDS : KEY_MILLISECONDS;
    }
    bool is_sequence = decoder->bytes[1] == '[' || starts_as_background(decoder);
    return is_sequence ? SEQUENCE_MILLISECONDS : KEY_MILLISECONDS;
}

// A lone ESC is kept, so that the rest of a sequence that comes late is not taken for more keys.
TtyEvent decoder_time_out(Decoder *decoder) {
    decoder->is_in_paste = false;
    if (decoder->length == 1 && decoder->bytes[0] == KEY_ESCAPE && !decoder->escape_was_taken) {
        decoder->escape_was_taken = true;
        return plain_key(KEY_ESCAPE);
    }
    drop_unfinished(decoder);
    return (TtyEvent){0};
}
