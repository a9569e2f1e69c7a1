#include "games/nibbles/ai/search/route.h"

enum { FAR = UINT16_MAX };
enum { COST_OF_NO_APPLE = INT32_MAX / 2 };

// How hard it tries. Tries take longer on a larger field, so there they are fewer.
enum { SAMPLES = 40, VARIANTS = 160, FULL_EFFORT_AREA = 1024, MAX_SAVING = 4 };

// How much worse than the best route a try may look before it is given up.
enum { MAX_EXTRA_MOVES = 40, MAX_EXTRA_COST = 15 * MOVE_COST };

// A cut that opens within about the time that an apple takes does little harm.
enum { SHORT_PATIENCE = 60 };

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
    Spot neck; // the cell behind the head, to which the first move cannot go
    Guess guess, best_guess;
} Search;

static bool is_apple(const Search *search, Spot spot) {
    return search->nibbles->field.cells[spot] == CELL_APPLE;
}

static bool cuts_too_long(const Search *search, Spot spot, uint8_t exit, int32_t now) {
    return rollout_cut_opens_at(search->rollout, spot, exit) > now + search->guess.patience;
}

// ## Distances to the apple
//
// The flood starts from every apple at once.
static uint32_t queue_apples(Search *search) {
    const Field *field = &search->nibbles->field;
    uint32_t count = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (Spot spot = SPOT(0, y); spot < SPOT(field->columns, y); spot++) {
            search->route->to_apple[spot] = is_apple(search, spot) ? 0 : FAR;
            if (is_apple(search, spot)) {
                search->rollout->queue[count++] = spot;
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
        Spot spot = rollout->queue[i];
        int32_t now = search->guess.arrival - to_apple[spot];
        now = now < 1 ? 1 : now;
        for (uint8_t exit = 0; exit < EXITS && rollout->opens_at[spot] <= now; exit++) {
            Spot from = rollout->streets.entries[spot][exit];
            if (from == OUTSIDE || to_apple[from] != FAR) {
                continue;
            }
            bool is_forced = rollout->opens_at[rollout->streets.exits[from][exit ^ 1]] > now;
            if (is_forced || !cuts_too_long(search, from, exit, now)) {
                to_apple[from] = to_apple[spot] + 1;
                rollout->queue[count++] = from;
            }
        }
    }
}

// ## One try
//
// The corner of an odd field is the one place where a meal can leave the head without an exit.
static bool is_fatal_meal(const Search *search, Spot spot, int32_t now) {
    const Rollout *rollout = search->rollout;
    const Spot *exits = rollout->streets.exits[spot];
    return is_apple(search, spot) && rollout->opens_at[exits[EXIT_ROUND]] > now &&
           rollout->opens_at[exits[EXIT_AWAY]] > now && rollout->length + 1 < rollout->area;
}

static bool is_open(const Search *search, Spot spot, int32_t now) {
    return search->rollout->opens_at[spot] <= now && (now > 1 || spot != search->neck) &&
           !is_fatal_meal(search, spot, now);
}

// For how many more moves a body or the edge will be beside a cell.
static int32_t sheltered_moves(const Rollout *rollout, Spot spot, int32_t now) {
    uint16_t round = rollout->opens_at[rollout->streets.exits[spot][EXIT_ROUND]];
    uint16_t away = rollout->opens_at[rollout->streets.exits[spot][EXIT_AWAY]];
    int32_t moves = (round > away ? round : away) - now;
    return moves > 0 ? moves : 0;
}

// Of two open exits it takes one that cuts nothing off, and then the nearer to an apple. With time
// to spare it keeps close to the body and the edge instead, which leaves the free cells in one
// lump.
static uint8_t better_exit(const Search *search, Spot head, int32_t now) {
    const Rollout *rollout = search->rollout;
    Spot round = rollout->streets.exits[head][EXIT_ROUND];
    Spot away = rollout->streets.exits[head][EXIT_AWAY];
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
static Spot next_spot(const Search *search, bool is_variant) {
    Spot head = rollout_head(search->rollout);
    int32_t now = search->rollout->moves + 1;
    const Spot *exits = search->rollout->streets.exits[head];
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
        Spot next = next_spot(search, is_variant);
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
        route->exit_taken[route->spots[i]] = EXITS;
    }
    route->moves = rollout->moves;
    route->eats = cost < COST_OF_NO_APPLE;
    route->cost = cost;
    route->cost_so_far = rollout_cost_so_far(rollout);
    const Spot *spots = &rollout->trail[rollout->length];
    for (uint16_t i = 0; i < route->moves; i++) {
        route->spots[i] = spots[i];
        route->exit_taken[spots[i]] = spots[i + 1] == rollout->streets.exits[spots[i]][EXIT_AWAY];
    }
    route->spots[route->moves] = rollout_head(rollout);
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
        rollout_move(rollout, route->spots[i]);
    }
    const Spot *exits = rollout->streets.exits[route->spots[fork]];
    Spot other = exits[route->spots[fork + 1] == exits[EXIT_ROUND] ? EXIT_AWAY : EXIT_ROUND];
    if (is_open(search, other, fork + 1)) {
        rollout_move(rollout, other);
        finish(search, true, route->cost_so_far + MAX_EXTRA_COST);
    }
    rollout_rewind(rollout);
}

void route_find(Route *route, const Nibbles *nibbles, uint16_t off_street, Random *random) {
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
    for (Spot spot = 0; spot < SPOT(0, field->rows); spot++) {
        route->exit_taken[spot] = EXITS;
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
