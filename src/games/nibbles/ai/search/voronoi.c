// # Judging a position
//
// A search must stop long before the round does, and guess who is winning. The guess here begins
// with a *Voronoi diagram*: all the snakes flood the field at once, and each cell belongs to the
// one that gets there first. That tells how much room each has. A quick race then tells who will
// get the food.
#include "games/nibbles/ai/search/voronoi.h"

#include "games/nibbles/ai/search/flood_fill.h"

// These were found by trying. A claim on an apple must count for less than the apple itself, even
// with what a next meal adds, or the master would guard its food and never eat.
enum {
    WORTH_OF_CLAIM = 7000,     // on an apple that is no way off
    WORTH_OF_NEXT_MEAL = 2000, // more, for a snake's first claim
    WORTH_OF_FIELD = 1000,     // all of its cells
    COST_OF_CROWDING = 16000,  // with no room at all
    COST_OF_PLENTY = 3000,     // more, for each apple on the field
};

// Power-ups, in apples.
enum { APPLES_A_SHRINK = 6, APPLES_A_SHIELD = 2, APPLES_A_GHOST = 1 };

enum { NEVER = UINT16_MAX, MANY_APPLES = 100, MAX_PRIZES = 6, NODES_A_PRIZE = 8 };

typedef struct {
    const Snake *snake;
    uint32_t first, end; // its frontier: the part of the queue that it reached in the last move
    int32_t cells;       // that are its own
    CellIndex place;     // in the race: where it has got to,
    int32_t moves;       // when,
    int32_t claims;      // and what it has won
} Runner;

// Food that the flood has found.
typedef struct {
    CellIndex place;
    uint16_t moves;
    int32_t apples;
    const Runner *finder;
} Prize;

typedef struct {
    const Nibbles *nibbles;
    uint8_t runner_count, prize_count;
    Runner runners[MAX_SEATS];
    Prize prizes[MAX_PRIZES]; // the nearest
} Race;

#define FOR_EACH_RUNNER(runner, race)                                                              \
    for (Runner * (runner) = (race)->runners; (runner) < &(race)->runners[(race)->runner_count];   \
         (runner)++)

// ## Before the search
//
// With each cell's exits in a table, a flood need not know of edges or warps.
static void map_field(Voronoi *voronoi, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    uint16_t cell = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (CellIndex index = INDEX_AT(0, y); index < INDEX_AT(field->columns, y); index++) {
            for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
                CellIndex next = destination(nibbles, index, direction);
                voronoi->exits[cell][direction] = (uint16_t)field_offset(field, next);
            }
            uint8_t content = field->cells[cell];
            voronoi->ground[cell++] = IS_SOLID(content) && !(content & CELL_SNAKE) ? NEVER : 0;
        }
    }
    voronoi->ground[cell] = NEVER;
    voronoi->cell_count = cell + 1;
}

// By the older rules a long body is only a burden. Version 1 has no clock, though, so there the
// master keeps up with its rival, or two of them would never finish.
static bool wants_food(const Nibbles *nibbles, uint8_t seat) {
    return LENGTH_COUNTS(nibbles) ||
           (nibbles->version == 1 && nibbles->snakes[seat].length <= nibbles->snakes[!seat].length);
}

// The more food there is, the faster room runs out, and the less one apple means.
void voronoi_prepare(Voronoi *voronoi, const Nibbles *nibbles, uint8_t seat, uint32_t *nodes) {
    int32_t apples = nibbles->apples + nibbles->fixed_apples;
    voronoi->seat = seat;
    voronoi->wants_food = wants_food(nibbles, seat);
    voronoi->cost_of_crowding =
        COST_OF_CROWDING + (apples < MANY_APPLES ? apples : MANY_APPLES) * COST_OF_PLENTY;
    map_field(voronoi, nibbles);
    *nodes += 2U * voronoi->cell_count;
}

// ## Flooding
//
// A body is a wall that melts from its tail, a cell in each move. Returns how many cells they have.
static uint32_t time_bodies(Voronoi *voronoi, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    uint32_t count = 0;
    __builtin_memcpy(voronoi->opens_at, voronoi->ground, voronoi->cell_count * sizeof(uint16_t));
    FOR_EACH_SNAKE(snake, nibbles) {
        CellIndex index = snake->tail;
        for (uint16_t i = 1; i <= snake->length; i++) {
            voronoi->opens_at[field_offset(field, index)] = i + snake->growth;
            index = nibbles_along_body(field, snake, index);
        }
        count += snake->length;
    }
    return count;
}

