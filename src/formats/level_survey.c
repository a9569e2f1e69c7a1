// Finds where a snake can go on a level, and where an apple would be a trap. A replay holds only
// its level's text, so what this finds is part of the rules, and may never change.
#include "base/bytes.h"
#include "formats/level_draft.h"

enum { ALL_KEYS = 0x0F, SMALLEST_SAFE_ROOM = 24 };

Cell survey_neighbor(const Draft *draft, Cell cell, uint8_t heading, bool wraps) {
    static const int8_t steps[HEADINGS][2] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    int32_t columns = (int32_t)draft->columns;
    int32_t rows = (int32_t)draft->rows;
    int32_t x = CELL_X(cell) + steps[heading][0];
    int32_t y = CELL_Y(cell) + steps[heading][1];
    if (x >= 0 && x < columns && y >= 0 && y < rows) {
        return CELL_AT(x, y);
    }
    return wraps ? CELL_AT(x - steps[heading][0] * columns, y - steps[heading][1] * rows) : NO_CELL;
}

static bool is_warp(const Draft *draft, Cell cell) {
    return draft->symbols[cell] >= SYMBOL_RANDOM_WARP && draft->symbols[cell] <= 'Z';
}

// ## Flood fill
typedef struct {
    bool wraps;
    uint8_t keys_held, keys_found; // as bits
    uint16_t count;
    Cell cells[LEVEL_MAX_CELLS]; // in the order found
    bool is_reached[LEVEL_MAX_CELLS];
} Flood;

static void flood_clear(Flood *flood, bool wraps, uint8_t keys) {
    bytes_clear(flood->is_reached, sizeof flood->is_reached);
    flood->wraps = wraps;
    flood->keys_held = keys;
    flood->keys_found = 0;
    flood->count = 0;
}

static void flood_add(Flood *flood, Cell cell) {
    if (!flood->is_reached[cell]) {
        flood->is_reached[cell] = true;
        flood->cells[flood->count++] = cell;
    }
}

// A head that enters a warp comes out of the other end, and a random warp opens no new ground.
static void flood_enter(const Draft *draft, Flood *flood, Cell cell, uint8_t heading) {
    if (cell != NO_CELL && is_warp(draft, cell)) {
        flood_add(flood, cell);
        cell = draft->symbols[cell] == SYMBOL_RANDOM_WARP ? NO_CELL : draft->warp_targets[cell];
        for (uint8_t slid = 0; cell != NO_CELL && is_warp(draft, cell); slid++) {
            flood_add(flood, cell);
            cell = slid < LEVEL_MAX_WARP_CELLS ? survey_neighbor(draft, cell, heading, flood->wraps)
                                               : NO_CELL;
        }
    }
    if (cell == NO_CELL || flood->is_reached[cell] || draft->symbols[cell] == SYMBOL_WALL) {
        return;
    }
    int8_t door = symbol_index(DOOR_SYMBOLS, draft->symbols[cell]);
    int8_t key = symbol_index(KEY_SYMBOLS, draft->symbols[cell]);
    if (door < 0 || (flood->keys_held >> door & 1)) {
        flood->keys_found |= (uint8_t)(key < 0 ? 0 : 1 << key);
        flood_add(flood, cell);
    }
}

static void flood_from(const Draft *draft, Flood *flood, Cell start) {
    uint16_t next = flood->count;
    for (flood_add(flood, start); next < flood->count; next++) {
        Cell cell = flood->cells[next];
        for (uint8_t heading = 0; heading < HEADINGS && !is_warp(draft, cell); heading++) {
            flood_enter(draft, flood, survey_neighbor(draft, cell, heading, flood->wraps), heading);
        }
    }
}

