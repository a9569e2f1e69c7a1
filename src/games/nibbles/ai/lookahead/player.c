// # The cartridge's computer player
//
// A flood fill would take a Game Boy a second and a half, so this player sees only the cells near
// its head. It gives each of its three moves a mark, and takes the best.
#include "games/nibbles/modern.h"

enum {
    MARK_OPEN = 100,
    MARK_NEARER = 4,
    MARK_INTO_LOOP = 30,
    MARK_CONTESTED = 20,
    MARK_DEAD_END = 50,
    MARK_NARROW = 6,
};

enum { FAR_AWAY = 2 * OUTSIDE };

// Out of 256 moves, how many it makes without looking.
static const uint8_t lapses[] = {
    [PLAYER_EASY] = 24, [PLAYER_NORMAL] = 6, [PLAYER_HARD] = 0, [PLAYER_EXPERT] = 0};

typedef struct {
    Spot apple;
} Memory;

_Static_assert(sizeof(Memory) <= BRAIN_CAPACITY, "a player's memory must fit a Brain");

// One copy of the inline function is enough.
static Spot beside(const Field *field, Spot spot, uint8_t direction) {
    return field_neighbor(field, spot, direction);
}

static uint8_t arrows_towards(Spot from, Spot to) {
    uint8_t arrows = 0;
    if (SPOT_X(to) != SPOT_X(from)) {
        arrows = SPOT_X(to) > SPOT_X(from) ? PAD_RIGHT : PAD_LEFT;
    }
    if (SPOT_Y(to) != SPOT_Y(from)) {
        arrows |= SPOT_Y(to) > SPOT_Y(from) ? PAD_DOWN : PAD_UP;
    }
    return arrows;
}

// A snake that meets its own body has made a loop. The body there runs on into the loop, so a turn
// that way leads inside, and the other turn out. Returns the way in, as an arrow.
static uint8_t arrow_into_loop(const Field *field, const Snake *snake) {
    uint8_t ahead = field->cells[beside(field, snake->head, snake->heading)];
    if (!(ahead & CELL_SNAKE)) {
        return 0;
    }
    uint8_t way = ahead & CELL_WAY_OUT;
    return ARROW(way / 2 != snake->heading / 2 ? way : (ahead & CELL_WAY_IN) >> WAY_IN_SHIFT);
}

// How many of a cell's four neighbours are safe. Away from the edges that needs no questions.
static uint8_t safe_around(const uint8_t *cell) {
    return (uint8_t)((cell[1] < CELL_WALL) + (cell[-1] < CELL_WALL) + (cell[STRIDE] < CELL_WALL) +
                     (cell[-STRIDE] < CELL_WALL));
}

static bool is_inland(const Field *field, Spot spot) {
    return (uint8_t)(SPOT_X(spot) - 1) < (uint8_t)(field->columns - 2) &&
           (uint8_t)(SPOT_Y(spot) - 1) < (uint8_t)(field->rows - 2);
}

static uint8_t exits_of(const Field *field, Spot spot) {
    if (is_inland(field, spot)) {
        return safe_around(&field->cells[spot]);
    }
    uint8_t exits = 0;
    for (uint8_t way = 0; way < DIRECTIONS; way++) {
        if (field->cells[beside(field, spot, way)] < CELL_WALL) {
            exits++;
        }
    }
    return exits;
}

static bool touches(Spot spot, Spot other) {
    Spot gap = spot > other ? spot - other : other - spot;
    return gap == 1 || gap == STRIDE;
}

// What is wrong with the cell that a move leads to.
static uint8_t faults_of(const Field *field, Spot spot, Spot rival, uint8_t skill) {
    uint8_t exits = exits_of(field, spot);
    if (exits == 0) {
        return MARK_DEAD_END;
    }
    uint8_t faults = touches(spot, rival) ? MARK_CONTESTED : 0;
    return exits == 1 && skill == PLAYER_EXPERT ? faults + MARK_NARROW : faults;
}

uint8_t nibbles_think(const void *state, Brain *brain) {
    const Nibbles *nibbles = state;
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[brain->side];
    Memory *memory = (Memory *)brain->memory;
    uint8_t dice = (uint8_t)random_next(&brain->random);
    if (dice < lapses[brain->skill]) {
        return 0;
    }
    if (field->cells[memory->apple] != CELL_APPLE) {
        memory->apple = nibbles->newest_apple;
    }
    uint8_t skill = brain->skill;
    uint8_t heading = snake->heading;
    uint8_t nearer = arrows_towards(snake->head, memory->apple);
    uint8_t into_loop = skill >= PLAYER_HARD ? arrow_into_loop(field, snake) : 0;
    Spot rival = nibbles->snake_count == SIDES ? nibbles->snakes[brain->side ^ 1].head : FAR_AWAY;

    // Straight on, then the two turns in an order that falls by chance.
    uint8_t best_arrow = 0;
    uint8_t best_mark = 0;
    uint8_t direction = heading;
    for (uint8_t i = 0; i < 3; i++, direction = (uint8_t)(heading ^ 2 ^ ((dice ^ i) & 1))) {
        uint8_t arrow = ARROW(direction);
        uint8_t mark = nearer & arrow ? MARK_OPEN + MARK_NEARER : MARK_OPEN;
        mark = into_loop == arrow ? mark - MARK_INTO_LOOP : mark;
        Spot spot = mark > best_mark ? beside(field, snake->head, direction) : OUTSIDE;
        if (field->cells[spot] >= CELL_WALL) {
            continue;
        }
        if (skill >= PLAYER_NORMAL) {
            mark -= faults_of(field, spot, rival, skill);
        }
        if (mark > best_mark) {
            best_mark = mark;
            best_arrow = arrow;
        }
    }
    return best_arrow;
}
