// Writes a level as text, and sums it up.
#include "base/checksum.h"
#include "base/memory.h"
#include "formats/level_draft.h"
#include "formats/level_text.h"

// Format 1 has no room for more than two.
static uint8_t starts_in_file(const Level *level) {
    return level->format == 1 ? 2 : level->start_count;
}

// An entrance is painted after any exit that another claims on its cell, which is then a twin.
static void paint_features(const Level *level, char *symbols) {
    for (uint16_t i = 0; i < level->feature_count; i++) {
        const LevelFeature *feature = &level->features[i];
        if (feature->kind == FEATURE_WARP) {
            symbols[CELL_AT(feature->a, feature->b)] = (char)(feature->symbol - 'A' + 'a');
        }
    }
    for (uint16_t i = 0; i < level->feature_count; i++) {
        const LevelFeature *feature = &level->features[i];
        uint8_t width = feature->kind == FEATURE_NO_SPAWN ? feature->a : 1;
        for (uint8_t x = 0; x < width && feature->symbol != '\0'; x++) {
            symbols[CELL_AT(feature->x + x, feature->y)] = feature->symbol;
        }
    }
}

static void paint(const Level *level, char *symbols) {
    const uint8_t *run = level->runs;
    uint8_t used = 0;
    FOR_EACH_CELL(level, cell) {
        symbols[cell] = (*run & RUN_GROUND) == GROUND_WALL ? SYMBOL_WALL : SYMBOL_GROUND;
        if (used++ == (*run & RUN_LENGTH)) {
            run++;
            used = 0;
        }
    }
    paint_features(level, symbols);
    for (uint8_t start = 0; start < starts_in_file(level); start++) {
        symbols[CELL_AT(level->start_x[start], level->start_y[start])] =
            (level->format == 1 ? "@&" : START_SYMBOLS)[start];
    }
}

void level_write_grid(const Level *level, Writer *writer) {
    char symbols[LEVEL_MAX_CELLS] = {0};
    paint(level, symbols);
    for (uint8_t y = 0; y < level->rows; y++) {
        Slice row = {&symbols[CELL_AT(0, y)], level->columns};
        while (row.length > 0 && row.at[row.length - 1] == SYMBOL_GROUND) {
            row.length--;
        }
        write_text(writer, "%S\n", row);
    }
}

static void write_number(Writer *writer, const char *key, uint32_t number, uint32_t unsaid) {
    if (number != unsaid) {
        write_text(writer, "%s = %u\n", key, number);
    }
}

static void write_game_keys(const Level *level, Writer *writer) {
    write_text(writer, "format = %u\n", level->format);
    if (level->hint != NULL) {
        write_text(writer, "hint = ");
        for (const char *at = level->hint; *at != '\0'; at++) {
            write_text(writer, *at == '#' || *at == ';' ? "\\" : "");
            write_slice(writer, (Slice){at, 1});
        }
        write_text(writer, "\n");
    }
    write_number(writer, "goal", level->goal, 0);
    write_number(writer, "par", level->par, 0);
    write_number(writer, "length", level->length, 0);
    write_number(writer, "apples", level->apples, LEVEL_APPLES_UNSAID);
    if (level->speed == LEVEL_SPEED_RISING) {
        write_text(writer, "speed = rising\n");
    } else {
        write_number(writer, "speed", level->speed, 0);
    }
    if (level->walls != LEVEL_WALLS_UNSAID) {
        write_text(writer, "walls = %s\n", level->walls == LEVEL_WALLS_ON ? "on" : "off");
    }
    if (level->power_ups != 0) {
        write_text(writer, "power-ups =");
        for (uint8_t i = 0; i < 4; i++) {
            write_text(writer, level->power_ups >> i & 1 ? " %s" : "", power_up_words[i]);
        }
        write_text(writer, "\n");
    }
    write_text(writer, "headings =");
    for (uint8_t start = 0; start < level->start_count; start++) {
        write_text(writer, " %s", heading_words[level->start_heading[start]]);
    }
    write_text(writer, "\n");
}

void level_write(const Level *level, Writer *writer) {
    write_text(writer, "name = %s\nsize = %ux%u\n", level->name, level->columns, level->rows);
    if (level->format > 1) {
        write_game_keys(level, writer);
    }
    write_text(writer, "start\n");
    level_write_grid(level, writer);
    write_text(writer, "end\n");
}

uint16_t level_run_count(const Level *level) {
    uint16_t count = 0;
    for (int32_t cells = level->columns * level->rows; cells > 0; count++) {
        cells -= (level->runs[count] & RUN_LENGTH) + 1;
    }
    return count;
}

// Score tables are named by this sum, so it may never change for a level that reads today.
uint32_t level_checksum(const Level *level) {
    const uint8_t head[] = {level->columns,    level->rows,       level->start_x[0],
                            level->start_y[0], level->start_x[1], level->start_y[1]};
    uint32_t sum = checksum_bytes(CHECKSUM_START, head, sizeof head);
    sum = checksum_bytes(sum, level->runs, level_run_count(level));
    if (level->format == 1) {
        return sum;
    }
    const uint16_t game[] = {level->goal,  level->length, level->apples,   level->par,
                             level->speed, level->walls,  level->power_ups};
    sum = checksum_words(sum, game, sizeof game / sizeof *game);
    sum = checksum_bytes(sum, level->start_x, level->start_count);
    sum = checksum_bytes(sum, level->start_y, level->start_count);
    sum = checksum_bytes(sum, level->start_heading, level->start_count);
    for (uint16_t i = 0; i < level->feature_count; i++) {
        const LevelFeature *feature = &level->features[i];
        const uint8_t bytes[] = {feature->kind, feature->x, feature->y, feature->a, feature->b};
        sum = checksum_bytes(sum, bytes, sizeof bytes);
    }
    return sum;
}

// ## Copying
static const void *append(char **end, const void *bytes, size_t count) {
    if (bytes == NULL) {
        return NULL;
    }
    *end += count;
    return __builtin_memcpy(*end - count, bytes, count);
}

Level *level_copy(const Level *level) {
    if (level == NULL) {
        return NULL;
    }
    size_t features = level->feature_count * sizeof *level->features;
    size_t runs = level_run_count(level);
    size_t name = slice_of(level->name).length + 1;
    size_t hint = level->hint != NULL ? slice_of(level->hint).length + 1 : 0;
    Level *copy = memory_resize(NULL, sizeof *copy + features + runs + name + hint);
    if (copy != NULL) {
        char *end = (char *)(copy + 1);
        *copy = *level;
        copy->features = append(&end, level->features, features);
        copy->runs = append(&end, level->runs, runs);
        copy->name = append(&end, level->name, name);
        copy->hint = append(&end, level->hint, hint);
    }
    return copy;
}