// The living snakes take turns, the longest first, since that one takes a cell that two reach
// together. Among equals the master's own comes last.
static void line_up(Race *race, const Snake *own) {
    const Nibbles *nibbles = race->nibbles;
    FOR_EACH_SNAKE(snake, nibbles) {
        if (snake->has_crashed) {
            continue;
        }
        Runner *runner = &race->runners[race->runner_count++];
        for (; runner > race->runners; runner--) {
            const Snake *other = runner[-1].snake;
            if (other == own ? WINS_HEAD_ON(nibbles, own, snake)
                             : !WINS_HEAD_ON(nibbles, snake, other)) {
                break;
            }
            runner[0] = runner[-1];
        }
        *runner = (Runner){.snake = snake, .place = snake->head};
    }
}

// Moves a frontier on by one move, to the end of the queue, and returns the new end. Most of the
// master's time goes here, and a processor cannot predict which cells are open. So every exit is
// written to the queue, and only an open one is kept.
static uint32_t spread(Voronoi *voronoi, Runner *runner, uint16_t move, uint32_t count) {
    uint32_t first = count;
    for (uint32_t i = runner->first, end = runner->end; i < end; i++) {
        const uint16_t *exits = voronoi->exits[voronoi->queue[i]];
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
            uint16_t next = exits[direction];
            bool is_open = voronoi->opens_at[next] <= move;
            voronoi->opens_at[next] |= is_open * NEVER;
            voronoi->queue[count] = next;
            count += is_open;
        }
    }
    runner->first = first;
    runner->end = count;
    runner->cells += (int32_t)(count - first);
    return count;
}

// A snake loses half of itself at most.
static int32_t apples_in_shrink(const Race *race) {
    int32_t apples = APPLES_A_SHRINK;
    for (uint8_t i = 0; i < race->runner_count; i++) {
        int32_t half = race->runners[i].snake->length / 2;
        apples = half < apples ? half : apples;
    }
    return apples;
}

// Never more than the snake would gain by taking it.
static int32_t apples_in(const Race *race, const Snake *snake, uint8_t food) {
    switch (CONTENT(food)) {
    case CELL_SHRINK:
        return apples_in_shrink(race);
    case CELL_LIFE:
        return snake->has_shield ? 0 : APPLES_A_SHIELD;
    case CELL_GHOST:
        return snake->ghost_moves > 0 ? 0 : APPLES_A_GHOST;
    case CELL_SLOW:
        return 0;
    default:
        return 1; // an apple or a key
    }
}

static void find_prizes(Race *race, const Voronoi *voronoi, const Runner *finder, uint16_t move) {
    const Nibbles *nibbles = race->nibbles;
    const Field *field = &nibbles->field;
    for (uint32_t i = finder->first; i < finder->end && race->prize_count < MAX_PRIZES; i++) {
        uint16_t cell = voronoi->queue[i];
        if (IS_FOOD(field->cells[cell])) {
            CellIndex place = INDEX_AT(cell % field->columns, cell / field->columns);
            int32_t apples = apples_in(race, finder->snake, field->cells[cell]);
            if (apples > 0 && (place != nibbles->bonus || move <= nibbles->bonus_moves)) {
                race->prizes[race->prize_count++] = (Prize){place, move, apples, finder};
            }
        }
    }
}

// Breadth-first, until no frontier is left. Returns how many cells it reached.
static uint32_t flood(Race *race, Voronoi *voronoi) {
    uint32_t count = 0;
    FOR_EACH_RUNNER(runner, race) {
        runner->first = count;
        voronoi->queue[count++] = (uint16_t)field_offset(&race->nibbles->field, runner->place);
        runner->end = count;
    }
    for (uint16_t move = 1; race->runners[0].first < count; move++) {
        FOR_EACH_RUNNER(runner, race) {
            count = spread(voronoi, runner, move, count);
            find_prizes(race, voronoi, runner, move);
        }
    }
    return count;
}

