#include "ports/terminal/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    IN_TEXT,
    AFTER_ESCAPE,
    AFTER_LATE_ESCAPE,
    IN_CSI,
    IN_SS3,
    IN_STRING,
    IN_STRING_AFTER_ESCAPE,
    SKIPPING
};
enum { BELL = 7, ESCAPE_MILLISECONDS = 200, SEQUENCE_MILLISECONDS = 2000 };

// The kitty protocol's modifiers and event types.
enum { SHIFT = 1, CTRL = 4, CAPS_LOCK = 64, NUM_LOCK = 128, TYPE_RELEASE = 3 };

static const KeyEvent nothing = {GOT_NOTHING, 0, 0, 0};

static uint16_t plain_code(uint32_t code) {
    if (code >= 'A' && code <= 'Z') {
        return (uint16_t)(code - 'A' + 'a');
    }
    return (uint16_t)(code == '\n'   ? CODE_ENTER
                      : code == '\b' ? CODE_BACKSPACE
                      : code < 0x80  ? code
                                     : 0);
}

static KeyEvent key(Got got, uint16_t code) {
    return code != 0 ? (KeyEvent){got, code, 0, 0} : nothing;
}

// Parameters are numbers between ';', each perhaps with more parts after ':'.
static uint32_t parameter(const char *text, uint8_t index, uint8_t part, uint32_t otherwise) {
    for (; index > 0 || part > 0; text++) {
        if (*text == '\0' || (*text == ';' && index == 0)) {
            return otherwise;
        }
        part = (uint8_t)(part - (*text == ':' && index == 0));
        index = (uint8_t)(index - (*text == ';'));
    }
    unsigned long number = strtoul(text, NULL, 10);
    return *text < '0' || *text > '9' ? otherwise
           : number > UINT16_MAX      ? UINT16_MAX
                                      : (uint32_t)number;
}

static uint16_t kitty_code(uint32_t code) {
    enum { KEYPAD_0 = 57399, KEYPAD_ENTER = 57414, KEYPAD_LEFT = 57417 };
    static const uint16_t keypad_arrows[] = {CODE_LEFT, CODE_RIGHT, CODE_UP, CODE_DOWN};
    if (code >= KEYPAD_0 && code <= KEYPAD_0 + 9) {
        return (uint16_t)('0' + code - KEYPAD_0);
    }
    if (code >= KEYPAD_LEFT && code < KEYPAD_LEFT + 4) {
        return keypad_arrows[code - KEYPAD_LEFT];
    }
    return code == KEYPAD_ENTER ? CODE_ENTER : plain_code(code);
}

// A release counts whatever the modifiers are by then, or the key would stick.
static KeyEvent modified_key(const char *parameters, uint16_t code) {
    uint32_t modifiers =
        (parameter(parameters, 1, 0, 1) - 1) & ~(uint32_t)(SHIFT | CAPS_LOCK | NUM_LOCK);
    if (parameter(parameters, 1, 1, 1) == TYPE_RELEASE) {
        return key(GOT_RELEASE, code);
    }
    if (modifiers == CTRL && code >= 'a' && code <= 'z') {
        return key(GOT_PRESS, (uint16_t)CODE_CTRL(code));
    }
    return modifiers == 0 ? key(GOT_PRESS, code) : nothing;
}

static KeyEvent mouse(const char *parameters, char final) {
    uint32_t x = parameter(parameters, 1, 0, 0);
    uint32_t y = parameter(parameters, 2, 0, 0);
    if (x == 0 || y == 0 || (final != 'M' && final != 'm')) {
        return nothing;
    }
    bool is_click = final == 'M' && parameter(parameters, 0, 0, 0) == 0;
    return (KeyEvent){is_click ? GOT_MOUSE_CLICK : GOT_MOUSE_MOVE, 0, (uint16_t)(x - 1),
                      (uint16_t)(y - 1)};
}

static KeyEvent reply(const char *parameters, char final) {
    uint32_t answer = parameter(parameters, 1, 0, 0);
    bool has_sync =
        final == 'y' && parameter(parameters, 0, 0, 0) == 2026 && (answer == 1 || answer == 2);
    return (KeyEvent){final == 'u'   ? GOT_HAS_RELEASES
                      : final == 'c' ? GOT_LAST_REPLY
                      : has_sync     ? GOT_HAS_SYNC
                                     : GOT_NOTHING,
                      0, 0, 0};
}

