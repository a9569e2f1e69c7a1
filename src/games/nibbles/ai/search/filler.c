// # The way to the next apple
//
// The shortest way is seldom the best, because the body that it leaves behind is in the way of the
// apples after it. So many ways are tried, and the cheapest is kept.
#include "games/nibbles/ai/search/filler.h"

#include "base/memory.h"

enum { FAR = UINT16_MAX };
enum { COST_OF_NO_APPLE = INT32_MAX / 2 };

// How hard it tries. Tries take longer on a larger field, so there they are fewer.
enum { SAMPLES = 40, VARIANTS = 160, FULL_EFFORT_AREA = 1024, MAX_SAVING = 4 };

// How much worse than the best route a try may look before it is given up.
enum { MAX_EXTRA_MOVES = 40, MAX_EXTRA_COST = 15 * MOVE_COST };

// A cut that opens within about the time that an apple takes does little harm.
enum { SHORT_PATIENCE = 60 };

typedef struct {
    CellIndex path[1 + MAX_ROLLOUT_MOVES]; // where the head is, and then after each move
    uint16_t moves;                        // 0 if every way that was tried ends in a crash
    bool eats;
    int32_t cost, cost_so_far; // with and without the cost to come

    // Room for the search.
    Rollout rollout;
    uint16_t to_apple[OUTSIDE + 1];
    uint8_t exit_taken[OUTSIDE + 1]; // by the best route, or EXITS where it does not pass
} Route;

// The guesses that a route is drawn from.
typedef struct {
    uint16_t arrival;  // the move in which it eats
    uint16_t patience; // it may cut off cells for up to so many moves
} Guess;

typedef struct {
    Route *route;
    Rollout *rollout;
    const Nibbles *nibbles;
    Random *random;
    uint16_t off_street;
    CellIndex neck; // the cell behind the head, to which the first move cannot go
    Guess guess, best_guess;
} Search;

static bool is_apple(const Search *search, CellIndex index) {
    return CELL(&search->nibbles->field, index) == CELL_APPLE;
}

static bool cuts_too_long(const Search *search, CellIndex index, uint8_t exit, int32_t now) {
    return rollout_cut_opens_at(search->rollout, index, exit) > now + search->guess.patience;
}

// ## Distances to the apple
//
// The flood starts from every apple at once.
static uint32_t queue_apples(Search *search) {
    const Field *field = &search->nibbles->field;
    uint32_t count = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (CellIndex index = INDEX_AT(0, y); index < INDEX_AT(field->columns, y); index++) {
            search->route->to_apple[index] = is_apple(search, index) ? 0 : FAR;
            if (is_apple(search, index)) {
                search->rollout->queue[count++] = index;
            }
        }
    }
    return count;
}

// It runs backwards in time from the guessed arrival, so it knows when the head would be at
// each cell, and whether the tail has left by then.
static void measure_distances(Search *search) {
    Rollout *rollout = search->rollout;
    uint16_t *to_apple = search->route->to_apple;
    uint32_t count = queue_apples(search);
    for (uint32_t i = 0; i < count; i++) {
        CellIndex index = rollout->queue[i];
        int32_t now = search->guess.arrival - to_apple[index];
        now = now < 1 ? 1 : now;
        for (uint8_t exit = 0; exit < EXITS && rollout->opens_at[index] <= now; exit++) {
            CellIndex from = rollout->streets.entries[index][exit];
            if (from == OUTSIDE || to_apple[from] != FAR) {
                continue;
            }
            bool is_forced = rollout->opens_at[rollout->streets.exits[from][exit ^ 1]] > now;
            if (is_forced || !cuts_too_long(search, from, exit, now)) {
                to_apple[from] = to_apple[index] + 1;
                rollout->queue[count++] = from;
            }
        }
    }
}

// ## One try
//
// The corner of an odd field is the one place where a meal can leave the head without an exit.
static bool is_fatal_meal(const Search *search, CellIndex index, int32_t now) {
    const Rollout *rollout = search->rollout;
    const CellIndex *exits = rollout->streets.exits[index];
    return is_apple(search, index) && rollout->opens_at[exits[EXIT_ROUND]] > now &&
           rollout->opens_at[exits[EXIT_AWAY]] > now && rollout->length + 1 < rollout->area;
}

