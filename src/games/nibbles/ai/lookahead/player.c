// # The cartridge's computer player
//
// A flood fill would take a Game Boy a second and a half, so this player sees only the cells near
// its head. It gives each of its three moves a score, and takes the best.
#include "games/nibbles/modern.h"

enum {
    SCORE_OPEN = 100,
    SCORE_NEARER = 4,
    SCORE_INTO_LOOP = 30,
    SCORE_CONTESTED = 20,
    SCORE_DEAD_END = 50,
    SCORE_NARROW = 6,
};

enum { FAR_AWAY = 2 * OUTSIDE };

// Heading straight for an apple can end in circles behind a wall. So a hungry snake spends every
// other spell on detours, and a starving one moves at random, which ends in a meal or a crash.
enum { SPELL_MOVES = 64, DETOUR_MOVES = 16, STARVING_MOVES = 4096 };

// Out of 256 moves, how many it makes without looking.
static const uint8_t mistakes[] = {
    [PLAYER_EASY] = 24, [PLAYER_NORMAL] = 6, [PLAYER_HARD] = 0, [PLAYER_EXPERT] = 0};

typedef struct {
    CellIndex food;
    uint16_t hunger;     // moves since the snake's length changed
    uint8_t last_length; // its low byte
    uint8_t detour;      // the arrows that it follows instead of the way to the apple
} Memory;

_Static_assert(sizeof(Memory) <= RIVAL_MEMORY, "a player's memory must fit");

// A warp is worth a try. This player does not look where it leads.
#define IS_SAFE(cell) (!IS_SOLID(cell) || IS_WARP(cell))

static const Object *next_of_kind(const Object *object, uint8_t cell) {
    while (object->cell != cell && object->cell != CELL_FREE) {
        object++;
    }
    return object;
}

// The first thing of a kind that the level placed and is still there, or OUTSIDE.
static CellIndex find_placed(const Nibbles *nibbles, uint8_t cell) {
    const Field *field = &nibbles->field;
    const Object *object = next_of_kind(OBJECTS(nibbles), cell);
    for (; object->cell != CELL_FREE; object = next_of_kind(object + 1, cell)) {
        if (CONTENT(CELL(field, object->index)) == cell) {
            return object->index;
        }
    }
    return OUTSIDE;
}

static CellIndex choose_food(const Nibbles *nibbles) {
    if (nibbles->apples > 0) {
        return nibbles->newest_apple;
    }
    CellIndex key = find_placed(nibbles, CELL_KEY);
    return key != OUTSIDE ? key : find_placed(nibbles, CELL_APPLE);
}

static uint8_t arrows_towards(CellIndex from, CellIndex to) {
    uint8_t arrows = 0;
    if (X_OF(to) != X_OF(from)) {
        arrows = X_OF(to) > X_OF(from) ? PAD_RIGHT : PAD_LEFT;
    }
    if (Y_OF(to) != Y_OF(from)) {
        arrows |= Y_OF(to) > Y_OF(from) ? PAD_DOWN : PAD_UP;
    }
    return arrows;
}

// A snake that meets its own body has made a loop. The body there runs on into the loop, so a turn
// that way leads inside, and the other turn out. Returns the way in, as an arrow.
static uint8_t arrow_into_loop(const Field *field, const Snake *snake) {
    uint8_t ahead = CELL(field, field_step(field, snake->head, snake->heading));
    if (!(ahead & CELL_SNAKE)) {
        return 0;
    }
    uint8_t way = ahead & CELL_WAY_OUT;
    return ARROW(way / 2 != snake->heading / 2 ? way : (ahead & CELL_WAY_IN) >> WAY_IN_SHIFT);
}

static uint8_t across_edge(const Field *field, CellIndex index, uint8_t direction) {
    return CELL(field, field_step(field, index, direction));
}

