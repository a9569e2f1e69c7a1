// Reads twobit's and nsnake's levels: keys, and a grid between "start" and "end".
#include "base/memory.h"
#include "base/text.h"
#include "formats/level_draft.h"

enum { SHORTEST_SIDE = 6, HIGHEST_NUMBER = 9999, HIGHEST_SPEED = 9 };

const char *const heading_words[HEADINGS] = {"right", "left", "up", "down"};
const char *const power_up_words[4] = {"shrink", "slow", "pass", "life"};

typedef struct {
    Level level;
    Draft draft;
    uint32_t stated_columns, stated_rows; // 0 without a `size`
    uint32_t row_widths[FIELD_MAX_ROWS];
} Parser;

static bool is_allowed_size(uint32_t columns, uint32_t rows) {
    return columns >= SHORTEST_SIDE && columns <= FIELD_MAX_COLUMNS && rows >= SHORTEST_SIDE &&
           rows <= FIELD_MAX_ROWS;
}

// ## The keys of format 2
static bool read_number(Reader *reader, Slice key, Slice value, uint32_t min, uint16_t *number) {
    uint32_t found;
    if (!slice_number(value, 10, &found) || found < min || found > HIGHEST_NUMBER) {
        return reader_fail(reader, "%S must be a number from %u to %u", key, min, HIGHEST_NUMBER);
    }
    *number = (uint16_t)found;
    return true;
}

static bool read_speed(Draft *draft, Slice value) {
    uint32_t speed = LEVEL_SPEED_RISING;
    if (!slice_is(value, "rising") &&
        !(slice_number(value, 10, &speed) && speed >= 1 && speed <= HIGHEST_SPEED)) {
        return reader_fail(draft->reader, "speed must be a number from 1 to 9, or rising");
    }
    draft->level->speed = (uint8_t)speed;
    return true;
}

static bool read_walls(Draft *draft, Slice value) {
    draft->level->walls = slice_is(value, "on") ? LEVEL_WALLS_ON : LEVEL_WALLS_OFF;
    return slice_is(value, "on") || slice_is(value, "off") ||
           reader_fail(draft->reader, "walls must be on or off");
}

static bool is_escape(Slice text) {
    return slice_starts_with(text, "\\#") || slice_starts_with(text, "\\;");
}

// In a hint, a backslash keeps a '#' or a ';' from beginning a comment.
static void write_unescaped(Writer *writer, Slice text) {
    Slice part = {text.at, 0};
    for (; text.length > 0 && symbol_index("#;", text.at[0]) < 0; part.length++) {
        if (is_escape(text)) {
            write_text(writer, "%S", part);
            text = slice_after(text, 1);
            part = (Slice){text.at, 0};
        }
        text = slice_after(text, 1);
    }
    while (part.length > 0 && slice_trim(slice_after(part, part.length - 1)).length == 0) {
        part.length--;
    }
    write_text(writer, "%S", part);
}

// It is measured as it is shown and saved, with a '?' for each byte that cannot be printed.
static bool read_hint(Draft *draft, Slice value) {
    Writer hint = WRITER_FOR(draft->hint);
    write_unescaped(&hint, value);
    uint32_t characters = 0;
    for (const char *at = hint.bytes; *at != '\0'; at++) {
        characters += !TEXT_CONTINUES_CHARACTER(*at);
    }
    if (characters > LEVEL_MAX_HINT || writer_overflowed(&hint)) {
        return reader_fail(draft->reader, "the hint is longer than the limit of %u characters",
                           LEVEL_MAX_HINT);
    }
    draft->level->hint = characters > 0 ? draft->hint : NULL;
    return true;
}

// Takes the next of a list of words that spaces or commas separate, and finds it among four.
// Returns 4 if it is none of them.
static uint8_t take_listed_word(Slice *list, const char *const words[4]) {
    Slice word = {list->at, 0};
    while (word.length < list->length && symbol_index(" \t,", word.at[word.length]) < 0) {
        word.length++;
    }
    *list = slice_after(*list, word.length);
    while (list->length > 0 && symbol_index(" \t,", list->at[0]) >= 0) {
        *list = slice_after(*list, 1);
    }
    uint8_t index = 0;
    while (index < 4 && !slice_is(word, words[index])) {
        index++;
    }
    return index;
}

