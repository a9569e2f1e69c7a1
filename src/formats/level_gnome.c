// Reads GNOME Nibbles' .gnl files, in that game's older letters or its newer box drawings, as
// format 2. Such a file is a bare grid, with no keys.
#include "base/text.h"
#include "formats/level_draft.h"

enum { GNOME_COLUMNS = 92, GNOME_ROWS = 66 };

// In the order of the headings.
static const char start_letters[] = "pnmo";
static const char start_arrows[] = "▶◀▲▼";
static const char wall_letters[] = "bcdefghijkl";
static const char wall_drawings[] = "┃━┗┛┏┓┻┣┫┳╋";
enum { DRAWING_BYTES = 3 };

static Slice take_character(Slice *text) {
    Slice character = {text->at, 1};
    while (character.length < text->length &&
           TEXT_CONTINUES_CHARACTER(text->at[character.length])) {
        character.length++;
    }
    *text = slice_after(*text, character.length);
    return character;
}

// A character's place among some letters, or among their drawings; or -1.
static int8_t find_character(Slice character, const char *letters, const char *drawings) {
    if (character.length == 1) {
        return symbol_index(letters, character.at[0]);
    }
    for (int8_t i = 0; character.length == DRAWING_BYTES && letters[i] != '\0'; i++) {
        const char *drawing = &drawings[i * DRAWING_BYTES];
        if (drawing[0] == character.at[0] && drawing[1] == character.at[1] &&
            drawing[2] == character.at[2]) {
            return i;
        }
    }
    return -1;
}

// Format 2's symbol for a character, with '1' for any start; or 0.
static char translate(Slice character) {
    if (find_character(character, wall_letters, wall_drawings) >= 0) {
        return SYMBOL_WALL;
    }
    if (find_character(character, start_letters, start_arrows) >= 0) {
        return START_SYMBOLS[0];
    }
    char letter = character.length == 1 ? character.at[0] : '\0';
    if (symbol_index("a.+", letter) >= 0) {
        return SYMBOL_GROUND;
    }
    return symbol_index("Q" WARP_SYMBOLS EXIT_SYMBOLS, letter) >= 0 ? letter : '\0';
}

// No other level begins with a long line of these characters alone.
bool gnome_level_detect(Reader reader) {
    Slice line = {NULL, 0};
    uint32_t count = 0;
    for (reader_line(&reader, &line); line.length > 0; count++) {
        if (translate(take_character(&line)) == '\0') {
            return false;
        }
    }
    return count > GNOME_COLUMNS / 2;
}

// That game has six starts, and the first four serve.
static void add_start(Draft *draft, Cell cell, Slice character) {
    for (uint8_t start = 0; start < LEVEL_STARTS; start++) {
        if (draft->starts[start] == NO_CELL) {
            draft->starts[start] = cell;
            draft->symbols[cell] = START_SYMBOLS[start];
            draft->level->start_heading[start] =
                (uint8_t)find_character(character, start_letters, start_arrows);
            return;
        }
    }
}

// A warp's letter is the bottom right cell of four.
static void add_warp(Draft *draft, uint32_t x, uint32_t y, char symbol) {
    for (uint32_t corner = 0; corner < 4; corner++) {
        if (x >= corner % 2 && y >= corner / 2) {
            draft->symbols[CELL_AT(x - corner % 2, y - corner / 2)] = symbol;
        }
    }
}

static bool read_row(Draft *draft, Slice row) {
    uint32_t x = 0;
    for (; row.length > 0 && x < GNOME_COLUMNS; x++) {
        Slice character = take_character(&row);
        char symbol = translate(character);
        if (symbol == '\0') {
            return reader_fail(draft->reader, "%C in column %u is unknown in a GNOME Nibbles level",
                               character, x + 1);
        }
        if (symbol == START_SYMBOLS[0]) {
            add_start(draft, CELL_AT(x, draft->rows), character);
        } else if (symbol_index("Q" WARP_SYMBOLS, symbol) >= 0) {
            add_warp(draft, x, draft->rows, symbol);
        } else {
            draft->symbols[CELL_AT(x, draft->rows)] = symbol;
        }
    }
    draft->row_lines[draft->rows++] = draft->reader->line;
    return (x == GNOME_COLUMNS && row.length == 0) ||
           reader_fail(draft->reader, "a row of a GNOME Nibbles level must have %u characters",
                       GNOME_COLUMNS);
}

// In that game, an entrance with neither an exit nor a twin leads anywhere.
static void randomize_lone_warps(Draft *draft) {
    for (uint8_t warp = 0; WARP_SYMBOLS[warp] != '\0'; warp++) {
        uint32_t cells = 0;
        FOR_EACH_CELL(draft, cell) {
            cells += draft->symbols[cell] == WARP_SYMBOLS[warp];
            cells += draft->symbols[cell] == EXIT_SYMBOLS[warp] ? 4 : 0;
        }
        FOR_EACH_CELL(draft, cell) {
            if (cells <= 4 && draft->symbols[cell] == WARP_SYMBOLS[warp]) {
                draft->symbols[cell] = SYMBOL_RANDOM_WARP;
            }
        }
    }
}

bool gnome_level_read(Draft *draft) {
    Reader *reader = draft->reader;
    draft->level->format = 2;
    draft->level->walls = LEVEL_WALLS_OFF;
    draft->columns = GNOME_COLUMNS;
    Slice row;
    while (draft->rows < GNOME_ROWS && reader_line(reader, &row)) {
        if (!read_row(draft, row)) {
            return false;
        }
    }
    draft->end_line = reader->line;
    if (draft->rows < GNOME_ROWS || reader_line(reader, &row)) {
        return reader_fail(reader, "a GNOME Nibbles level must have %u rows", GNOME_ROWS);
    }
    randomize_lone_warps(draft);
    return true;
}