// ## What can be reached
//
// With room to its right if there is any such cell, since the first snake heads that way.
static Cell find_middle(const Draft *draft, const Cell *cells, uint16_t count) {
    Cell best = NO_CELL;
    int32_t lowest = INT32_MAX;
    for (uint16_t i = 0; i < count; i++) {
        int32_t x = CELL_X(cells[i]) - (int32_t)draft->columns / 3;
        int32_t y = CELL_Y(cells[i]) - (int32_t)draft->rows / 2;
        int32_t cost = x * x + y * y;
        Cell ahead = cells[i];
        for (int32_t room = 8; room > 0; room--) {
            ahead = survey_neighbor(draft, ahead, HEADING_RIGHT, false);
            if (ahead == NO_CELL || draft->symbols[ahead] != SYMBOL_GROUND) {
                cost += room * LEVEL_MAX_CELLS;
                break;
            }
        }
        if (draft->symbols[cells[i]] == SYMBOL_GROUND && cost < lowest) {
            lowest = cost;
            best = cells[i];
        }
    }
    return best;
}

Cell survey_find_start(Draft *draft) {
    Flood flood;
    flood_clear(&flood, false, 0);
    for (uint8_t start = 1; start < LEVEL_STARTS; start++) {
        if (draft->starts[start] != NO_CELL) {
            flood_from(draft, &flood, draft->starts[start]);
            return find_middle(draft, flood.cells, flood.count);
        }
    }
    uint16_t largest_first = 0;
    uint16_t largest_count = 0;
    FOR_EACH_CELL(draft, cell) {
        uint16_t first = flood.count;
        if (draft->symbols[cell] == SYMBOL_GROUND) {
            flood_from(draft, &flood, cell);
        }
        if (flood.count - first > largest_count) {
            largest_first = first;
            largest_count = flood.count - first;
        }
    }
    return find_middle(draft, &flood.cells[largest_first], largest_count);
}

static void flood_from_starts(const Draft *draft, Flood *flood, uint8_t count) {
    for (uint8_t start = 0; start < count; start++) {
        if (draft->starts[start] != NO_CELL) {
            flood_from(draft, flood, draft->starts[start]);
        }
    }
}

static uint16_t mark_reached(Draft *draft, const Flood *flood, uint8_t ground) {
    uint16_t marked = 0;
    for (uint16_t i = 0; i < flood->count; i++) {
        if (draft->ground[flood->cells[i]] == GROUND_SEALED) {
            draft->ground[flood->cells[i]] = ground;
            marked++;
        }
    }
    return marked;
}

static void forbid_spawning_if_unreached(Draft *draft, const Flood *flood, uint8_t kind) {
    FOR_EACH_CELL(draft, cell) {
        uint8_t ground = draft->ground[cell];
        bool is_in_play =
            ground == GROUND_OPEN || (ground == GROUND_ACROSS_EDGE && kind == FEATURE_NO_SPAWN);
        if (is_in_play && !flood->is_reached[cell] && draft->no_spawn[cell] == 0) {
            draft->no_spawn[cell] = kind;
        }
    }
}

// In format 1 the way between the starts may not lead over the edge. No apple falls where the
// first snake cannot go without a key.
Cell survey_reach(Draft *draft) {
    Level *level = draft->level;
    Flood flood;
    FOR_EACH_CELL(draft, cell) {
        draft->ground[cell] = draft->symbols[cell] == SYMBOL_WALL ? GROUND_WALL : GROUND_SEALED;
    }
    flood_clear(&flood, false, ALL_KEYS);
    flood_from_starts(draft, &flood, level->format == 1 ? 1 : LEVEL_STARTS);
    level->open_cells = mark_reached(draft, &flood, GROUND_OPEN);
    flood_clear(&flood, true, ALL_KEYS);
    flood_from_starts(draft, &flood, 1);
    level->across_edge_cells = mark_reached(draft, &flood, GROUND_ACROSS_EDGE);
    for (uint8_t start = 1; start < LEVEL_STARTS; start++) {
        Cell cell = draft->starts[start];
        if (cell != NO_CELL && (!flood.is_reached[cell] || draft->ground[cell] != GROUND_OPEN)) {
            return cell;
        }
    }
    for (uint8_t kind = FEATURE_NO_SPAWN; kind <= FEATURE_NO_SPAWN_IF_WALLED; kind++) {
        flood_clear(&flood, kind == FEATURE_NO_SPAWN, 0);
        flood_from_starts(draft, &flood, 1);
        forbid_spawning_if_unreached(draft, &flood, kind);
    }
    return NO_CELL;
}