static bool read_headings(Draft *draft, Slice list) {
    for (uint8_t start = 0; list.length > 0; start++) {
        uint8_t heading = take_listed_word(&list, heading_words);
        if (start == LEVEL_STARTS || heading == HEADINGS) {
            return reader_fail(draft->reader,
                               "headings must be up to four of right, left, up and down");
        }
        draft->level->start_heading[start] = heading;
    }
    return true;
}

static bool read_power_ups(Draft *draft, Slice list) {
    draft->level->power_ups = 0;
    while (list.length > 0 && !slice_is(list, "none")) {
        uint8_t index = take_listed_word(&list, power_up_words);
        if (index == 4) {
            return reader_fail(draft->reader,
                               "power-ups must be some of shrink, slow, pass and life, or none");
        }
        draft->level->power_ups |= (uint8_t)(1 << index);
    }
    return true;
}

// Format 1 passes over every key that it does not know, so these mean nothing there.
static bool read_game_key(Draft *draft, Slice key, Slice value) {
    static const struct {
        const char *key;
        bool (*read)(Draft *draft, Slice value);
    } worded[] = {{"speed", read_speed},
                  {"walls", read_walls},
                  {"hint", read_hint},
                  {"headings", read_headings},
                  {"power-ups", read_power_ups}};
    Level *level = draft->level;
    uint16_t *number = slice_is(key, "goal")     ? &level->goal
                       : slice_is(key, "length") ? &level->length
                       : slice_is(key, "apples") ? &level->apples
                       : slice_is(key, "par")    ? &level->par
                                                 : NULL;
    bool (*read)(Draft *, Slice) = NULL;
    for (size_t i = 0; i < sizeof worded / sizeof *worded; i++) {
        read = slice_is(key, worded[i].key) ? worded[i].read : read;
    }
    if (number == NULL && read == NULL) {
        draft_warn(draft, NO_CELL, "the key \"%S\" is unknown, and is ignored", slice_start(key));
    } else if (level->format == 1) {
        draft_warn(draft, NO_CELL, "the key \"%S\" is ignored without \"format = 2\"", key);
    } else {
        return read != NULL
                   ? read(draft, value)
                   : read_number(draft->reader, key, value, number != &level->apples, number);
    }
    return true;
}

// ## The keys of both formats
static bool read_key(Parser *parser, Slice line) {
    Draft *draft = &parser->draft;
    Slice key;
    Slice value;
    if (!slice_split(slice_uncommented(line), '=', &key, &value)) {
        return reader_fail(
            draft->reader,
            "expected \"key = value\", a comment or one grid after \"start\", not \"%S\"",
            slice_start(line));
    }
    if (slice_is(key, "name") || slice_is(key, "hint")) {
        slice_split(line, '=', &key, &value); // they may hold ';' and '#'
    }
    if (slice_is(key, "name")) {
        if (value.length > 0) {
            write_text(&WRITER_FOR(draft->name), "%S", value);
        }
        return true;
    }
    if (slice_is(key, "size")) {
        return (slice_size(value, &parser->stated_columns, &parser->stated_rows) &&
                is_allowed_size(parser->stated_columns, parser->stated_rows)) ||
               reader_fail(draft->reader, "size must be WIDTHxHEIGHT, from 6x6 to %ux%u",
                           FIELD_MAX_COLUMNS, FIELD_MAX_ROWS);
    }
    bool is_for_people =
        slice_is(key, "author") || slice_is(key, "date") || slice_is(key, "comment");
    return is_for_people || slice_is(key, "format") || read_game_key(draft, key, value);
}

