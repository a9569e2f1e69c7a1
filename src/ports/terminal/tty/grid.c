#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ports/terminal/tty/tty.h"

static Grid *const grid = &terminal.grid;

// ## Boxes
bool box_contains(Box box, int32_t x, int32_t y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

Box box_intersection(Box first, Box second) {
    int32_t x = MAX(first.x, second.x);
    int32_t y = MAX(first.y, second.y);
    int32_t right = MIN(first.x + first.width, second.x + second.width);
    int32_t bottom = MIN(first.y + first.height, second.y + second.height);
    return (Box){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

Box box_grown(Box box, int32_t x, int32_t y) {
    return (Box){box.x - x, box.y - y, box.width + 2 * x, box.height + 2 * y};
}

Box box_centered(Box outer, int32_t width, int32_t height) {
    return (Box){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                 height};
}

Box box_row(Box box, int32_t row) {
    return (Box){box.x, box.y + row, box.width, 1};
}

Box box_union(Box first, Box second) {
    int32_t x = MIN(first.x, second.x);
    int32_t y = MIN(first.y, second.y);
    return (Box){x, y, MAX(first.x + first.width, second.x + second.width) - x,
                 MAX(first.y + first.height, second.y + second.height) - y};
}

Box grid_window(void) {
    return (Box){0, 0, terminal.features.width, terminal.features.height};
}

// ## Drawing
static size_t row_bytes(void) {
    return (size_t)grid->width * sizeof(Glyph);
}

static void blank(Glyph *glyphs, Color background) {
    for (int32_t x = 0; x < grid->width; x++) {
        glyphs[x] = (Glyph){' ', {COLOR_DEFAULT, background, 0}};
    }
    for (int32_t y = 1; y < grid->height; y++) {
        memcpy(&glyphs[(ptrdiff_t)y * grid->width], glyphs, row_bytes());
    }
}

void grid_begin(Color background) {
    if (grid->width != terminal.features.width || grid->height != terminal.features.height) {
        size_t count = (size_t)terminal.features.width * (size_t)terminal.features.height;
        free(grid->wanted);
        grid->wanted = calloc(2 * count, sizeof(Glyph));
        grid->shown = grid->wanted != NULL ? grid->wanted + count : NULL;
        grid->width = grid->wanted != NULL ? terminal.features.width : 0;
        grid->height = grid->wanted != NULL ? terminal.features.height : 0;
        grid->is_valid = false;
    }
    grid->is_valid = grid->is_valid && background == grid->background;
    grid->background = background;
    blank(grid->wanted, background);
}

static bool is_inside(int32_t x, int32_t y) {
    return box_contains((Box){0, 0, grid->width, grid->height}, x, y);
}

void grid_fill(Box box, uint32_t character, Style style) {
    box = box_intersection(box, (Box){0, 0, grid->width, grid->height});
    if (character == ' ' && !(style.flags & STYLE_REVERSE)) {
        style = (Style){COLOR_DEFAULT, style.background, 0};
    }
    for (int32_t y = box.y; y < box.y + box.height && box.width > 0; y++) {
        Glyph *row = &grid->wanted[y * grid->width + box.x];
        // Half of a wide character cannot stay.
        if (row[0].character == 0 && box.x > 0) {
            row[-1].character = ' ';
        }
        if (box.x + box.width < grid->width && row[box.width].character == 0) {
            row[box.width].character = ' ';
        }
        for (int32_t x = 0; x < box.width; x++) {
            row[x] = (Glyph){character, style};
        }
    }
}

void grid_put(int32_t x, int32_t y, uint32_t character, Style style) {
    grid_fill((Box){x, y, 1, 1}, character, style);
}

void grid_widen(int32_t x, int32_t y) {
    if (is_inside(x + 1, y)) {
        grid->wanted[y * grid->width + x + 1].character = 0;
    }
}

Glyph grid_get(int32_t x, int32_t y) {
    return is_inside(x, y) ? grid->wanted[y * grid->width + x] : (Glyph){' ', {0}};
}

void grid_invalidate(void) {
    grid->is_valid = false;
}

// ## The pen
//
// Colours are sent as ANSI's SGR, which all colour terminals know: terminfo can neither join them
// in one sequence, nor mix numbered colours with direct ones.
static void send_parameter(bool *is_open, uint32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%s%u", *is_open ? ";" : "\033[", number);
    output_text(text);
    *is_open = true;
}

static void send_color(bool *is_open, uint32_t first_code, Color color) {
    uint32_t index = color & 0xFF;
    bool is_basic = (color & COLOR_INDEXED) && index < 8;
    send_parameter(is_open, first_code + (color == COLOR_DEFAULT ? 9 : is_basic ? index : 8));
    if (color & COLOR_RGB) {
        send_parameter(is_open, 2);
        send_parameter(is_open, color >> 16 & 0xFF);
        send_parameter(is_open, color >> 8 & 0xFF);
        send_parameter(is_open, index);
    } else if (color != COLOR_DEFAULT && !is_basic) {
        send_parameter(is_open, 5);
        send_parameter(is_open, index);
    }
}

static void set_color_pen(Style style) {
    bool is_open = false;
    if ((style.flags ^ grid->pen.flags) & STYLE_BOLD) {
        send_parameter(&is_open, style.flags & STYLE_BOLD ? 1 : 22);
    }
    if ((style.flags ^ grid->pen.flags) & STYLE_REVERSE) {
        send_parameter(&is_open, style.flags & STYLE_REVERSE ? 7 : 27);
    }
    if (style.foreground != grid->pen.foreground) {
        send_color(&is_open, 30, style.foreground);
    }
    if (style.background != grid->pen.background) {
        send_color(&is_open, 40, style.background);
    }
    output_text(is_open ? "m" : "");
}

static void set_pen(Style style) {
    if (terminal.features.colors > 0) {
        set_color_pen(style);
    } else if (style.flags != grid->pen.flags) {
        terminfo_send("sgr0");
        if (style.flags & STYLE_BOLD) {
            terminfo_send("bold");
        }
        if (style.flags & STYLE_REVERSE) {
            terminfo_send("rev");
        }
    }
    grid->pen = style;
}

// A space needs only its background, so the pen keeps the rest.
static Style pen_for(Glyph glyph) {
    if (glyph.character != ' ' || (glyph.style.flags & STYLE_REVERSE)) {
        return glyph.style;
    }
    return (Style){grid->pen.foreground, glyph.style.background, grid->pen.flags & STYLE_BOLD};
}

// ## Sending the difference
static bool differs(int32_t index) {
    return memcmp(&grid->wanted[index], &grid->shown[index], sizeof(Glyph)) != 0;
}

static bool suits_pen(Glyph glyph) {
    Style style = pen_for(glyph);
    return memcmp(&style, &grid->pen, sizeof style) == 0;
}

static void send_glyph(int32_t index) {
    Glyph glyph = grid->wanted[index];
    Position place = {index % grid->width, index / grid->width};
    bool would_scroll = index == grid->width * grid->height - 1 && !terminfo_flag("xenl");
    if (glyph.character == 0 || would_scroll) {
        grid->shown[index] = glyph;
        return;
    }
    terminfo_move(grid->cursor, place);
    set_pen(pen_for(glyph));
    grid->shown[index] = glyph;
    write_character(&terminal.output.queue, glyph.character);
    place.x += place.x + 1 < grid->width && grid->wanted[index + 1].character == 0 ? 2 : 1;
    // Terminals disagree on where the cursor is after the last column, and on the width of emoji.
    bool is_known = place.x < grid->width && glyph.character < 0x2700;
    grid->cursor = is_known ? place : (Position){-1, -1};
}

static void clear_screen(void) {
    Color background = terminfo_flag("bce") ? grid->background : COLOR_DEFAULT;
    terminfo_send("sgr0");
    grid->pen = (Style){0};
    set_pen((Style){COLOR_DEFAULT, background, 0});
    terminfo_send("clear");
    blank(grid->shown, background);
    grid->cursor = (Position){-1, -1};
    grid->is_valid = true;
}

// A change of colour costs more than a move, so a small picture is sent colour by colour, starting
// with the one that the pen has.
static void send_grouped(const int32_t *changes, int32_t count) {
    for (int32_t next = 0; next < count;) {
        for (int32_t i = next; i < count; i++) {
            if (differs(changes[i]) && suits_pen(grid->wanted[changes[i]])) {
                send_glyph(changes[i]);
            }
        }
        while (next < count && !differs(changes[next])) {
            next++;
        }
        if (next < count) {
            send_glyph(changes[next]);
        }
    }
}

void grid_present(void) {
    enum { BATCH = 64 };
    tty_begin_picture();
    if (!grid->is_valid) {
        clear_screen();
    }
    int32_t changes[BATCH];
    int32_t count = 0;
    for (int32_t row = 0; row < grid->width * grid->height; row += grid->width) {
        if (memcmp(&grid->wanted[row], &grid->shown[row], row_bytes()) == 0) {
            continue;
        }
        for (int32_t index = row; index < row + grid->width; index++) {
            if (differs(index)) {
                changes[count++] = index;
            }
            if (count == BATCH) {
                send_grouped(changes, count);
                count = 0;
            }
        }
    }
    send_grouped(changes, count);
    tty_end_picture();
}