// ## Dead ends
typedef struct {
    const Draft *draft;
    bool wraps;
    bool is_dead[LEVEL_MAX_CELLS];
} DeadEnds;

static bool is_ground(const DeadEnds *ends, Cell cell) {
    return cell != NO_CELL && (ends->draft->ground[cell] == GROUND_OPEN ||
                               (ends->wraps && ends->draft->ground[cell] == GROUND_ACROSS_EDGE));
}

// A warp is a way out, and its exit is a way in that no snake blocks for long.
static bool has_warp(const DeadEnds *ends, Cell cell) {
    return is_warp(ends->draft, cell) ||
           symbol_index(EXIT_SYMBOLS, ends->draft->symbols[cell]) >= 0;
}

// A snake that enters a small room by its only doorway shuts that doorway with its own body.
static void mark_if_pocket(DeadEnds *ends, Cell doorway, Cell inside) {
    Cell cells[1 + SMALLEST_SAFE_ROOM + HEADINGS] = {doorway, inside};
    uint8_t count = ends->is_dead[inside] ? 0 : 2;
    for (uint8_t next = 1; next < count; next++) {
        if (count > SMALLEST_SAFE_ROOM || has_warp(ends, cells[next])) {
            return;
        }
        for (uint8_t heading = 0; heading < HEADINGS; heading++) {
            cells[count] = survey_neighbor(ends->draft, cells[next], heading, ends->wraps);
            uint8_t first = 0;
            while (cells[first] != cells[count]) {
                first++;
            }
            if (first == count && is_ground(ends, cells[count])) {
                count++;
            }
        }
    }
    // Of the two sides of a doorway, only the smaller is the pocket.
    for (uint8_t i = 1; i < count && 2 * count <= ends->draft->level->open_cells; i++) {
        ends->is_dead[cells[i]] = true;
    }
}

// A cell can be a doorway only if the ground around it is in two or more parts.
static bool may_be_doorway(const DeadEnds *ends, Cell cell) {
    static const uint8_t clockwise[] = {HEADING_UP, HEADING_RIGHT, HEADING_DOWN, HEADING_LEFT};
    uint8_t parts = 0;
    for (uint8_t i = 0; i < HEADINGS; i++) {
        uint8_t onward = clockwise[(i + 1) % HEADINGS];
        Cell side = survey_neighbor(ends->draft, cell, clockwise[i], ends->wraps);
        if (is_ground(ends, side) &&
            !(is_ground(ends, survey_neighbor(ends->draft, side, onward, ends->wraps)) &&
              is_ground(ends, survey_neighbor(ends->draft, cell, onward, ends->wraps)))) {
            parts++;
        }
    }
    return parts >= 2;
}

static void mark_pockets_behind(DeadEnds *ends, Cell doorway) {
    for (uint8_t heading = 0; heading < HEADINGS; heading++) {
        Cell inside = survey_neighbor(ends->draft, doorway, heading, ends->wraps);
        if (is_ground(ends, inside)) {
            mark_if_pocket(ends, doorway, inside);
        }
    }
}