// The format decides what every other line means, so it is looked for first, wherever it stands.
static bool find_format(Reader reader, bool stops_at_end, uint8_t *format) {
    *format = 1;
    Slice key;
    Slice value;
    for (Slice line; reader_line(&reader, &line) && !(stops_at_end && slice_is(line, "end"));) {
        if (!slice_split(line, '=', &key, &value) || !slice_is(key, "format")) {
            continue;
        }
        uint32_t number;
        if (!slice_number(value, 10, &number) || number == 0 || number > LEVEL_FORMAT) {
            return reader_fail(
                &reader, "format \"%S\" may be from a newer twobit; this one reads formats 1 and 2",
                slice_start(value));
        }
        *format = (uint8_t)number;
    }
    return true;
}

// ## The grid
static bool read_cell(Draft *draft, Slice rest, uint32_t x) {
    static const char format_2_symbols[] =
        ",*Q" START_SYMBOLS POWER_UP_SYMBOLS KEY_SYMBOLS DOOR_SYMBOLS WARP_SYMBOLS EXIT_SYMBOLS;
    Reader *reader = draft->reader;
    char typed = rest.at[0];
    int8_t common = symbol_index(" .#@&", typed);
    if (typed == '\t') {
        return reader_fail(reader, "a tab in column %u: use spaces", x + 1);
    }
    if (common < 0 && symbol_index(format_2_symbols, typed) < 0) {
        return reader_fail(reader, "%C in column %u: a wall is '#', and ground is a space or '.'",
                           rest, x + 1);
    }
    if (common < 0 && draft->level->format == 1) {
        return reader_fail(reader, "%C in column %u needs a line \"format = 2\"", rest, x + 1);
    }
    Cell cell = CELL_AT(x, draft->rows);
    draft->symbols[cell] = common < 0 ? typed : "  #12"[common];
    int8_t start = symbol_index(START_SYMBOLS, draft->symbols[cell]);
    if (start >= 0) {
        if (draft->starts[start] != NO_CELL) {
            return reader_fail(reader, "one '%c' too many: %s", typed,
                               draft->level->format == 1
                                   ? "'@' is the first start and '&' the second"
                                   : "the starts are '1' (or '@'), '2' (or '&'), '3' and '4'");
        }
        draft->starts[start] = cell;
    }
    return true;
}

// In a grid only ';' begins a comment, since '#' is a wall.
static bool read_grid(Parser *parser) {
    Draft *draft = &parser->draft;
    Reader *reader = draft->reader;
    for (Slice row; reader_raw_line(reader, &row);) {
        Slice cells;
        Slice comment;
        if (slice_split(row, ';', &cells, &comment) && cells.length == 0) {
            continue;
        }
        if (slice_is(slice_uncommented(cells), "end")) {
            draft->end_line = reader->line;
            return true;
        }
        uint32_t width = cells.length == 0 ? 0 : (uint32_t)(cells.at - row.at) + cells.length;
        for (uint32_t x = 0; x < width && x < FIELD_MAX_COLUMNS && draft->rows < FIELD_MAX_ROWS;
             x++) {
            if (!read_cell(draft, slice_after(row, x), x)) {
                return false;
            }
        }
        if (width > FIELD_MAX_COLUMNS || draft->rows == FIELD_MAX_ROWS) {
            return reader_fail(reader, "the grid is larger than the limit of %ux%u",
                               FIELD_MAX_COLUMNS, FIELD_MAX_ROWS);
        }
        draft->columns = width > draft->columns ? width : draft->columns;
        parser->row_widths[draft->rows] = width;
        draft->row_lines[draft->rows++] = reader->line;
    }
    return reader_fail(reader, "the grid has no line \"end\"");
}

