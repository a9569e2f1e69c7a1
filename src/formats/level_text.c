#include "formats/level_text.h"

#include <stddef.h>

#include "core/bytes.h"
#include "core/checksum.h"

enum { LEVEL_VERSION = 1, SHORTEST_SIDE = 6 };

// A level while it is read. Every cell that is no wall counts as sealed until a flood reaches it.
typedef struct {
    LevelFile *file;
    Reader *reader;
    uint32_t stated_columns, stated_rows; // 0 without a `size`
    uint32_t columns, rows;
    uint32_t start_lines[2]; // 0 until that start is seen
    uint32_t end_line;
    uint8_t ground[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];
} Draft;

// ## Reading
static void set_name(LevelFile *file, Slice name) {
    write_text(&WRITER_FOR(file->name), "%S", name);
}

static bool is_allowed_size(uint32_t columns, uint32_t rows) {
    return columns >= SHORTEST_SIDE && columns <= FIELD_MAX_COLUMNS && rows >= SHORTEST_SIDE &&
           rows <= FIELD_MAX_ROWS;
}

// Keys that we have no use for, such as `author`, are passed over.
static bool read_key(Draft *draft, Slice line) {
    Reader *reader = draft->reader;
    Slice key;
    Slice value;
    uint32_t version;
    if (!slice_split(line, '=', &key, &value)) {
        return reader_fail(
            reader, "expected \"key = value\", a comment or one grid after \"start\", not \"%S\"",
            slice_start(line));
    }
    if (slice_is(key, "name") && value.length > 0) {
        set_name(draft->file, value);
    } else if (slice_is(key, "size") &&
               !(slice_size(value, &draft->stated_columns, &draft->stated_rows) &&
                 is_allowed_size(draft->stated_columns, draft->stated_rows))) {
        return reader_fail(reader, "size must be WIDTHxHEIGHT, from 6x6 to %ux%u",
                           FIELD_MAX_COLUMNS, FIELD_MAX_ROWS);
    } else if (slice_is(key, "format") &&
               !(slice_number(value, 10, &version) && version == LEVEL_VERSION)) {
        return reader_fail(reader,
                           "format \"%S\" may be from a newer twobit; this one reads format %u",
                           slice_start(value), LEVEL_VERSION);
    }
    return true;
}

static bool read_cell(Draft *draft, char cell, uint32_t x) {
    Reader *reader = draft->reader;
    uint8_t side = cell == '&';
    if (cell == '#') {
        draft->ground[draft->rows][x] = GROUND_WALL;
        draft->file->walls++;
    } else if (cell == '@' || cell == '&') {
        if (draft->start_lines[side] != 0) {
            return reader_fail(
                reader, "one '%c' too many: '@' is the first start and '&' the second", cell);
        }
        draft->start_lines[side] = reader->line;
        draft->file->level.start_x[side] = (uint8_t)x;
        draft->file->level.start_y[side] = (uint8_t)draft->rows;
    } else if (cell == '\t') {
        return reader_fail(reader, "a tab in column %u: use spaces", x + 1);
    } else if (cell != ' ') {
        return reader_fail(reader, "'%S' in column %u: a grid holds only '#', '@', '&' and spaces",
                           (Slice){&cell, 1}, x + 1);
    }
    return true;
}

static bool read_grid(Draft *draft) {
    Reader *reader = draft->reader;
    for (Slice row; reader_raw_line(reader, &row); draft->rows++) {
        Slice cells = slice_trim(row);
        if (slice_is(cells, "end")) {
            draft->end_line = reader->line;
            return true;
        }
        uint32_t width = cells.length == 0 ? 0 : (uint32_t)(cells.at - row.at) + cells.length;
        if (width > FIELD_MAX_COLUMNS || draft->rows == FIELD_MAX_ROWS) {
            return reader_fail(reader, "the grid is larger than the limit of %ux%u",
                               FIELD_MAX_COLUMNS, FIELD_MAX_ROWS);
        }
        draft->columns = width > draft->columns ? width : draft->columns;
        for (uint32_t x = 0; x < width; x++) {
            if (!read_cell(draft, row.at[x], x)) {
                return false;
            }
        }
    }
    return reader_fail(reader, "the grid has no line \"end\"");
}

