// Makes a Level of a grid of symbols: joins its warps, adds the starts that it lacks, and packs it.
#include "formats/level_draft.h"

int8_t symbol_index(const char *symbols, char symbol) {
    for (int8_t i = 0; symbols[i] != '\0'; i++) {
        if (symbols[i] == symbol) {
            return i;
        }
    }
    return -1;
}

void draft_warn(Draft *draft, Cell cell, const char *format, ...) {
    LevelReport *report = &draft->report;
    if (report->warning_count == LEVEL_MAX_WARNINGS) {
        return;
    }
    LevelWarning *warning = &report->warnings[report->warning_count++];
    warning->has_cell = cell != NO_CELL;
    warning->line = warning->has_cell ? draft->row_lines[CELL_Y(cell)] : draft->reader->line;
    warning->x = CELL_X(cell);
    warning->y = CELL_Y(cell);
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&WRITER_FOR(warning->text), format, arguments);
    va_end(arguments);
}

Reader *draft_reader_at(Draft *draft, Cell cell) {
    draft->reader->line = draft->row_lines[CELL_Y(cell)];
    draft->report.has_error_cell = true;
    draft->report.error_x = CELL_X(cell);
    draft->report.error_y = CELL_Y(cell);
    return draft->reader;
}

// ## Warps
//
// Moves the cells that touch `cells[0]`, however indirectly, to the front, and counts them.
static uint8_t gather_patch(const Draft *draft, Cell *cells, uint8_t count) {
    uint8_t gathered = 1;
    for (uint8_t from = 0; from < gathered; from++) {
        for (uint8_t i = gathered; i < count; i++) {
            for (uint8_t heading = 0; heading < HEADINGS; heading++) {
                if (survey_neighbor(draft, cells[from], heading, false) == cells[i]) {
                    Cell found = cells[i];
                    cells[i] = cells[gathered];
                    cells[gathered++] = found;
                    break;
                }
            }
        }
    }
    return gathered;
}

// Without an exit, a warp is two patches of one shape, and each cell leads to its twin.
static bool join_twins(Draft *draft, Cell *cells, uint8_t count) {
    uint8_t half = gather_patch(draft, cells, count);
    Cell twin = NO_CELL;
    for (uint8_t i = half; i < count; i++) {
        twin = cells[i] < twin ? cells[i] : twin;
    }
    char symbol = draft->symbols[cells[0]];
    bool is_pair = count == 2 * half;
    for (uint8_t i = 0; is_pair && i < half; i++) {
        int32_t x = CELL_X(cells[i]) + CELL_X(twin) - CELL_X(cells[0]);
        int32_t y = CELL_Y(cells[i]) + CELL_Y(twin) - CELL_Y(cells[0]);
        is_pair = x >= 0 && (uint32_t)x < draft->columns && (uint32_t)y < draft->rows &&
                  draft->symbols[CELL_AT(x, y)] == symbol;
        if (is_pair) {
            draft->warp_targets[cells[i]] = CELL_AT(x, y);
            draft->warp_targets[CELL_AT(x, y)] = cells[i];
        }
    }
    return is_pair || reader_fail(draft_reader_at(draft, cells[0]),
                                  "the warp '%c' needs an exit '%c', or one twin of the same shape",
                                  symbol, symbol - 'A' + 'a');
}

static bool join_warp(Draft *draft, uint8_t warp) {
    Cell entrances[LEVEL_MAX_WARP_CELLS];
    uint8_t count = 0;
    Cell exit = NO_CELL;
    FOR_EACH_CELL(draft, cell) {
        if (draft->symbols[cell] == WARP_SYMBOLS[warp]) {
            entrances[count++] = cell;
        } else if (draft->symbols[cell] == EXIT_SYMBOLS[warp]) {
            if (exit != NO_CELL) {
                return reader_fail(draft_reader_at(draft, cell),
                                   "one '%c' too many: a warp has one exit", EXIT_SYMBOLS[warp]);
            }
            exit = cell;
        }
    }
    if (count == 0 && exit != NO_CELL) {
        draft_warn(draft, exit, "the exit '%c' has no warp '%c'", EXIT_SYMBOLS[warp],
                   WARP_SYMBOLS[warp]);
        draft->symbols[exit] = SYMBOL_GROUND;
    }
    for (uint8_t i = 0; i < count; i++) {
        draft->warp_targets[entrances[i]] = exit;
    }
    return count == 0 || exit != NO_CELL || join_twins(draft, entrances, count);
}

