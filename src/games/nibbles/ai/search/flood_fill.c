#include "games/nibbles/ai/search/flood_fill.h"

#include "base/bytes.h"

typedef struct {
    uint8_t mistakes;  // out of 256 moves, how many it makes without looking
    uint16_t max_room; // how many cells ahead it can tell room from a trap
    uint8_t greed;     // what a move nearer to food is worth, in cells of territory
    bool wants_territory;
} Skill;

static const Skill skills[] = {
    [PLAYER_EASY] = {.mistakes = 12, .max_room = 1, .greed = 1},
    [PLAYER_NORMAL] = {.mistakes = 2, .max_room = 12, .greed = 1},
    [PLAYER_HARD] = {.max_room = 150, .greed = 1},
    [PLAYER_EXPERT] = {.max_room = UINT16_MAX, .greed = 12, .wants_territory = true},
    [PLAYER_MASTER] = {.max_room = UINT16_MAX, .greed = 12, .wants_territory = true},
};

// Where length counts, a player who wants territory gives up more of it for food, and values the
// food that lies in it. Both are in cells, and were found by trying.
enum { GREED_FOR_LENGTH = 100, WORTH_OF_FOOD = 30 };

enum { NEVER = UINT16_MAX, MINE = 1, THEIRS = 2, FAR = 512 };
enum { SCORE_TRAPPED = -2000000, SCORE_HEAD_ON = -500000, SCORE_A_CELL_IN_A_TRAP = 100 };

// Room for the floods of one move.
typedef struct {
    uint16_t opens_at[OUTSIDE + 1]; // the first move from now in which each cell is safe
    uint16_t reached_at[OUTSIDE + 1];
    uint8_t reached_by[OUTSIDE + 1];
    CellIndex queue[OUTSIDE + 1];
} FloodFill;

// What one flood found.
typedef struct {
    int32_t cells[3]; // reached first by MINE and by THEIRS
    int32_t food[3];  // on those cells
    int32_t to_food;
    bool finds_tail; // it can follow a body's end, and so wait for ever
} Outlook;

// ## When each cell is safe
static void time_cells(FloodFill *fill, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (CellIndex index = INDEX_AT(0, y); index < INDEX_AT(field->columns, y); index++) {
            fill->opens_at[index] = IS_SOLID(CELL(field, index)) ? NEVER : 0;
        }
    }
    fill->opens_at[OUTSIDE] = NEVER;
    FOR_EACH_SNAKE(snake, nibbles) {
        CellIndex index = snake->tail;
        for (uint16_t i = 1; i <= snake->length; i++) {
            fill->opens_at[index] = i + snake->growth;
            index = nibbles_along_body(field, snake, index);
        }
    }
}

// ## Flooding
//
// Both snakes spread from the cells that they move to, and each cell goes to the one that is there
// first. A meal on the way holds a tail back, so a body counts as gone one move late.
static Outlook flood(FloodFill *fill, const Nibbles *nibbles, CellIndex mine, CellIndex theirs,
                     int32_t enough) {
    const Field *field = &nibbles->field;
    Outlook outlook = {.to_food = FAR};
    bytes_clear(fill->reached_by, INDEX_AT(0, field->rows));
    uint32_t count = 0;
    for (uint8_t who = THEIRS; who >= MINE; who--) {
        CellIndex start = who == MINE ? mine : theirs;
        if (start != OUTSIDE) {
            fill->queue[count++] = start;
            fill->reached_at[start] = 1;
            fill->reached_by[start] = who;
        }
    }
    for (uint32_t i = 0; i < count && (outlook.cells[MINE] < enough || outlook.to_food == FAR);
         i++) {
        CellIndex index = fill->queue[i];
        uint8_t who = fill->reached_by[index];
        uint16_t time = fill->reached_at[index];
        bool is_food = IS_FOOD(CELL(field, index));
        outlook.cells[who]++;
        outlook.food[who] += is_food;
        if (who == MINE) {
            outlook.finds_tail |= fill->opens_at[index] > 0 && time > 1;
            outlook.to_food = is_food && time < outlook.to_food ? time : outlook.to_food;
        }
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
            CellIndex next = destination(nibbles, index, direction);
            if (fill->opens_at[next] <= time && fill->reached_by[next] == 0) {
                fill->reached_by[next] = who;
                fill->reached_at[next] = time + 1;
                fill->queue[count++] = next;
            }
        }
    }
    return outlook;
}

