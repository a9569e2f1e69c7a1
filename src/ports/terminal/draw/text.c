#include <string.h>
#include <wchar.h>

#include "ports/terminal/draw/draw.h"

bool text_has_unicode(void) {
    return terminal.features.has_unicode && !terminal.features.has_wide_blocks &&
           !option_value(TERMINAL_ASCII);
}

bool text_has_symbols(void) {
    return text_has_unicode() && !terminal.features.has_small_font;
}

const char *text_symbol(const char *symbol, const char *ascii) {
    return text_has_symbols() ? symbol : ascii;
}

static bool is_plain(uint32_t character) {
    return character >= ' ' && character <= '~';
}

static int32_t width_of(uint32_t character) {
    return is_plain(character) ? 1 : wcwidth((wchar_t)character);
}

static uint32_t take_character(const char **text) {
    uint32_t character = (uint8_t) * *text;
    if (is_plain(character)) {
        ++*text;
        return character;
    }
    *text += utf8_decode((Slice){*text, (uint32_t)strnlen(*text, 4) + 1}, &character);
    if (character == (uint32_t)TEXT_STAR[0] || character == (uint32_t)TEXT_HOLLOW_STAR[0]) {
        return (uint32_t)(text_has_symbols() ? L"★☆"
                                             : L"*.")[character == (uint32_t)TEXT_HOLLOW_STAR[0]];
    }
    bool is_printable =
        character >= ' ' && character != NOT_UTF8 && wcwidth((wchar_t)character) >= 0;
    return is_printable && (character < 0x80 || text_has_unicode()) ? character : '?';
}

int32_t text_width(const char *text) {
    int32_t width = 0;
    while (*text != '\0') {
        width += width_of(take_character(&text));
    }
    return width;
}

int32_t text_draw(int32_t x, int32_t y, const char *text, int32_t room, Style style) {
    int32_t drawn = 0;
    room = room < terminal.features.width - x ? room : terminal.features.width - x;
    while (*text != '\0') {
        uint32_t character = take_character(&text);
        int32_t width = width_of(character);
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
        width -= width_of(take_character(&next));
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

// ## Frames
//
// The nine parts of a frame, row by row: with a full font, a console's, and ASCII.
static const wchar_t *const frames[][3] = {
    [FRAME_LINE] = {L"╭─╮│ │╰─╯", L"┌─┐│ │└─┘", L"+-+| |+-+"},
    [FRAME_OPEN] = {L"╭╌╮╎ ╎╰╌╯", L"···· ····", L".... ...."},
    [FRAME_WALL] = {L"▗▄▖▐ ▌▝▀▘", L"▄▄▄█ █▀▀▀", L"#### ####"},
};

void panel_draw(Box inside, FrameKind kind, Hue ground) {
    const wchar_t *parts = frames[kind][text_has_symbols() ? 0 : text_has_unicode() ? 1 : 2];
    const int32_t xs[] = {inside.x - 1, inside.x, inside.x + inside.width};
    const int32_t ys[] = {inside.y - 1, inside.y, inside.y + inside.height};
    for (int32_t part = 0; part < 9; part++) {
        Box box = {xs[part % 3], ys[part / 3], part % 3 == 1 ? inside.width : 1,
                   part / 3 == 1 ? inside.height : 1};
        grid_fill(box, (uint32_t)parts[part],
                  palette_style(kind == FRAME_WALL ? HUE_WALL : HUE_FRAME,
                                parts[part] == ' ' ? ground : HUE_GROUND));
    }
}

void panel_rule(Box row) {
    const wchar_t *parts = text_has_unicode() ? L"├─┤" : L"+-+";
    Style style = palette_style(HUE_FRAME, HUE_GROUND);
    grid_put(row.x - 1, row.y, (uint32_t)parts[0], style);
    grid_fill(row, (uint32_t)parts[1], style);
    grid_put(row.x + row.width, row.y, (uint32_t)parts[2], style);
}

void panel_caption(Box inside, const char *caption, Hue hue) {
    Style style = palette_style(hue, HUE_GROUND);
    style.flags |= STYLE_BOLD;
    int32_t width = text_draw(inside.x + 2, inside.y - 1, caption, inside.width - 4, style);
    if (width > 0) {
        grid_put(inside.x + 1, inside.y - 1, ' ', style);
        grid_put(inside.x + 2 + width, inside.y - 1, ' ', style);
    }
}
