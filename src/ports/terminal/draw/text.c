#include "ports/terminal/draw/text.h"

#include <string.h>
#include <wchar.h>

#include "ports/terminal/options.h"
#include "ports/terminal/tty/tty.h"
#include "ports/terminal/tty/utf8.h"

bool text_has_unicode(void) {
    return tty_features.has_unicode && !tty_features.has_wide_blocks &&
           !option_value(TERMINAL_ASCII);
}

bool text_has_symbols(void) {
    return text_has_unicode() && !tty_features.has_small_font;
}

const char *text_symbol(const char *symbol, const char *ascii) {
    return text_has_symbols() ? symbol : ascii;
}

static uint32_t take_character(const char **text) {
    uint32_t character;
    *text += utf8_decode(*text, strnlen(*text, 4) + 1, &character);
    if (character == (uint32_t)TEXT_STAR[0] || character == (uint32_t)TEXT_HOLLOW_STAR[0]) {
        return (uint32_t)(text_has_symbols() ? L"★☆"
                                             : L"*.")[character == (uint32_t)TEXT_HOLLOW_STAR[0]];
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

void text_center(Box row, const char *text, Style style) {
    int32_t spare = MAX(row.width - text_width(text), 0);
    text_draw(row.x + spare / 2, row.y, text, row.width, style);
}

Text text_take_row(const char **text, int32_t width) {
    const char *start = *text;
    const char *end = start;
    const char *space = NULL;
    for (const char *next = start; *next != '\0' && next - start < TEXT_CAPACITY - 4; end = next) {
        space = *next == ' ' ? next : space;
        width -= wcwidth((wchar_t)take_character(&next));
        if (width < 0 && end > start) {
            break;
        }
    }
    end = *end != '\0' && space != NULL && space > start ? space : end;
    Text row = {.length = (uint8_t)(end - start)};
    memcpy(row.chars, start, row.length);
    *text = end + strspn(end, " ");
    return row;
}