// ## Scoring a move
static int32_t score_outlook(FloodFill *fill, const Nibbles *nibbles, const AiState *ai,
                             CellIndex mine, CellIndex theirs) {
    const Skill *skill = &skills[ai->skill];
    const Snake *snake = &nibbles->snakes[ai->seat];
    int32_t wanted = 2 * (snake->length + snake->growth) + 8;
    wanted = wanted < skill->max_room ? wanted : skill->max_room;
    Outlook outlook = flood(fill, nibbles, mine, theirs, theirs == OUTSIDE ? wanted : INT32_MAX);
    bool wants_length = skill->wants_territory && LENGTH_COUNTS(nibbles);
    int32_t score = -outlook.to_food * (wants_length ? GREED_FOR_LENGTH : skill->greed);
    if (theirs != OUTSIDE) {
        score += outlook.cells[MINE] - outlook.cells[THEIRS];
        score += wants_length ? (outlook.food[MINE] - outlook.food[THEIRS]) * WORTH_OF_FOOD : 0;
    }
    if (outlook.cells[MINE] < wanted && !outlook.finds_tail) {
        score += SCORE_TRAPPED + outlook.cells[MINE] * SCORE_A_CELL_IN_A_TRAP;
    }
    return score;
}

// Where a snake can go next, or OUTSIDE.
static CellIndex move_of(const FloodFill *fill, const Nibbles *nibbles, const Snake *snake,
                         uint8_t direction) {
    CellIndex index = destination(nibbles, snake->head, direction);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): every cell has been timed
    return direction != OPPOSITE(snake->heading) && fill->opens_at[index] <= 1 ? index : OUTSIDE;
}

static const Snake *nearest_rival(const Nibbles *nibbles, const Snake *snake) {
    const Snake *nearest = NULL;
    uint8_t shortest = UINT8_MAX;
    FOR_EACH_SNAKE(other, nibbles) {
        uint8_t distance = field_distance(&nibbles->field, snake->head, other->head);
        if (other != snake && !other->has_crashed && distance < shortest) {
            nearest = other;
            shortest = distance;
        }
    }
    return nearest;
}

// Whether a rival could go to the same cell and not lose, or keep its tail there by eating.
static bool is_contested(const FloodFill *fill, const Nibbles *nibbles, const Snake *snake,
                         CellIndex mine) {
    FOR_EACH_SNAKE(rival, nibbles) {
        for (uint8_t direction = 0; rival != snake && !rival->has_crashed && direction < DIRECTIONS;
             direction++) {
            CellIndex theirs = move_of(fill, nibbles, rival, direction);
            if ((theirs == mine && !WINS_HEAD_ON(nibbles, snake, rival)) ||
                (mine == rival->tail && IS_APPLE(CELL(&nibbles->field, theirs)))) {
                return true;
            }
        }
    }
    return false;
}

// A player who wants territory scores a move by the nearest rival's best reply: minimax, one move
// deep.
static int32_t score_move(FloodFill *fill, const Nibbles *nibbles, const AiState *ai,
                          CellIndex mine) {
    const Snake *snake = &nibbles->snakes[ai->seat];
    const Snake *rival = skills[ai->skill].wants_territory ? nearest_rival(nibbles, snake) : NULL;
    int32_t worst = INT32_MAX;
    for (uint8_t direction = 0; rival != NULL && direction < DIRECTIONS; direction++) {
        CellIndex theirs = move_of(fill, nibbles, rival, direction);
        if (theirs != OUTSIDE && theirs != mine) {
            int32_t score = score_outlook(fill, nibbles, ai, mine, theirs);
            worst = score < worst ? score : worst;
        }
    }
    if (worst == INT32_MAX) {
        worst = score_outlook(fill, nibbles, ai, mine, OUTSIDE);
    }
    return is_contested(fill, nibbles, snake, mine) ? worst + SCORE_HEAD_ON : worst;
}

uint8_t flood_fill_policy(const Nibbles *nibbles, AiState *ai, Mood mood) {
    const Snake *snake = &nibbles->snakes[ai->seat];
    uint16_t noise = mood == MOOD_RESTLESS ? FAR * 32 : 8;
    if (random_below(&ai->random, 256) < skills[ai->skill].mistakes) {
        return 0;
    }
    FloodFill room;
    FloodFill *fill = &room;
    time_cells(fill, nibbles);
    int32_t best_score = INT32_MIN;
    uint8_t best_arrow = 0;
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        CellIndex index = move_of(fill, nibbles, snake, direction);
        if (index == OUTSIDE) {
            continue;
        }
        // Of equal moves it mostly takes the straight one, which leaves fewer holes behind.
        int32_t score = mood == MOOD_RECKLESS ? -flood(fill, nibbles, index, OUTSIDE, 0).to_food
                                              : score_move(fill, nibbles, ai, index);
        score = score * 16 + (direction == snake->heading ? 6 : 0);
        score += random_below(&ai->random, noise);
        if (score > best_score) {
            best_score = score;
            best_arrow = ARROW(direction);
        }
    }
    return best_arrow;
}
