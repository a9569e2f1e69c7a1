#include "ports/terminal/text.h"

#include <string.h>
#include <wchar.h>

#include "core/text.h"
#include "ports/terminal/options.h"
#include "ports/terminal/tty.h"
#include "ports/terminal/utf8.h"

bool text_has_unicode(void) {
    return tty_features.has_unicode && !tty_features.has_wide_blocks &&
           !option_value(TERMINAL_ASCII);
}

static uint32_t take_character(const char **text) {
    uint32_t character;
    *text += utf8_decode(*text, strnlen(*text, 4) + 1, &character);
    if (character == (uint32_t)TEXT_HEART[0] || character == (uint32_t)TEXT_FRUIT[0]) {
        return (uint32_t)(text_has_unicode() ? L"♥●" : L"xo")[character == (uint32_t)TEXT_FRUIT[0]];
    }
    bool is_printable = character >= ' ' && wcwidth((wchar_t)character) >= 0;
    return is_printable && (character < 0x80 || text_has_unicode()) ? character : '?';
}

int32_t text_width(const char *text) {
    int32_t width = 0;
    while (*text != '\0') {
        width += wcwidth((wchar_t)take_character(&text));
    }
    return width;
}

int32_t text_draw(int32_t x, int32_t y, const char *text, int32_t room, Style style) {
    int32_t drawn = 0;
    room = room < tty_features.width - x ? room : tty_features.width - x;
    while (*text != '\0') {
        uint32_t character = take_character(&text);
        int32_t width = wcwidth((wchar_t)character);
        if (drawn + width > room) {
            break;
        }
        if (width > 0) {
            grid_fill((Box){x + drawn, y, width, 1}, character, style);
        }
        if (width == 2) {
            grid_widen(x + drawn, y);
        }
        drawn += width;
    }
    return drawn;
}

void text_center(int32_t y, const char *text, Style style) {
    int32_t spare = tty_features.width - text_width(text);
    text_draw(spare > 0 ? spare / 2 : 0, y, text, tty_features.width, style);
}
