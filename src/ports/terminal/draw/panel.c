#include "ports/terminal/draw/panel.h"

#include <wchar.h>

#include "ports/terminal/draw/text.h"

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