// nsnake drops a blank row, and here it is a row of ground. That matters where walls ran past it.
static void warn_of_blank_rows(Parser *parser) {
    Draft *draft = &parser->draft;
    const char *above = NULL;
    for (uint32_t y = 0, last = 0; y < draft->rows; y++) {
        const char *row = &draft->symbols[CELL_AT(0, y)];
        if (parser->row_widths[y] == 0) {
            continue;
        }
        if (above != NULL && y > last + 1) {
            uint32_t right = draft->columns - 1;
            if ((above[0] == SYMBOL_WALL && row[0] == SYMBOL_WALL) ||
                (above[right] == SYMBOL_WALL && row[right] == SYMBOL_WALL)) {
                draft_warn(
                    draft, CELL_AT(0, last + 1),
                    "a blank row opens a hole in the walls (if you mean it, put a '.' there)");
            }
        }
        above = row;
        last = y;
    }
}

static bool apply_size(Parser *parser) {
    Draft *draft = &parser->draft;
    if (parser->stated_columns > 0) {
        if (draft->columns > parser->stated_columns || draft->rows > parser->stated_rows) {
            return reader_fail(draft->reader, "the grid is %ux%u, larger than its size of %ux%u",
                               draft->columns, draft->rows, parser->stated_columns,
                               parser->stated_rows);
        }
        draft->columns = parser->stated_columns;
        for (; draft->rows < parser->stated_rows; draft->rows++) {
            draft->row_lines[draft->rows] = draft->end_line;
        }
    }
    return is_allowed_size(draft->columns, draft->rows) ||
           reader_fail(draft->reader,
                       "the grid is %ux%u, but the least is 6x6; \"size = WxH\" adds room",
                       draft->columns, draft->rows);
}

// ## The whole file
static bool read_lines(Parser *parser, bool stops_at_end) {
    Draft *draft = &parser->draft;
    Reader *reader = draft->reader;
    if (!find_format(*reader, stops_at_end, &draft->level->format)) {
        return false;
    }
    for (Slice line;
         !(stops_at_end && draft->end_line > 0) && reader_line_with_comment(reader, &line);) {
        bool is_grid = slice_is(slice_uncommented(line), "start") && draft->end_line == 0;
        if (!(is_grid ? read_grid(parser) : read_key(parser, line))) {
            return false;
        }
    }
    if (draft->end_line == 0) {
        return reader_fail(reader,
                           "there is no grid: it stands between lines \"start\" and \"end\"");
    }
    reader->line = draft->end_line;
    warn_of_blank_rows(parser);
    return apply_size(parser);
}

static Level *read_level(Reader *reader, Slice name, bool is_within, LevelReport *report) {
    Parser *parser = memory_resize(NULL, sizeof *parser); // it has room for the largest level
    if (parser == NULL) {
        reader_fail(reader, "there is not enough memory");
        return NULL;
    }
    __builtin_memset(parser, 0, sizeof *parser);
    Draft *draft = &parser->draft;
    parser->level = (Level){.name = draft->name, .apples = LEVEL_APPLES_UNSAID};
    draft->level = &parser->level;
    draft->reader = reader;
    write_text(&WRITER_FOR(draft->name), "%S", name);
    for (uint32_t cell = 0; cell < LEVEL_MAX_CELLS; cell++) {
        draft->symbols[cell] = SYMBOL_GROUND;
    }
    for (uint8_t start = 0; start < LEVEL_STARTS; start++) {
        draft->starts[start] = NO_CELL;
        draft->level->start_heading[start] = HEADING_UNSAID;
    }
    bool is_gnome = !is_within && gnome_level_detect(*reader);
    bool is_read =
        (is_gnome ? gnome_level_read(draft) : read_lines(parser, is_within)) && draft_build(draft);
    Level *level = is_read ? level_copy(draft->level) : NULL;
    if (is_read && level == NULL) {
        reader_fail(reader, "there is not enough memory");
    }
    if (report != NULL) {
        *report = draft->report;
    }
    memory_free(parser);
    return level;
}

Level *level_read(Slice text, Slice name, LevelReport *report, ParseError *error) {
    Reader reader;
    return reader_open(&reader, text, LEVEL_FILE_LIMIT, error)
               ? read_level(&reader, name, false, report)
               : NULL;
}

Level *level_read_within(Reader *reader) {
    return read_level(reader, slice_of("Level"), true, NULL);
}
