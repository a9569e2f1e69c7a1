#include "ports/gb/screen/layers.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "shell/shell.h"

enum { TITLE_ROWS = 9, WIDEST_LINE = TILE_COLUMNS - 2, MAX_PIECES = 2 * TILE_ROWS };

// A row of text is a line, or a piece of one that is too long.
typedef struct {
    const char *chars;
    uint8_t length;
    uint8_t line; // or NO_CURSOR
} Piece;

Box panel;
bool panel_shows_note, panel_is_cursor_out;
uint8_t panel_cursor_row;

static Piece pieces[MAX_PIECES];
static uint8_t piece_count, widest;
static uint8_t first_shown, shown_count; // the others have scrolled out of sight
static bool is_framed, has_heading;
static uint8_t screen_row;

// ## Breaking lines
//
// A label and its value part at the tab, which stays with the value. Other text breaks at a space.
static uint8_t length_within(const char *chars, uint8_t room) {
    uint8_t length = room;
    for (uint8_t i = 1; i <= room; i++) {
        if (chars[i] == '\t') {
            return i;
        }
        length = chars[i] == ' ' ? i : length;
    }
    return length;
}

static void add_pieces(const Text *text, uint8_t line, uint8_t room) {
    const char *chars = text->chars;
    uint8_t left = text->length;
    do {
        uint8_t length = left <= room ? left : length_within(chars, room);
        if (piece_count < MAX_PIECES) {
            Piece *piece = &pieces[piece_count++];
            piece->chars = chars;
            piece->length = length;
            piece->line = line;
        }
        widest = length > widest ? length : widest;
        length += chars[length] == ' ';
        chars += length;
        left -= length;
    } while (left > 0);
}

// Lines of one group stand together.
static uint8_t group_of(const Line *line) {
    enum { TEXT, TABLE, CONTROLS };
    return line->style >= LINE_LOCKED ? CONTROLS : strchr(line->text.chars, '\t') ? TABLE : TEXT;
}

static void break_lines(bool parts_groups) {
    static const Text nothing = {0};
    piece_count = widest = 0;
    const Line *line = shell.view.lines + has_heading;
    for (uint8_t i = has_heading; i < shell.view.line_count; i++, line++) {
        if (parts_groups && i > has_heading && line->text.length > 0 && line[-1].text.length > 0 &&
            group_of(line) != group_of(line - 1)) {
            add_pieces(&nothing, NO_CURSOR, WIDEST_LINE);
        }
        bool is_indented = is_framed && line->style >= LINE_LOCKED;
        add_pieces(&line->text, i, is_indented ? WIDEST_LINE - 2 : WIDEST_LINE);
    }
    const Text *message =
        shell.view.message.length == 0 && panel_shows_note ? &shell.view.note : &shell.view.message;
    if (is_framed && shell.view.line_count == 0 && message->length > 0) {
        add_pieces(message, NO_CURSOR, WIDEST_LINE - 2);
    }
}

// ## Laying out
//
// What does not fit scrolls, to keep the cursor in sight and a row beyond it.
static void fit_into(uint8_t room) {
    break_lines(true);
    if (piece_count > room) {
        break_lines(false);
    }
    shown_count = piece_count < room ? piece_count : room;
    for (uint8_t i = 0; i < piece_count; i++) {
        if (pieces[i].line == shell.view.cursor) {
            if (i <= first_shown) {
                first_shown = i - (i > 0);
            } else if (i + 2 > first_shown + room) {
                first_shown = (uint8_t)(i + 2 - room);
            }
        }
    }
    if (first_shown > piece_count - shown_count) {
        first_shown = piece_count - shown_count;
    }
}

// An even width has the screen's middle, and each side gets a margin and the frame.
static void lay_out_box(void) {
    fit_into(TILE_ROWS - 3);
    panel.columns = widest < WIDEST_LINE - 2 ? (uint8_t)((widest + 5) & ~1) : TILE_COLUMNS;
    panel.rows = shown_count > 0 ? shown_count + 2 : 0;
    panel.left = (uint8_t)(TILE_COLUMNS - panel.columns) / 2;
    panel.top = (uint8_t)(TILE_ROWS + 1 - panel.rows) / 2;
}

// The rows of a page's list begin under its heading. Those of a title stand under its picture.
static uint8_t first_row;

static void lay_out_page(void) {
    panel.left = 0;
    panel.columns = TILE_COLUMNS;
    panel.top = shell.view.scene == SCENE_PAGE ? 0 : TITLE_ROWS;
    panel.rows = TILE_ROWS - panel.top;
    first_row = has_heading ? 3 : 0;
    uint8_t room = panel.rows - first_row;
    fit_into(room);
    if (!has_heading) {
        first_row = (uint8_t)(room - shown_count) / 2;
    }
}

void panel_lay_out(void) {
    is_framed = shell.view.scene == SCENE_PLAY;
    has_heading = shell.view.scene == SCENE_PAGE && shell.view.line_count > 0 &&
                  shell.view.lines[0].style == LINE_HEADING &&
                  shell.view.lines[0].text.length <= WIDEST_LINE;
    if (shell.view.changed & CHANGED_SCENE) {
        first_shown = 0;
    }
    panel_cursor_row = TILE_ROWS;
    if (is_framed) {
        lay_out_box();
    } else {
        lay_out_page();
    }
}

// ## Rows
static void put_text(uint8_t *letters, const char *chars, uint8_t count) {
    for (; count > 0; count--) {
        uint8_t c = (uint8_t)*chars++;
        if (c < ' ') {
            c = FONT_FIRST + (c == (uint8_t)TEXT_STAR[0] ? FONT_STAR : FONT_HOLLOW_STAR);
        } else if (c > '~') {
            c = '?';
        }
        *letters++ = LETTER_OF(c);
    }
}