// A cell with one way out is a dead end, and so may be the cell that this way leads to.
static void mark_corridor(DeadEnds *ends, Cell cell) {
    while (is_ground(ends, cell) && !ends->is_dead[cell] && !has_warp(ends, cell)) {
        Cell way_out = NO_CELL;
        for (uint8_t heading = 0; heading < HEADINGS; heading++) {
            Cell next = survey_neighbor(ends->draft, cell, heading, ends->wraps);
            if (is_ground(ends, next) && !ends->is_dead[next]) {
                if (way_out != NO_CELL) {
                    return;
                }
                way_out = next;
            }
        }
        ends->is_dead[cell] = true;
        cell = way_out;
    }
}

static void warn_of_cells(Draft *draft, Cell first, uint32_t count, const char *one,
                          const char *many) {
    if (count > 0) {
        draft_warn(draft, first, "%u %s, from column %u on", count, count == 1 ? one : many,
                   CELL_X(first) + 1U);
    }
}

static void mark_dead_ends(Draft *draft, uint8_t kind) {
    DeadEnds ends = {.draft = draft, .wraps = kind == FEATURE_NO_SPAWN};
    FOR_EACH_CELL(draft, cell) {
        if (is_ground(&ends, cell) && may_be_doorway(&ends, cell)) {
            mark_pockets_behind(&ends, cell);
        }
    }
    FOR_EACH_CELL(draft, cell) {
        mark_corridor(&ends, cell);
    }
    Cell first = NO_CELL;
    uint32_t count = 0;
    FOR_EACH_CELL(draft, cell) {
        if (!ends.is_dead[cell]) {
            continue;
        }
        draft->no_spawn[cell] = draft->no_spawn[cell] == FEATURE_NO_SPAWN ? FEATURE_NO_SPAWN : kind;
        if (draft->symbols[cell] != SYMBOL_NO_SPAWN) {
            first = count++ == 0 ? cell : first;
        }
    }
    if (ends.wraps != (draft->level->walls == LEVEL_WALLS_ON)) {
        warn_of_cells(draft, first, count, "cell is a dead end", "cells are in dead ends");
    }
}

// ## Warnings
static void warn_of_unreachable_ground(Draft *draft) {
    Cell first = NO_CELL;
    uint32_t count = 0;
    FOR_EACH_CELL(draft, cell) {
        uint8_t ground = draft->ground[cell];
        bool is_cut_off = ground == GROUND_SEALED ||
                          (ground == GROUND_ACROSS_EDGE && draft->level->walls == LEVEL_WALLS_ON);
        if (is_cut_off && !is_warp(draft, cell)) {
            first = count++ == 0 ? cell : first;
        }
    }
    warn_of_cells(draft, first, count, "cell of ground is unreachable",
                  "cells of ground are unreachable");
}

static void warn_of_locked_doors(Draft *draft) {
    if (draft->level->feature_count == 0) {
        return;
    }
    Flood flood;
    flood.keys_found = 0;
    do {
        flood_clear(&flood, draft->level->walls != LEVEL_WALLS_ON, flood.keys_found);
        flood_from_starts(draft, &flood, 1);
    } while (flood.keys_found != flood.keys_held);
    uint8_t done = flood.keys_held;
    for (uint16_t i = 0; i < draft->level->feature_count; i++) {
        const LevelFeature *door = &draft->level->features[i];
        if (door->kind == FEATURE_DOOR && !(done >> door->a & 1)) {
            done |= (uint8_t)(1 << door->a);
            draft_warn(draft, CELL_AT(door->x, door->y), "the door '%c' has no key '%c' in reach",
                       door->symbol, KEY_SYMBOLS[door->a]);
        }
    }
}

void survey_check(Draft *draft) {
    FOR_EACH_CELL(draft, cell) {
        if (draft->symbols[cell] == SYMBOL_NO_SPAWN) {
            draft->no_spawn[cell] = FEATURE_NO_SPAWN;
        }
    }
    mark_dead_ends(draft, FEATURE_NO_SPAWN_IF_WALLED);
    mark_dead_ends(draft, FEATURE_NO_SPAWN);
    warn_of_unreachable_ground(draft);
    warn_of_locked_doors(draft);
}
