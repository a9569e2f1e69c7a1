#include "ports/tiles/lettering.h"

#include "shell/table.h"

// The font's glyphs come first, from the space on. Any letter can stand on a bar.
enum {
    LETTER_CURSOR = LETTER_SPACE + FONT_CURSOR,
    LETTER_DIGITS = LETTER_SPACE + FONT_GLYPHS, // the upper and lower half of each large digit
    LETTER_ACROSS = LETTER_DIGITS + 20,
    LETTER_UPRIGHT,
    LETTER_TOP_CORNERS,
    LETTER_BOTTOM_CORNERS = LETTER_TOP_CORNERS + 2,
    ON_BAR = 0x80,
};
enum { WIDEST_LINE = TILE_COLUMNS - 2 };

// A piece of frame: its pixels above, in and below the tile's two middle rows.
static const uint8_t frame_pieces[][3] = {{0x00, 0xFF, 0x00}, {0x18, 0x18, 0x18},
                                          {0x00, 0x0F, 0x18}, {0x00, 0xF0, 0x18},
                                          {0x18, 0x0F, 0x00}, {0x18, 0xF0, 0x00}};

// ## Text
static void fill(uint8_t *letters, uint8_t letter, uint8_t count) {
    for (; count > 0; count--) {
        *letters++ = letter;
    }
}

// Up to a tab or the end, in characters.
static uint8_t width_of(const char *text) {
    uint8_t width = 0;
    for (char c = *text; c != '\0' && c != '\t'; c = *++text) {
        if (!TEXT_CONTINUES_CHARACTER(c)) {
            width++;
        }
    }
    return width;
}

static void put_text(uint8_t *letters, const char *text, uint8_t width, uint8_t style) {
    while (width > 0) {
        uint8_t c = (uint8_t)*text++;
        if (c < ' ') {
            c = c == (uint8_t)TEXT_HEART[0] ? FONT_FIRST + FONT_HEART : FONT_FIRST + FONT_FRUIT;
        } else if (TEXT_CONTINUES_CHARACTER(c)) {
            continue;
        } else if (c > '~') {
            c = '?';
        }
        *letters++ = (uint8_t)(c - FONT_FIRST + LETTER_SPACE) | style;
        width--;
    }
}

static uint8_t at_most(uint8_t number, uint8_t most) {
    return number < most ? number : most;
}

// ## The panel
static uint8_t space_nearest_middle(const Text *text) {
    uint8_t space = 0;
    for (uint8_t i = 0; i < text->length && (space == 0 || i <= text->length / 2 + 2); i++) {
        space = text->chars[i] == ' ' ? i : space;
    }
    return space;
}

static uint8_t measure_message(const Text *message, Panel *panel) {
    panel->rows = 1;
    uint8_t space = message->length > WIDEST_LINE ? space_nearest_middle(message) : 0;
    if (space == 0) {
        return message->length;
    }
    uint8_t rest = (uint8_t)(message->length - space - 1);
    panel->rows = 2;
    panel->message_break = space + 1;
    return space > rest ? space : rest;
}

void lettering_lay_out(const View *view, Panel *panel) {
    uint8_t widest = 0;
    uint8_t first_row = view->scene <= SCENE_TITLE ? TITLE_ROWS : 0;
    panel->rows = view->line_count;
    panel->columns = TILE_COLUMNS;
    panel->message_break = 0;
    if (view->scene == SCENE_PLAY) {
        for (uint8_t i = 0; i < view->line_count; i++) {
            uint8_t length = view->lines[i].text.length;
            widest = length > widest ? length : widest;
        }
        if (view->line_count == 0 && view->message.length > 0) {
            widest = measure_message(&view->message, panel);
        }
        // An even width has the screen's middle, and each side gets a margin and the frame.
        panel->columns = at_most((uint8_t)((widest + 5) & ~1), TILE_COLUMNS);
        panel->rows = panel->rows > 0 ? panel->rows + 2 : 0;
    }
    panel->left = (uint8_t)(TILE_COLUMNS - panel->columns) / 2;
    panel->top = (uint8_t)(TILE_ROWS + 1 + first_row - panel->rows) / 2;
}

bool lettering_covers(const Panel *panel, const Sprite *sprite, const Shape *shape) {
    uint8_t left = (uint8_t)(panel->left * 8 + SPRITE_LEFT);
    uint8_t top = (uint8_t)(panel->top * 8 + SPRITE_TOP);
    return panel->rows > 0 && sprite->x + shape->width > left &&
           sprite->x < left + panel->columns * 8 && sprite->y + shape->height > top &&
           sprite->y < top + panel->rows * 8;
}

// ## Lines
//
// Each gets the tiles from `first` to `first + room`, and on a page the one on either side.
static uint8_t *put_centered(uint8_t *first, uint8_t room, const char *text, uint8_t width) {
    width = at_most(width, room);
    first += (uint8_t)(room - width) / 2;
    put_text(first, text, width, 0);
    return first;
}