// ## What can be reached
//
// Marks the sealed cells that the first start leads to, and counts them.
static uint16_t flood(Draft *draft, bool wraps, uint8_t mark) {
    static const int8_t steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const Level *level = &draft->file->level;
    bool is_seen[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];
    uint8_t stack[FIELD_MAX_ROWS * FIELD_MAX_COLUMNS][2];
    bytes_clear(is_seen, sizeof is_seen);
    stack[0][0] = level->start_x[0];
    stack[0][1] = level->start_y[0];
    uint16_t marked = 0;
    for (uint32_t depth = 1; depth > 0;) {
        depth--;
        int32_t from_x = stack[depth][0];
        int32_t from_y = stack[depth][1];
        if (draft->ground[from_y][from_x] == GROUND_SEALED) {
            draft->ground[from_y][from_x] = mark;
            marked++;
        }
        for (uint8_t i = 0; i < 4; i++) {
            int32_t x = (from_x + steps[i][0] + level->columns) % level->columns;
            int32_t y = (from_y + steps[i][1] + level->rows) % level->rows;
            bool crosses_edge = x != from_x + steps[i][0] || y != from_y + steps[i][1];
            if ((wraps || !crosses_edge) && !is_seen[y][x] && draft->ground[y][x] != GROUND_WALL) {
                is_seen[y][x] = true;
                stack[depth][0] = (uint8_t)x;
                stack[depth++][1] = (uint8_t)y;
            }
        }
    }
    return marked;
}

static uint32_t gap(int32_t a, int32_t b) {
    return (uint32_t)(a < b ? b - a : a - b);
}

// The open cell nearest to the first start's mirror image, best with room ahead and away from it.
static void choose_second_start(Draft *draft) {
    Level *level = &draft->file->level;
    uint32_t best = UINT32_MAX;
    for (uint8_t y = 0; y < level->rows; y++) {
        uint32_t room = 0;
        for (uint8_t x = 0; x < level->columns; x++) {
            room = draft->ground[y][x] == GROUND_OPEN ? room + 1 : 0;
            uint32_t from_first = gap(x, level->start_x[0]) + gap(y, level->start_y[0]);
            uint32_t cost = gap(x, level->columns - 1 - level->start_x[0]) +
                            gap(y, level->rows - 1 - level->start_y[0]);
            cost += (room < 5 ? 200U : 0) + (from_first < 6 ? 400U : 0);
            if (room > 0 && from_first > 0 && cost < best) {
                best = cost;
                level->start_x[1] = x;
                level->start_y[1] = y;
            }
        }
    }
}

static void pack_runs(Draft *draft) {
    uint8_t *run = NULL;
    for (uint32_t y = 0; y < draft->rows; y++) {
        for (uint32_t x = 0; x < draft->columns; x++) {
            uint8_t ground = draft->ground[y][x];
            if (run != NULL && (*run & RUN_GROUND) == ground && (*run & RUN_LENGTH) < RUN_LENGTH) {
                ++*run;
            } else {
                run = run == NULL ? draft->file->runs : run + 1;
                *run = ground;
            }
        }
    }
}

static bool settle_size(Draft *draft) {
    if (draft->stated_columns > 0) {
        if (draft->columns > draft->stated_columns || draft->rows > draft->stated_rows) {
            return reader_fail(draft->reader, "the grid is %ux%u, larger than its size of %ux%u",
                               draft->columns, draft->rows, draft->stated_columns,
                               draft->stated_rows);
        }
        draft->columns = draft->stated_columns;
        draft->rows = draft->stated_rows;
    }
    return is_allowed_size(draft->columns, draft->rows) ||
           reader_fail(draft->reader,
                       "the grid is %ux%u, but the least is 6x6; \"size = WxH\" adds room",
                       draft->columns, draft->rows);
}