static bool is_open(const Search *search, CellIndex index, int32_t now) {
    return search->rollout->opens_at[index] <= now && (now > 1 || index != search->neck) &&
           !is_fatal_meal(search, index, now);
}

// For how many more moves a body or the edge will be beside a cell.
static int32_t sheltered_moves(const Rollout *rollout, CellIndex index, int32_t now) {
    uint16_t round = rollout->opens_at[rollout->streets.exits[index][EXIT_ROUND]];
    uint16_t away = rollout->opens_at[rollout->streets.exits[index][EXIT_AWAY]];
    int32_t moves = (round > away ? round : away) - now;
    return moves > 0 ? moves : 0;
}

// Of two open exits it takes one that cuts nothing off, and then the nearer to an apple. With time
// to spare it keeps close to the body and the edge instead, which leaves the free cells in one
// lump.
static uint8_t better_exit(const Search *search, CellIndex head, int32_t now) {
    const Rollout *rollout = search->rollout;
    CellIndex round = rollout->streets.exits[head][EXIT_ROUND];
    CellIndex away = rollout->streets.exits[head][EXIT_AWAY];
    const uint16_t *to_apple = search->route->to_apple;
    int32_t moves_left = search->guess.arrival - now;
    int32_t for_away =
        cuts_too_long(search, head, EXIT_ROUND, now) - cuts_too_long(search, head, EXIT_AWAY, now);
    if (for_away == 0 && (to_apple[round] > moves_left || to_apple[away] > moves_left)) {
        for_away = to_apple[round] - to_apple[away];
    }
    if (for_away == 0 && random_next(search->random) % 4 != 0) {
        for_away = sheltered_moves(rollout, away, now) - sheltered_moves(rollout, round, now);
    }
    if (for_away == 0) {
        return random_next(search->random) % EXITS;
    }
    return for_away > 0 ? EXIT_AWAY : EXIT_ROUND;
}

// Where a try goes next, or OUTSIDE if it is stuck. A variant keeps to the best route wherever it
// meets it.
static CellIndex next_cell(const Search *search, bool is_variant) {
    CellIndex head = rollout_head(search->rollout);
    int32_t now = search->rollout->moves + 1;
    const CellIndex *exits = search->rollout->streets.exits[head];
    if (!is_open(search, exits[EXIT_ROUND], now)) {
        return is_open(search, exits[EXIT_AWAY], now) ? exits[EXIT_AWAY] : OUTSIDE;
    }
    if (!is_open(search, exits[EXIT_AWAY], now)) {
        return exits[EXIT_ROUND];
    }
    uint8_t taken = search->route->exit_taken[head];
    return exits[is_variant && taken != EXITS ? taken : better_exit(search, head, now)];
}

// Runs on to an apple, but not for much longer than the best route. Returns false if it gets stuck.
static bool run(Search *search, bool is_variant) {
    Rollout *rollout = search->rollout;
    uint32_t max_moves = search->route->moves + (uint32_t)MAX_EXTRA_MOVES;
    if (search->route->cost >= COST_OF_NO_APPLE || max_moves > rollout->area) {
        max_moves = rollout->area;
    }
    while (!is_apple(search, rollout_head(rollout)) && rollout->moves < max_moves) {
        CellIndex next = next_cell(search, is_variant);
        if (next == OUTSIDE) {
            return false;
        }
        rollout_move(rollout, next);
    }
    return true;
}