// How many of a cell's four neighbours are safe. Only one across an edge needs looking for.
static uint8_t exits_of(const Field *field, CellIndex index) {
    const uint8_t *cell = &CELL(field, index);
    uint8_t x = X_OF(index);
    uint8_t y = Y_OF(index);
    uint8_t left = x > 0 ? cell[-1] : across_edge(field, index, LEFT);
    uint8_t right = ++x != field->columns ? cell[1] : across_edge(field, index, RIGHT);
    uint8_t up = y > 0 ? cell[-ROW_BYTES(field)] : across_edge(field, index, UP);
    uint8_t down = ++y != field->rows ? cell[ROW_BYTES(field)] : across_edge(field, index, DOWN);
    return (uint8_t)(!IS_SOLID(left) + !IS_SOLID(right) + !IS_SOLID(up) + !IS_SOLID(down));
}

static bool touches(CellIndex index, CellIndex other) {
    CellIndex gap = index > other ? index - other : other - index;
    return gap == 1 || gap == STRIDE;
}

static bool wins_head_on(const Nibbles *nibbles, uint8_t seat) {
    return WINS_HEAD_ON(nibbles, &nibbles->snakes[seat], &nibbles->snakes[seat == 0]);
}

// What is wrong with the cell that a move leads to.
static uint8_t penalty_of(const Nibbles *nibbles, CellIndex index, CellIndex rival,
                          const AiState *ai) {
    uint8_t exits = exits_of(&nibbles->field, index);
    if (exits == 0) {
        return SCORE_DEAD_END;
    }
    uint8_t penalty =
        touches(index, rival) && !wins_head_on(nibbles, ai->seat) ? SCORE_CONTESTED : 0;
    return exits == 1 && ai->skill == PLAYER_EXPERT ? penalty + SCORE_NARROW : penalty;
}

static uint8_t wanted_arrows(Memory *memory, CellIndex head, uint8_t roll) {
    static const uint8_t diagonals[] = {PAD_RIGHT | PAD_UP, PAD_RIGHT | PAD_DOWN, PAD_LEFT | PAD_UP,
                                        PAD_LEFT | PAD_DOWN};
    uint8_t moves = (uint8_t)memory->hunger;
    if (!(moves & SPELL_MOVES)) {
        return arrows_towards(head, memory->food);
    }
    if (moves % DETOUR_MOVES == 0) {
        memory->detour = diagonals[roll >> 6];
    }
    return memory->detour;
}

HOT uint8_t nibbles_policy(const void *state, AiState *ai) {
    const Nibbles *nibbles = state;
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[ai->seat];
    Memory *memory = (Memory *)ai->memory;
    uint8_t roll = (uint8_t)random_next(&ai->random);
    if (memory->last_length != (uint8_t)snake->length || ROUND_IS_OVER(nibbles)) {
        memory->last_length = (uint8_t)snake->length;
        memory->hunger = 0;
    }
    if (memory->hunger == STARVING_MOVES) {
        return ARROW(roll % DIRECTIONS);
    }
    memory->hunger++;
    if (roll < mistakes[ai->skill]) {
        return 0;
    }
    if (!IS_FOOD(CELL(field, memory->food))) {
        memory->food = choose_food(nibbles);
    }
    uint8_t skill = ai->skill;
    uint8_t heading = snake->heading;
    uint8_t nearer = wanted_arrows(memory, snake->head, roll);
    uint8_t into_loop = skill >= PLAYER_HARD ? arrow_into_loop(field, snake) : 0;
    CellIndex rival = nibbles->snake_count > 1 ? nibbles->snakes[ai->seat == 0].head : FAR_AWAY;

    // Straight on, then the two turns in an order that falls by chance.
    uint8_t best_arrow = 0;
    uint8_t best_score = 0;
    uint8_t direction = heading;
    for (uint8_t i = 0; i < 3; i++, direction = (uint8_t)(heading ^ 2 ^ ((roll ^ i) & 1))) {
        uint8_t arrow = ARROW(direction);
        uint8_t score = nearer & arrow ? SCORE_OPEN + SCORE_NEARER : SCORE_OPEN;
        score = into_loop == arrow ? score - SCORE_INTO_LOOP : score;
        if (score <= best_score) {
            continue;
        }
        CellIndex index = field_step(field, snake->head, direction);
        uint8_t cell = CELL(field, index);
        if (!IS_SAFE(cell)) {
            continue;
        }
        if (skill >= PLAYER_NORMAL) {
            score -= penalty_of(nibbles, index, rival, ai);
        }
        if (score > best_score) {
            best_score = score;
            best_arrow = arrow;
        }
    }
    return best_arrow;
}