// ## The race for food
//
// To be nearest to an apple is not yet to have it: a snake that is busy with one may lose another.
// So the meals are played out in order of time, with each snake going straight from one to its
// next. That ignores what is in the way, but nobody is taken to be sooner than the flood was.
static int32_t arrival(const Field *field, const Runner *runner, const Prize *prize) {
    int32_t straight = runner->moves + field_distance(field, runner->place, prize->place);
    int32_t soonest = prize->moves + (prize->finder != runner);
    return straight > soonest ? straight : soonest;
}

// A claim fades with the time that it takes, measured against the size of the field.
static void award(const Field *field, Runner *runner, const Prize *prize, int32_t moves) {
    int32_t span = field->columns + field->rows;
    runner->claims += prize->apples * WORTH_OF_CLAIM * span / (span + 6 * moves);
    if (runner->moves == 0 && moves < span) {
        runner->claims += WORTH_OF_NEXT_MEAL * (span - moves) / span;
    }
    runner->place = prize->place;
    runner->moves = moves;
}

static void run(Race *race) {
    const Field *field = &race->nibbles->field;
    while (race->prize_count > 0) {
        Runner *winner = race->runners;
        Prize *won = race->prizes;
        int32_t soonest = INT32_MAX;
        FOR_EACH_RUNNER(runner, race) {
            for (Prize *prize = race->prizes; prize < &race->prizes[race->prize_count]; prize++) {
                int32_t moves = arrival(field, runner, prize);
                if (moves < soonest) {
                    soonest = moves;
                    winner = runner;
                    won = prize;
                }
            }
        }
        award(field, winner, won, soonest);
        *won = race->prizes[--race->prize_count];
    }
}

// ## Weighing
//
// A cell means little to a snake with room to spare, and all to one that is nearly shut in. So room
// counts mostly as *crowding*: the body's share of all the space that the snake has, squared.
static int32_t prospects(const Voronoi *voronoi, const Nibbles *nibbles, const Runner *runner) {
    enum { WHOLE = 1024 };
    const Snake *snake = runner->snake;
    int32_t share = WHOLE * snake->length / (snake->length + runner->cells);
    int32_t room = WORTH_OF_FIELD * runner->cells / (nibbles->field.columns * nibbles->field.rows) -
                   share * share / WHOLE * voronoi->cost_of_crowding / WHOLE;
    int32_t apples = SIZE_OF(snake) - snake->shrinkage + snake->has_shield * APPLES_A_SHIELD +
                     (snake->ghost_moves > 0) * APPLES_A_GHOST;
    return voronoi->wants_food ? room + apples * WORTH_OF_APPLE + runner->claims : room;
}

// A key opens its doors to everybody, so it belongs in nobody's prospects. But there may be no food
// without it, so each one that is still lying there costs the master an apple.
static int32_t count_keys(const Nibbles *nibbles) {
    int32_t keys = 0;
    for (const Object *object = OBJECTS(nibbles); object->cell != CELL_FREE; object++) {
        keys +=
            object->cell == CELL_KEY && CONTENT(CELL(&nibbles->field, object->index)) == CELL_KEY;
    }
    return keys;
}

// What counts is the lead over the rival that stands best.
int32_t voronoi_evaluate(Voronoi *voronoi, const Nibbles *nibbles, uint32_t *nodes) {
    const Snake *own = &nibbles->snakes[voronoi->seat];
    Race race = {.nibbles = nibbles};
    line_up(&race, own);
    *nodes += time_bodies(voronoi, nibbles);
    *nodes += flood(&race, voronoi);
    *nodes += (uint32_t)(NODES_A_PRIZE * race.prize_count * race.runner_count +
                         nibbles->object_count / 4);
    run(&race);
    int32_t mine = 0;
    int32_t best_rival = -VALUE_LIMIT;
    FOR_EACH_RUNNER(runner, &race) {
        int32_t value = prospects(voronoi, nibbles, runner);
        if (runner->snake == own) {
            mine = value;
        } else if (value > best_rival) {
            best_rival = value;
        }
    }
    return mine - best_rival - count_keys(nibbles) * WORTH_OF_APPLE;
}