static bool finish(Draft *draft) {
    Reader *reader = draft->reader;
    Level *level = &draft->file->level;
    if (draft->end_line == 0) {
        return reader_fail(reader,
                           "there is no grid: it stands between lines \"start\" and \"end\"");
    }
    reader->line = draft->end_line;
    if (draft->start_lines[0] == 0) {
        return reader_fail(reader, "the grid has no '@' to start from");
    }
    if (!settle_size(draft)) {
        return false;
    }
    level->name = draft->file->name;
    level->runs = draft->file->runs;
    level->columns = (uint8_t)draft->columns;
    level->rows = (uint8_t)draft->rows;
    level->open_cells = flood(draft, false, GROUND_OPEN);
    level->across_edge_cells = flood(draft, true, GROUND_ACROSS_EDGE);
    if (level->open_cells < 2) {
        reader->line = draft->start_lines[0];
        return reader_fail(reader, "the start is walled in");
    }
    if (draft->start_lines[1] == 0) {
        choose_second_start(draft);
    } else if (draft->ground[level->start_y[1]][level->start_x[1]] != GROUND_OPEN) {
        reader->line = draft->start_lines[1];
        return reader_fail(reader, "walls cut the second start off from the first");
    }
    pack_runs(draft);
    return true;
}

static bool read_level(LevelFile *file, Reader *reader, bool stops_at_end) {
    Draft draft = {.file = file, .reader = reader};
    for (uint32_t i = 0; i < sizeof draft.ground; i++) {
        ((uint8_t *)draft.ground)[i] = GROUND_SEALED;
    }
    file->walls = 0;
    for (Slice line; !(stops_at_end && draft.end_line > 0) && reader_line(reader, &line);) {
        bool is_grid = slice_is(line, "start") && draft.end_line == 0;
        if (!(is_grid ? read_grid(&draft) : read_key(&draft, line))) {
            return false;
        }
    }
    return finish(&draft);
}

bool level_read(LevelFile *file, Slice text, Slice name, Fault *fault) {
    Reader reader;
    set_name(file, name);
    return reader_open(&reader, text, LEVEL_FILE_LIMIT, fault) && read_level(file, &reader, false);
}

bool level_read_within(LevelFile *file, Reader *reader) {
    set_name(file, slice_of("Level"));
    return read_level(file, reader, true);
}

// ## Writing
void level_write_grid(const Level *level, Writer *writer) {
    const uint8_t *run = level->runs;
    uint8_t used = 0;
    for (uint8_t y = 0; y < level->rows; y++) {
        uint8_t written = 0;
        for (uint8_t x = 0; x < level->columns; x++) {
            char cell = (*run & RUN_GROUND) == GROUND_WALL ? '#' : ' ';
            for (uint8_t side = 0; side < 2; side++) {
                cell = x == level->start_x[side] && y == level->start_y[side] ? "@&"[side] : cell;
            }
            for (; cell != ' ' && written <= x; written++) {
                write_text(writer, "%c", written < x ? ' ' : cell);
            }
            if (used++ == (*run & RUN_LENGTH)) {
                run++;
                used = 0;
            }
        }
        write_text(writer, "\n");
    }
}

void level_write(const Level *level, Writer *writer) {
    write_text(writer, "name = %s\nsize = %ux%u\nstart\n", level->name, level->columns,
               level->rows);
    level_write_grid(level, writer);
    write_text(writer, "end\n");
}

uint32_t level_checksum(const Level *level) {
    const uint8_t head[] = {level->columns,    level->rows,       level->start_x[0],
                            level->start_y[0], level->start_x[1], level->start_y[1]};
    return checksum_bytes(checksum_bytes(CHECKSUM_START, head, sizeof head), level->runs,
                          level_run_count(level));
}

uint16_t level_run_count(const Level *level) {
    uint16_t count = 0;
    for (int32_t cells = level->columns * level->rows; cells > 0; count++) {
        cells -= (level->runs[count] & RUN_LENGTH) + 1;
    }
    return count;
}