// ## Keeping the best
static void keep(Search *search, int32_t cost) {
    Route *route = search->route;
    const Rollout *rollout = search->rollout;
    for (uint16_t i = 0; i < route->moves; i++) {
        route->exit_taken[route->path[i]] = EXITS;
    }
    route->moves = rollout->moves;
    route->eats = cost < COST_OF_NO_APPLE;
    route->cost = cost;
    route->cost_so_far = rollout_cost_so_far(rollout);
    const CellIndex *path = &rollout->trail[rollout->length];
    for (uint16_t i = 0; i < route->moves; i++) {
        route->path[i] = path[i];
        route->exit_taken[path[i]] = path[i + 1] == rollout->streets.exits[path[i]][EXIT_AWAY];
    }
    route->path[route->moves] = rollout_head(rollout);
    search->best_guess = search->guess;
}

// Finishes a try, and keeps it if it is the best yet. The flood that tells the cost to come is
// slow, so it is spared for a try that has already cost more than `max_so_far`.
static void finish(Search *search, bool is_variant, int32_t max_so_far) {
    Rollout *rollout = search->rollout;
    if (run(search, is_variant) && rollout_outlives(rollout, search->off_street)) {
        int32_t cost = rollout_cost_so_far(rollout);
        if (!is_apple(search, rollout_head(rollout))) {
            cost = COST_OF_NO_APPLE;
        } else if (cost <= max_so_far) {
            cost += rollout_cost_to_come(rollout);
        } else {
            cost = INT32_MAX;
        }
        if (cost < search->route->cost) {
            keep(search, cost);
        }
    }
    rollout_rewind(rollout);
}

// ## The search
//
// A sample is a whole new route, from new guesses. The first cuts nothing off and the second cuts
// where it likes, so that both extremes are always tried.
static void try_sample(Search *search, uint16_t number) {
    const Route *route = search->route;
    uint16_t length = search->rollout->length;
    uint16_t moves = number == 0 ? (uint16_t)(search->rollout->area - length) : route->moves;
    search->guess.arrival = random_below(search->random, (uint16_t)(moves + moves / 4 + 8));
    if (number < 2) {
        search->guess.patience = number == 0 ? 0 : length;
    } else {
        search->guess.patience = random_below(search->random, number % 2 ? SHORT_PATIENCE : length);
    }
    measure_distances(search);
    finish(search, false, route->cost);
}

// A variant takes the other exit at one cell of the best route.
static void try_variant(Search *search) {
    const Route *route = search->route;
    Rollout *rollout = search->rollout;
    uint16_t fork = random_below(search->random, route->moves);
    for (uint16_t i = 1; i <= fork; i++) {
        rollout_move(rollout, route->path[i]);
    }
    const CellIndex *exits = rollout->streets.exits[route->path[fork]];
    CellIndex other = exits[route->path[fork + 1] == exits[EXIT_ROUND] ? EXIT_AWAY : EXIT_ROUND];
    if (is_open(search, other, fork + 1)) {
        rollout_move(rollout, other);
        finish(search, true, route->cost_so_far + MAX_EXTRA_COST);
    }
    rollout_rewind(rollout);
}

// The snake must have done growing. `off_street` is what `streets_fit` returned. A route that finds
// no apple just keeps the snake alive.
static void find_route(Route *route, const Nibbles *nibbles, uint16_t off_street, Random *random) {
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[0];
    Search search = {.route = route,
                     .rollout = &route->rollout,
                     .nibbles = nibbles,
                     .random = random,
                     .off_street = off_street,
                     .neck = field_neighbor(field, snake->head, OPPOSITE(snake->heading))};
    rollout_start(&route->rollout, field, snake);
    route->moves = 0;
    route->cost = INT32_MAX;
    for (CellIndex index = 0; index < INDEX_AT(0, field->rows); index++) {
        route->exit_taken[index] = EXITS;
    }
    uint16_t saving = (uint16_t)(route->rollout.area / FULL_EFFORT_AREA + 1);
    saving = saving < MAX_SAVING ? saving : MAX_SAVING;
    for (uint16_t i = 0; i < SAMPLES / saving; i++) {
        try_sample(&search, i);
    }
    if (route->moves > 0) {
        search.guess = search.best_guess;
        measure_distances(&search);
        for (uint16_t i = 0; i < VARIANTS / saving; i++) {
            try_variant(&search);
        }
    }
}