static void put_pair(uint8_t *first, uint8_t room, const char *text, bool has_arrows) {
    uint8_t label_width = width_of(text);
    const char *value = text + label_width + 1;
    uint8_t width = at_most(width_of(value), (uint8_t)(room - label_width - 1));
    put_text(first, text, label_width, 0);
    put_text(first + room - width, value, width, 0);
    if (has_arrows) {
        put_text(first + room - width - 1, "<", 1, 0);
        put_text(first + room, ">", 1, 0);
    }
}

static void put_line(const View *view, uint8_t index, uint8_t *first, uint8_t room) {
    const Line *line = &view->lines[index];
    const char *text = line->text.chars;
    uint8_t width = width_of(text);
    bool is_page = view->scene != SCENE_PLAY;
    if (line->style == LINE_HEADING && is_page && width + 2 < room) {
        fill(first, LETTER_ACROSS, room);
        fill(first + (uint8_t)(room - width) / 2 - 1, LETTER_SPACE, width + 2);
    }
    if (text[width] == '\t') {
        put_pair(first, room, text, index == view->cursor && line->style == LINE_CHOICE);
    } else if (line->style == LINE_INITIALS) {
        put_centered(first, room, text, INITIALS)[view->caret] |= ON_BAR;
    } else {
        put_centered(first, room, text, width);
    }
    if (index == view->cursor) {
        first -= is_page;
        *first = LETTER_CURSOR;
        for (uint8_t left = is_page ? TILE_COLUMNS : room; left > 0; left--) {
            *first++ |= ON_BAR;
        }
    }
}

static void put_framed_row(const View *view, const Panel *panel, uint8_t index, uint8_t *first) {
    uint8_t room = panel->columns - 2;
    uint8_t *last = first + room + 1;
    if (index == 0 || index == panel->rows - 1) {
        fill(first + 1, LETTER_ACROSS, room);
        *first = index == 0 ? LETTER_TOP_CORNERS : LETTER_BOTTOM_CORNERS;
        *last = *first + 1;
        return;
    }
    *first++ = *last = LETTER_UPRIGHT;
    if (view->line_count > 0) {
        put_line(view, index - 1, first, room);
    } else if (index == 1 && panel->message_break > 0) {
        put_centered(first, room, view->message.chars, panel->message_break - 1);
    } else {
        const char *text = view->message.chars + panel->message_break;
        put_centered(first, room, text, width_of(text));
    }
}

// ## The status
static void put_large_number(uint8_t *letters, const Text *text, uint8_t half) {
    for (const char *digit = text->chars; *digit != '\0'; digit++) {
        *letters++ = (uint8_t)(LETTER_DIGITS + 2 * (*digit - '0') + half);
    }
}

static void put_status(const View *view, uint8_t row, uint8_t *letters) {
    const Text *left = &view->status[0];
    const Text *right = &view->status[1];
    bool is_large = view->mode->look->large_status;
    if (is_large && row > 0) {
        put_large_number(letters + TILE_COLUMNS / 2 - 1 - left->length, left, row - 1);
        put_large_number(letters + TILE_COLUMNS / 2 + 1, right, row - 1);
    } else if (!is_large && row == 0) {
        fill(letters, LETTER_SPACE | ON_BAR, TILE_COLUMNS);
        put_text(letters, left->chars, left->length, ON_BAR);
        put_text(letters + TILE_COLUMNS - right->length, right->chars, right->length, ON_BAR);
    }
}

void lettering_row(const View *view, const Panel *panel, uint8_t row, uint8_t *letters) {
    uint8_t index = (uint8_t)(row - panel->top);
    bool is_play = view->scene == SCENE_PLAY;
    bool has_scenery = is_play || (view->scene != SCENE_PAGE && row < TITLE_ROWS);
    fill(letters, has_scenery ? LETTER_NONE : LETTER_SPACE, TILE_COLUMNS);
    if (is_play && row < STATUS_ROWS) {
        put_status(view, row, letters);
    }
    if (index >= panel->rows) {
        return;
    }
    if (is_play) {
        fill(letters + panel->left, LETTER_SPACE, panel->columns);
        put_framed_row(view, panel, index, letters + panel->left);
    } else {
        put_line(view, index, letters + 1, WIDEST_LINE);
    }
}

// ## From a letter to its pixels
//
// Text has shade 3, on shade 0 or on a bar of shade 1. Frames and large digits have shade 2.
void lettering_tile(uint8_t letter, uint8_t *tile) {
    uint8_t bar = letter & ON_BAR ? 0xFF : 0;
    letter &= (uint8_t)~ON_BAR;
    if (letter >= LETTER_ACROSS) {
        const uint8_t *piece = frame_pieces[letter - LETTER_ACROSS];
        for (uint8_t y = 0; y < 8; y++) {
            *tile++ = 0;
            *tile++ = piece[y < 3 ? 0 : y < 5 ? 1 : 2];
        }
        return;
    }
    bool is_text = letter < LETTER_DIGITS;
    const uint8_t *pixels = is_text ? font[(uint8_t)(letter - LETTER_SPACE)]
                                    : (const uint8_t *)large_digits + (letter - LETTER_DIGITS) * 8;
    uint8_t low_plane = is_text ? 0xFF : 0;
    for (uint8_t left = 8; left > 0; left--) {
        uint8_t row = *pixels++;
        *tile++ = (row & low_plane) | bar;
        *tile++ = row;
    }
}