// ## Features
//
// Sets the kind and the number that a symbol stands for. Returns false if it is no item or warp.
static bool identify(LevelFeature *feature) {
    char symbol = feature->symbol;
    int8_t power_up = symbol_index(POWER_UP_SYMBOLS, symbol);
    int8_t lock = symbol_index(KEY_SYMBOLS DOOR_SYMBOLS, symbol);
    if (symbol == SYMBOL_APPLE) {
        feature->kind = FEATURE_APPLE;
    } else if (symbol == SYMBOL_RANDOM_WARP) {
        feature->kind = FEATURE_RANDOM_WARP;
    } else if (symbol_index(WARP_SYMBOLS, symbol) >= 0) {
        feature->kind = FEATURE_WARP;
    } else if (power_up >= 0) {
        feature->kind = (uint8_t)(FEATURE_SHRINK + power_up);
    } else if (lock >= 0) {
        feature->kind = lock < 4 ? FEATURE_KEY : FEATURE_DOOR;
        feature->a = (uint8_t)(lock % 4);
    } else {
        return false;
    }
    return true;
}

static bool list_items_and_warps(Draft *draft) {
    Level *level = draft->level;
    uint32_t warps = 0;
    FOR_EACH_CELL(draft, cell) {
        LevelFeature feature = {
            .x = CELL_X(cell), .y = CELL_Y(cell), .symbol = draft->symbols[cell]};
        if (feature.symbol == SYMBOL_GROUND || !identify(&feature)) {
            continue;
        }
        warps += feature.kind >= FEATURE_WARP;
        draft->features[level->feature_count++] = feature;
        if (warps > LEVEL_MAX_WARP_CELLS || level->feature_count - warps > LEVEL_MAX_ITEMS) {
            return reader_fail(draft_reader_at(draft, cell),
                               "past the limit of %u cells of warp, and %u apples, keys, doors and "
                               "power-ups",
                               LEVEL_MAX_WARP_CELLS, LEVEL_MAX_ITEMS);
        }
    }
    for (uint8_t warp = 0; level->format > 1 && WARP_SYMBOLS[warp] != '\0'; warp++) {
        if (!join_warp(draft, warp)) {
            return false;
        }
    }
    for (uint16_t i = 0; i < level->feature_count; i++) {
        LevelFeature *feature = &draft->features[i];
        if (feature->kind == FEATURE_WARP) {
            feature->a = CELL_X(draft->warp_targets[CELL_AT(feature->x, feature->y)]);
            feature->b = CELL_Y(draft->warp_targets[CELL_AT(feature->x, feature->y)]);
        }
    }
    return true;
}

static void list_no_spawn_ground(Draft *draft) {
    LevelFeature *span = NULL;
    FOR_EACH_CELL(draft, cell) {
        uint8_t kind = draft->no_spawn[cell];
        char symbol = draft->symbols[cell] == SYMBOL_NO_SPAWN ? SYMBOL_NO_SPAWN : '\0';
        if (kind == 0) {
            span = NULL;
        } else if (span != NULL && CELL_X(cell) > 0 && span->kind == kind &&
                   span->symbol == symbol) {
            span->a++;
        } else {
            span = &draft->features[draft->level->feature_count++];
            *span = (LevelFeature){kind, CELL_X(cell), CELL_Y(cell), 1, 0, symbol};
        }
    }
}

// ## Starts
//
// Version 1 replays depend on where the second start goes, so these costs may never change.
enum { ROOM_AHEAD = 5, COST_OF_NO_ROOM = 200, DISTANCE_APART = 6, COST_OF_CROWDING = 400 };

static uint32_t gap(int32_t a, int32_t b) {
    return (uint32_t)(a < b ? b - a : a - b);
}

static uint32_t distance(Cell a, Cell b) {
    return gap(CELL_X(a), CELL_X(b)) + gap(CELL_Y(a), CELL_Y(b));
}

// How many cells from this one on are open, up to ROOM_AHEAD.
static uint8_t room_ahead(const Draft *draft, Cell cell, uint8_t heading) {
    uint8_t room = 0;
    for (; room < ROOM_AHEAD && cell != NO_CELL && draft->ground[cell] == GROUND_OPEN &&
           symbol_index(DOOR_SYMBOLS, draft->symbols[cell]) < 0;
         room++) {
        cell = survey_neighbor(draft, cell, heading, false);
    }
    return room;
}

static uint8_t default_heading(uint8_t start) {
    return start % 2 == 0 ? HEADING_RIGHT : HEADING_LEFT;
}

// The second start is opposite the first, and the others mirror those two from top to bottom.
static Cell mirror_image(const Draft *draft, uint8_t start) {
    Cell of = draft->starts[start == 3 ? 1 : 0];
    uint32_t x = start == 1 ? draft->columns - 1 - CELL_X(of) : CELL_X(of);
    return CELL_AT(x, draft->rows - 1 - CELL_Y(of));
}

// The plain cell nearest to the mirror image, best with room ahead and away from the other starts.
static Cell choose_start(const Draft *draft, uint8_t start) {
    Cell ideal = mirror_image(draft, start);
    Cell best = NO_CELL;
    uint32_t lowest = UINT32_MAX;
    FOR_EACH_CELL(draft, cell) {
        uint32_t cost = distance(cell, ideal);
        if (cost >= lowest || draft->ground[cell] != GROUND_OPEN ||
            draft->symbols[cell] != SYMBOL_GROUND || draft->no_spawn[cell] != 0) {
            continue;
        }
        cost += room_ahead(draft, cell, default_heading(start)) < ROOM_AHEAD ? COST_OF_NO_ROOM : 0;
        for (uint8_t other = 0; other < LEVEL_STARTS; other++) {
            Cell taken = draft->starts[other];
            cost +=
                taken != NO_CELL && distance(cell, taken) < DISTANCE_APART ? COST_OF_CROWDING : 0;
        }
        if (cost < lowest) {
            lowest = cost;
            best = cell;
        }
    }
    return best;
}