static uint8_t *put_centered(uint8_t *first, uint8_t room, const char *chars, uint8_t count) {
    first += (uint8_t)(room - count) / 2;
    put_text(first, chars, count);
    return first;
}

static void put_heading(uint8_t *first, uint8_t room, const char *chars, uint8_t count) {
    if (!is_framed && count + 2 < room) {
        letters_fill(first, LETTER_ACROSS, room);
        letters_fill(first + (uint8_t)(room - count) / 2 - 1, LETTER_SPACE, count + 2);
    }
    put_centered(first, room, chars, count);
}

// A row runs from `first` for `room` tiles, of which the outer two are margins.
static void put_pair(const Piece *piece, uint8_t label, uint8_t *first, uint8_t room) {
    uint8_t width = (uint8_t)(piece->length - label - 1);
    uint8_t margin = piece->length + 2 <= room;
    uint8_t *value = first + room - margin - width;
    put_text(first + margin, piece->chars, label);
    put_text(value, piece->chars + label + 1, width);
    if (piece->line == shell.view.cursor && shell.view.lines[piece->line].style == LINE_CHOICE) {
        value[-1] = LETTER_OF('<');
        value[width] = LETTER_OF('>');
    }
}

static uint8_t count_from_tab(const char *chars, uint8_t left) {
    for (; left > 0 && *chars != '\t'; left--) {
        chars++;
    }
    return left;
}

static void put_on_bar(uint8_t *letters, uint8_t count) {
    do {
        *letters++ += ON_BAR;
    } while (--count > 0);
}

static void put_piece(const Piece *piece, uint8_t *first, uint8_t room) {
    const char *chars = piece->chars;
    uint8_t length = piece->length;
    const Line *line = piece->line == NO_CURSOR ? NULL : &shell.view.lines[piece->line];
    uint8_t style = line == NULL ? LINE_PLAIN : line->style;
    uint8_t label = length - count_from_tab(chars, length);
    if (label < length) {
        put_pair(piece, label, first, room);
    } else if (style == LINE_HEADING) {
        put_heading(first, room, chars, length);
    } else if (style == LINE_INITIALS) {
        put_centered(first, room, chars, length)[shell.view.caret] += ON_BAR;
        return;
    } else if (style >= LINE_LOCKED) {
        put_text(first + 1, chars, length);
    } else {
        put_centered(first, room, chars, length);
    }
    bool has_cursor = line != NULL && piece->line == shell.view.cursor;
    if (style == LINE_LOCKED && chars + length == line->text.chars + line->text.length) {
        first[room - 2] = LETTER_SPACE + FONT_LOCK;
    }
    if (has_cursor && chars == line->text.chars) {
        *first = LETTER_SPACE + FONT_CURSOR + panel_is_cursor_out;
        panel_cursor_row = screen_row;
    }
    if (has_cursor) {
        put_on_bar(first, room);
    }
}

// The last row on show says if there are more.
static void put_shown_piece(uint8_t index, uint8_t *first, uint8_t room) {
    if (index + 1 == shown_count && first_shown + shown_count < piece_count) {
        put_centered(first, room, "...", 3);
    } else if (index < shown_count) {
        put_piece(&pieces[(uint8_t)(first_shown + index)], first, room);
    }
}

static void put_box_row(uint8_t row, uint8_t *first) {
    uint8_t room = panel.columns - 2;
    uint8_t *last = first + room + 1;
    if (row == 0 || row == panel.rows - 1) {
        letters_fill(first + 1, LETTER_ACROSS, room);
        *first = row == 0 ? LETTER_TOP_CORNERS : LETTER_BOTTOM_CORNERS;
        *last = *first + 1;
    } else {
        *first = *last = LETTER_UPRIGHT;
        put_shown_piece(row - 1, first + 1, room);
    }
}

static void put_page_row(uint8_t row, uint8_t *letters) {
    uint8_t index = row - first_row;
    if (has_heading && row == 1) {
        const Text *heading = &shell.view.lines[0].text;
        put_heading(letters, TILE_COLUMNS, heading->chars, heading->length);
    } else if (row >= first_row) {
        put_shown_piece(index, letters, TILE_COLUMNS);
    }
}

void panel_row(uint8_t y, uint8_t *letters) {
    uint8_t row = y - panel.top;
    screen_row = y;
    if (row < panel.rows) {
        letters_fill(letters + panel.left, LETTER_SPACE, panel.columns);
        if (is_framed) {
            put_box_row(row, letters + panel.left);
        } else {
            put_page_row(row, letters);
        }
    }
}

void panel_put_letter(uint8_t *tile, uint8_t letter) {
    static uint8_t pixels[TILE_BYTES];
    if (letter >= LETTER_DIGITS) {
        letter_tile(letter, pixels);
        video_put_tile(tile, pixels);
    } else if (letter >= LETTER_SPACE + ON_BAR) {
        video_put_glyph_on_bar(font[(uint8_t)(letter - LETTER_SPACE - ON_BAR)], tile);
    } else {
        video_put_glyph(font[(uint8_t)(letter - LETTER_SPACE)], tile);
    }
}

void panel_change_bar(const uint8_t *letters) {
    static uint8_t *shown, *tile, letter;
    tile = bitmap_rows[0];
    for (shown = shown_letters[0]; shown != shown_letters[1]; shown++, tile += TILE_BYTES) {
        letter = *letters++;
        if (*shown != letter) {
            *shown = letter;
            video_put_glyph_on_bar(font[(uint8_t)(letter - LETTER_SPACE - ON_BAR)], tile);
        }
    }
}