// ## Following a route
static uint8_t direction_between(const Field *field, CellIndex from, CellIndex to) {
    uint8_t direction = 0;
    while (direction < DIRECTIONS && field_neighbor(field, from, direction) != to) {
        direction++;
    }
    return direction;
}

static void remember(Filler *filler, const Route *route, const Field *field, const Snake *snake) {
    filler->moves = route->moves;
    filler->apple = route->moves > 0 && route->eats ? route->path[route->moves] : OUTSIDE;
    filler->head = snake->head;
    filler->tail = snake->tail;
    filler->length = snake->length;
    for (uint16_t i = 0; i < route->moves; i++) {
        uint8_t *four = &filler->directions[i / 4];
        uint8_t direction = direction_between(field, route->path[i], route->path[i + 1]);
        *four = (uint8_t)((i % 4 > 0 ? *four : 0) | direction << i % 4 * 2);
    }
}

static uint8_t next_direction(const Filler *filler) {
    return filler->directions[filler->moves_made / 4] >> filler->moves_made % 4 * 2 & 3;
}

// The arrow for a direction, or 0 if the snake cannot go there and live.
static uint8_t safe_arrow(const Field *field, const Snake *snake, uint8_t direction) {
    if (direction == DIRECTIONS || direction == OPPOSITE(snake->heading)) {
        return 0;
    }
    CellIndex index = field_neighbor(field, snake->head, direction);
    bool is_safe = !IS_SOLID(CELL(field, index)) || (index == snake->tail && snake->growth == 0);
    return is_safe ? ARROW(direction) : 0;
}

// The caller may have ignored an arrow, or gone on to another game. So a route is followed only
// while the snake and the apple are where it expects them.
static bool route_fits(const Filler *filler, const Field *field, const Snake *snake) {
    return filler->moves_made < filler->moves && snake->head == filler->head &&
           snake->tail == filler->tail && snake->length == filler->length && snake->growth == 0 &&
           (filler->apple == OUTSIDE || CELL(field, filler->apple) == CELL_APPLE) &&
           safe_arrow(field, snake, next_direction(filler)) != 0;
}

static uint8_t follow_route(Filler *filler, const Field *field, const Snake *snake) {
    if (filler->moves == 0) {
        return 0;
    }
    uint8_t direction = next_direction(filler);
    filler->moves_made++;
    filler->head = field_neighbor(field, snake->head, direction);
    filler->tail = snake->length > 1 ? nibbles_along_body(field, snake, snake->tail) : filler->head;
    return safe_arrow(field, snake, direction);
}

// A tail that stays put opens no cells, so until it moves none may be cut off: a growing snake
// keeps to a fixed tour.
static uint8_t plan(Filler *filler, Route *route, const Nibbles *nibbles, Random *random) {
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[0];
    Streets *streets = &route->rollout.streets;
    uint16_t off_street = streets_fit(streets, field, snake);
    filler->are_streets_reversed = streets->is_reversed;
    if (snake->growth > 0) {
        CellIndex next = streets_tour(streets, field, snake->head);
        return off_street > 0
                   ? 0
                   : safe_arrow(field, snake, direction_between(field, snake->head, next));
    }
    find_route(route, nibbles, off_street, random);
    remember(filler, route, field, snake);
    return follow_route(filler, field, snake);
}

uint8_t filler_policy(Filler *filler, const Nibbles *nibbles, Random *random) {
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[0];
    if (snake->jump_count > 0) {
        return 0; // its body has a gap, where it passed through something
    }
    if (route_fits(filler, field, snake)) {
        return follow_route(filler, field, snake);
    }
    filler->moves = filler->moves_made = 0;
    Bounds bounds;
    Route *route = streets_find_bounds(&bounds, field) ? memory_resize(NULL, sizeof *route) : NULL;
    if (route == NULL) {
        return 0;
    }
    route->rollout.streets.bounds = bounds;
    route->rollout.streets.is_reversed = filler->are_streets_reversed;
    uint8_t arrow = plan(filler, route, nibbles, random);
    memory_free(route);
    return arrow;
}
