#include "games/nibbles/ai/search/survey.h"

#include "core/bytes.h"

typedef struct {
    uint8_t lapses;     // out of 256 moves, how many it makes without looking
    uint16_t most_room; // how many cells ahead it can tell room from a trap
    uint8_t greed;      // what a move nearer to food is worth, in cells of territory
    bool wants_territory;
} Skill;

static const Skill skills[] = {
    [PLAYER_EASY] = {.lapses = 12, .most_room = 1, .greed = 1},
    [PLAYER_NORMAL] = {.lapses = 2, .most_room = 12, .greed = 1},
    [PLAYER_HARD] = {.most_room = 150, .greed = 1},
    [PLAYER_EXPERT] = {.most_room = UINT16_MAX, .greed = 12, .wants_territory = true},
};

enum { NEVER = UINT16_MAX, MINE = 1, THEIRS = 2, FAR = 512 };
enum { MARK_TRAPPED = -2000000, MARK_HEAD_ON = -500000, MARK_A_CELL_IN_A_TRAP = 100 };

// What one flood found.
typedef struct {
    int32_t cells[3]; // reached first by MINE and by THEIRS
    int32_t to_food;
    bool finds_tail; // it can follow a body's end, and so wait for ever
} Outlook;

// ## When each cell is safe
static void time_cells(Survey *survey, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (Spot spot = SPOT(0, y); spot < SPOT(field->columns, y); spot++) {
            survey->opens_at[spot] = field->cells[spot] < CELL_WALL ? 0 : NEVER;
        }
    }
    survey->opens_at[OUTSIDE] = NEVER;
    for (uint8_t side = 0; side < nibbles->snake_count; side++) {
        const Snake *snake = &nibbles->snakes[side];
        Spot spot = snake->tail;
        for (uint16_t i = 1; i <= snake->length; i++) {
            survey->opens_at[spot] = i + snake->growth;
            spot = field_neighbor(field, spot, field->cells[spot] & CELL_WAY_OUT);
        }
    }
}

// ## Flooding
//
// Both snakes spread from the cells that they move to, and each cell goes to the one that is there
// first. A meal on the way holds a tail back, so a body counts as gone one move late.
static Outlook flood(Survey *survey, const Field *field, Spot mine, Spot theirs, int32_t enough) {
    Outlook outlook = {.to_food = FAR};
    bytes_clear(survey->reached_by, SPOT(0, field->rows));
    uint32_t count = 0;
    for (uint8_t who = THEIRS; who >= MINE; who--) {
        Spot start = who == MINE ? mine : theirs;
        if (start != OUTSIDE) {
            survey->queue[count++] = start;
            survey->reached_at[start] = 1;
            survey->reached_by[start] = who;
        }
    }
    for (uint32_t i = 0; i < count && (outlook.cells[MINE] < enough || outlook.to_food == FAR);
         i++) {
        Spot spot = survey->queue[i];
        uint8_t who = survey->reached_by[spot];
        uint16_t time = survey->reached_at[spot];
        bool is_food = field->cells[spot] == CELL_APPLE || field->cells[spot] == CELL_BONUS;
        outlook.cells[who]++;
        if (who == MINE) {
            outlook.finds_tail |= survey->opens_at[spot] > 0 && time > 1;
            outlook.to_food = is_food && time < outlook.to_food ? time : outlook.to_food;
        }
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
            Spot next = field_neighbor(field, spot, direction);
            if (survey->opens_at[next] <= time && survey->reached_by[next] == 0) {
                survey->reached_by[next] = who;
                survey->reached_at[next] = time + 1;
                survey->queue[count++] = next;
            }
        }
    }
    return outlook;
}

// ## Marking a move
static int32_t mark_outlook(Survey *survey, const Nibbles *nibbles, const Brain *brain, Spot mine,
                            Spot theirs) {
    const Skill *skill = &skills[brain->skill];
    int32_t wanted = 2 * nibbles->snakes[brain->side].length + 8;
    wanted = wanted < skill->most_room ? wanted : skill->most_room;
    Outlook outlook =
        flood(survey, &nibbles->field, mine, theirs, theirs == OUTSIDE ? wanted : INT32_MAX);
    int32_t mark = -outlook.to_food * skill->greed;
    if (theirs != OUTSIDE) {
        mark += outlook.cells[MINE] - outlook.cells[THEIRS];
    }
    if (outlook.cells[MINE] < wanted && !outlook.finds_tail) {
        mark += MARK_TRAPPED + outlook.cells[MINE] * MARK_A_CELL_IN_A_TRAP;
    }
    return mark;
}

// Where a snake can go next, or OUTSIDE.
static Spot move_of(const Survey *survey, const Field *field, const Snake *snake,
                    uint8_t direction) {
    Spot spot = field_neighbor(field, snake->head, direction);
    return direction != OPPOSITE(snake->heading) && survey->opens_at[spot] <= 1 ? spot : OUTSIDE;
}

// A careful player marks a move by the rival's best reply.
static int32_t mark_move(Survey *survey, const Nibbles *nibbles, const Brain *brain, Spot mine) {
    const Skill *skill = &skills[brain->skill];
    int32_t worst = INT32_MAX;
    int32_t risk = 0;
    for (uint8_t direction = 0; nibbles->snake_count == SIDES && direction < DIRECTIONS;
         direction++) {
        const Snake *rival = &nibbles->snakes[brain->side ^ 1];
        Spot theirs = move_of(survey, &nibbles->field, rival, direction);
        bool holds_tail = mine == rival->tail && nibbles->field.cells[theirs] == CELL_APPLE;
        if (theirs == mine || holds_tail) {
            risk = MARK_HEAD_ON;
        } else if (theirs != OUTSIDE && skill->wants_territory) {
            int32_t mark = mark_outlook(survey, nibbles, brain, mine, theirs);
            worst = mark < worst ? mark : worst;
        }
    }
    return risk +
           (worst != INT32_MAX ? worst : mark_outlook(survey, nibbles, brain, mine, OUTSIDE));
}

// A snake that has gone hungry for long is going in circles, and chance leads it out.
static uint16_t restlessness(Survey *survey, const Nibbles *nibbles, const Snake *snake) {
    survey->hunger = snake->length != survey->last_length ? 0 : (uint16_t)(survey->hunger + 1);
    survey->last_length = snake->length;
    return survey->hunger > 2 * nibbles->field.columns * nibbles->field.rows ? FAR * 32 : 0;
}

uint8_t survey_think(Survey *survey, const Nibbles *nibbles, Brain *brain) {
    const Snake *snake = &nibbles->snakes[brain->side];
    uint16_t restless = restlessness(survey, nibbles, snake);
    if (random_below(&brain->random, 256) < skills[brain->skill].lapses) {
        return 0;
    }
    time_cells(survey, nibbles);
    int32_t best_mark = INT32_MIN;
    uint8_t best_arrow = 0;
    for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
        Spot spot = move_of(survey, &nibbles->field, snake, direction);
        if (spot == OUTSIDE) {
            continue;
        }
        // Of equal moves it mostly takes the straight one, which leaves fewer holes behind.
        int32_t mark =
            mark_move(survey, nibbles, brain, spot) * 16 + (direction == snake->heading ? 6 : 0);
        mark += random_below(&brain->random, restless + 8);
        if (mark > best_mark) {
            best_mark = mark;
            best_arrow = ARROW(direction);
        }
    }
    return best_arrow;
}