static KeyEvent end_sequence(Decoder *decoder, char final) {
    const char *parameters = decoder->parameters;
    bool is_bare_csi = decoder->state == IN_CSI && decoder->length == 0;
    decoder->state = IN_TEXT;
    if (decoder->length == sizeof decoder->parameters) {
        return nothing;
    }
    decoder->parameters[decoder->length] = '\0';
    // An old mouse report has three more bytes, and a Linux console's function key one.
    if (is_bare_csi && (final == 'M' || final == '[')) {
        decoder->state = SKIPPING;
        decoder->to_skip = final == 'M' ? 3 : 1;
        return nothing;
    }
    if (parameters[0] == '<' || parameters[0] == '?') {
        return parameters[0] == '<' ? mouse(parameters + 1, final) : reply(parameters + 1, final);
    }
    if (parameters[strspn(parameters, "0123456789;:")] != '\0') {
        return nothing;
    }
    if (final >= 'A' && final <= 'D' && parameter(parameters, 0, 0, 1) == 1) {
        return modified_key(parameters, (uint16_t)(CODE_UP + final - 'A'));
    }
    if (final == 'u') {
        return modified_key(parameters, kitty_code(parameter(parameters, 0, 0, 0)));
    }
    return is_bare_csi && final == 'O' ? (KeyEvent){GOT_FOCUS_LOST, 0, 0, 0} : nothing;
}

static KeyEvent feed_text(Decoder *decoder, uint8_t byte) {
    decoder->state = byte == CODE_ESCAPE ? AFTER_ESCAPE : IN_TEXT;
    return byte == CODE_ESCAPE ? nothing : key(GOT_PRESS, plain_code(byte));
}

// Anything that begins no sequence is a key with Alt, which we have no use for.
static KeyEvent feed_after_escape(Decoder *decoder, uint8_t byte) {
    decoder->length = 0;
    if (byte == CODE_ESCAPE) {
        return key(GOT_PRESS, CODE_ESCAPE);
    }
    decoder->state = byte == '[' ? IN_CSI : byte == 'O' ? IN_SS3 : IN_TEXT;
    if (byte != 0 && strchr("]P_^X", byte) != NULL) {
        decoder->state = IN_STRING;
    } else if (byte >= ' ' && byte <= '/') {
        decoder->state = SKIPPING;
        decoder->to_skip = 1;
    }
    return nothing;
}

static KeyEvent feed_sequence(Decoder *decoder, uint8_t byte) {
    if (byte < ' ') {
        return feed_text(decoder, byte);
    }
    if (byte >= '@') {
        return end_sequence(decoder, (char)byte);
    }
    if (decoder->length < sizeof decoder->parameters) {
        decoder->parameters[decoder->length++] = (char)byte;
    }
    return nothing;
}

KeyEvent decoder_feed(Decoder *decoder, uint8_t byte) {
    if (byte == CODE_CTRL('c')) {
        return feed_text(decoder, byte); // whatever else is going on
    }
    switch (decoder->state) {
    case AFTER_LATE_ESCAPE:
        // We took the ESC for a key. If the rest of a sequence comes after all, it is not more
        // keys.
        return byte == '[' || byte == 'O' ? feed_after_escape(decoder, byte)
                                          : feed_text(decoder, byte);
    case AFTER_ESCAPE:
    case IN_STRING_AFTER_ESCAPE:
        return feed_after_escape(decoder, byte);
    case IN_CSI:
    case IN_SS3:
        return feed_sequence(decoder, byte);
    case IN_STRING:
        decoder->state = byte == BELL          ? IN_TEXT
                         : byte == CODE_ESCAPE ? IN_STRING_AFTER_ESCAPE
                                               : IN_STRING;
        return nothing;
    case SKIPPING:
        decoder->state = --decoder->to_skip > 0 ? SKIPPING : IN_TEXT;
        return nothing;
    default:
        return feed_text(decoder, byte);
    }
}

uint32_t decoder_patience(const Decoder *decoder) {
    if (decoder->state == IN_TEXT || decoder->state == AFTER_LATE_ESCAPE) {
        return 0;
    }
    return decoder->state == AFTER_ESCAPE ? ESCAPE_MILLISECONDS : SEQUENCE_MILLISECONDS;
}

KeyEvent decoder_time_out(Decoder *decoder) {
    bool is_key = decoder->state == AFTER_ESCAPE;
    decoder->state = is_key ? AFTER_LATE_ESCAPE : IN_TEXT;
    return is_key ? key(GOT_PRESS, CODE_ESCAPE) : nothing;
}