// In format 1 the first two starts have no choice of heading.
static uint8_t choose_heading(const Draft *draft, uint8_t start) {
    uint8_t best = default_heading(start);
    Cell cell = draft->starts[start];
    for (uint8_t heading = 0; heading < HEADINGS && (draft->level->format > 1 || start >= 2);
         heading++) {
        best = room_ahead(draft, cell, heading) > room_ahead(draft, cell, best) ? heading : best;
    }
    return best;
}

static void warn_if_facing_wall(Draft *draft, uint8_t start) {
    const Level *level = draft->level;
    Cell cell = draft->starts[start];
    Cell ahead =
        survey_neighbor(draft, cell, level->start_heading[start], level->walls != LEVEL_WALLS_ON);
    if (ahead == NO_CELL || symbol_index("#" DOOR_SYMBOLS, draft->symbols[ahead]) >= 0) {
        draft_warn(draft, cell, "start %u faces a wall, in column %u", start + 1U,
                   CELL_X(cell) + 1U);
    }
}

static bool complete_starts(Draft *draft) {
    Level *level = draft->level;
    for (uint8_t start = 0; start < LEVEL_STARTS; start++) {
        bool is_given = draft->starts[start] != NO_CELL;
        Cell cell = is_given ? draft->starts[start] : choose_start(draft, start);
        if (cell == NO_CELL) {
            return (start >= 2 && draft->starts[LEVEL_STARTS - 1] == NO_CELL) ||
                   reader_fail(draft->reader, "there is no plain ground for start %u", start + 1U);
        }
        draft->starts[start] = cell;
        draft->symbols[cell] = START_SYMBOLS[start];
        level->start_x[start] = CELL_X(cell);
        level->start_y[start] = CELL_Y(cell);
        level->start_count++;
        if (level->start_heading[start] == HEADING_UNSAID) {
            level->start_heading[start] =
                is_given && start < 2 ? default_heading(start) : choose_heading(draft, start);
        }
        if (is_given) {
            warn_if_facing_wall(draft, start);
        }
    }
    return true;
}

// ## The whole level
static bool place_starts(Draft *draft) {
    if (draft->starts[0] == NO_CELL) {
        draft->starts[0] = survey_find_start(draft);
        if (draft->starts[0] == NO_CELL) {
            return reader_fail(draft->reader, "the grid has no ground to start on");
        }
        draft->symbols[draft->starts[0]] = START_SYMBOLS[0];
    }
    Cell cut_off = survey_reach(draft);
    if (draft->level->open_cells < 2) {
        return reader_fail(draft_reader_at(draft, draft->starts[0]), "the start is walled in");
    }
    if (cut_off != NO_CELL) {
        static const char *const ordinals[] = {"first", "second", "third", "fourth"};
        return reader_fail(draft_reader_at(draft, cut_off),
                           "walls cut the %s start off from the first",
                           ordinals[symbol_index(START_SYMBOLS, draft->symbols[cut_off])]);
    }
    return complete_starts(draft);
}

static void pack_runs(Draft *draft) {
    uint8_t *run = NULL;
    FOR_EACH_CELL(draft, cell) {
        uint8_t ground = draft->ground[cell];
        if (ground == GROUND_WALL) {
            draft->report.walls++;
        }
        if (run != NULL && (*run & RUN_GROUND) == ground && (*run & RUN_LENGTH) < RUN_LENGTH) {
            ++*run;
        } else {
            run = run == NULL ? draft->runs : run + 1;
            *run = ground;
        }
    }
}

static void warn_of_too_few_apples(Draft *draft) {
    const Level *level = draft->level;
    uint32_t apples = 0;
    for (uint16_t i = 0; i < level->feature_count; i++) {
        apples += level->features[i].kind == FEATURE_APPLE;
    }
    if (level->apples == 0 && (apples == 0 || apples < level->goal)) {
        draft_warn(draft, NO_CELL, "no apples fall, and the grid has only %u", apples);
    }
}

bool draft_build(Draft *draft) {
    Level *level = draft->level;
    level->columns = (uint8_t)draft->columns;
    level->rows = (uint8_t)draft->rows;
    level->runs = draft->runs;
    level->features = draft->features;
    if (!list_items_and_warps(draft) || !place_starts(draft)) {
        return false;
    }
    survey_check(draft);
    warn_of_too_few_apples(draft);
    list_no_spawn_ground(draft);
    pack_runs(draft);
    return true;
}
