// # Apples, bonus fruit, power-ups and keys
#include "games/nibbles/modern.h"

enum { APPLE_POINTS = 1, BONUS_POINTS = 5 };
enum { SHRINK_CELLS = 8, SLOW_MOVES = 48, GHOST_MOVES = 48, MAX_LIVES = 9 };

// A rising speed takes a frame off each move after every few apples that each snake has eaten.
enum { APPLES_A_SPEED_UP = 4, FASTEST_RISING_FRAMES = 4 };

void nibbles_touch(Nibbles *nibbles, CellIndex index) {
    if (nibbles->touched_count < MAX_TOUCHED) {
        nibbles->touched[nibbles->touched_count] = index;
    }
    if (nibbles->touched_count <= MAX_TOUCHED) {
        nibbles->touched_count++;
    }
}

// Only a lone snake scores for what it eats. Among rivals, the score counts rounds.
void nibbles_add_points(Nibbles *nibbles, uint16_t points) {
    if (nibbles->snake_count == 1) {
        uint16_t score = nibbles->standing.record + points;
        score = score < points ? UINT16_MAX : score;
        nibbles->standing.score[0] = score;
        nibbles->standing.record = score;
    }
}

// ## The bonus
//
// It is a fruit or a power-up, and there is one at a time.
static uint8_t choose_bonus(Nibbles *nibbles) {
    if (nibbles->power_ups == 0 || nibbles->is_fruit_next) {
        nibbles->is_fruit_next = false;
        return CELL_BONUS;
    }
    nibbles->is_fruit_next = nibbles->snake_count == 1;
    uint8_t number;
    do {
        number = random_next(&nibbles->random) & 3;
    } while (!(nibbles->power_ups >> number & 1));
    return (uint8_t)(CELL_SHRINK + number * CELL_VARIANT);
}

// It stays long enough to be reached, but not for a detour.
static void offer_bonus(Nibbles *nibbles) {
    Field *field = &nibbles->field;
    CellIndex index = field_drop(field, &nibbles->random, choose_bonus(nibbles));
    if (index != OUTSIDE) {
        uint8_t corner_to_corner = (uint8_t)(field->columns + field->rows);
        nibbles->bonus = index;
        nibbles->bonus_moves = (uint8_t)(corner_to_corner - corner_to_corner / 4);
        nibbles->apples_since_bonus = 0;
    }
}

void nibbles_age_bonus(Nibbles *nibbles) {
    if (nibbles->bonus_moves == 0) {
        nibbles->bonus = OUTSIDE;
    } else if (CELL(&nibbles->field, nibbles->bonus) & CELL_SNAKE) {
        nibbles->bonus_moves = 0;
    } else if (--nibbles->bonus_moves == 0) {
        field_release(&nibbles->field, nibbles->bonus);
    }
}

// ## Apples
//
// When no cell is free, a new apple takes the bonus's place. Failing that there is one apple fewer,
// and a field with none left is full.
static CellIndex replace_apple(Nibbles *nibbles) {
    CellIndex index = field_drop(&nibbles->field, &nibbles->random, CELL_APPLE);
    if (index == OUTSIDE && nibbles->bonus_moves > 0) {
        index = nibbles->bonus;
        CELL(&nibbles->field, index) = CELL_APPLE;
        nibbles->bonus_moves = 0;
    }
    if (index == OUTSIDE) {
        nibbles->apples--;
    }
    nibbles->newest_apple = index;
    return index;
}

// In version 2, an apple for which there was no room falls once there is some.
void nibbles_restock(Nibbles *nibbles) {
    if (nibbles->field.free_cells > 0) {
        nibbles->apples++;
        nibbles_touch(nibbles, replace_apple(nibbles));
    }
}

static void speed_up(Nibbles *nibbles) {
    if (++nibbles->apples_since_speed_up == (uint8_t)(APPLES_A_SPEED_UP * nibbles->snake_count)) {
        nibbles->apples_since_speed_up = 0;
        if (nibbles->frames_a_move > FASTEST_RISING_FRAMES) {
            nibbles->frames_a_move--;
        }
    }
}

static void eat_apple(Nibbles *nibbles, Snake *snake) {
    nibbles_add_points(nibbles, APPLE_POINTS);
    snake->spawned = OUTSIDE;
    if (snake->target_cell & CELL_NO_SPAWN) {
        nibbles->fixed_apples--;
    } else if (nibbles->apples > nibbles->first_apples) {
        nibbles->apples--; // it was placed only to make the shares equal
    } else {
        snake->spawned = replace_apple(nibbles);
    }
    if (nibbles->speed == SPEED_RISING) {
        speed_up(nibbles);
    }
    if (nibbles->apples_a_bonus == 0) {
        return;
    }
    if (nibbles->apples_since_bonus < nibbles->apples_a_bonus) {
        nibbles->apples_since_bonus++;
    }
    if (nibbles->apples_since_bonus == nibbles->apples_a_bonus && nibbles->bonus == OUTSIDE) {
        offer_bonus(nibbles);
    }
}

// ## Keys and power-ups
static void open_door(Nibbles *nibbles, CellIndex index) {
    uint8_t *cell = &CELL(&nibbles->field, index);
    if (CONTENT(*cell) == CELL_DOOR) {
        *cell = CELL_NO_SPAWN;
        nibbles_touch(nibbles, index);
    }
}

static const Object *next_door(const Object *object) {
    while (object->cell != CELL_DOOR && object->cell != CELL_FREE) {
        object++;
    }
    return object;
}

static void open_doors(Nibbles *nibbles, CellIndex key) {
    uint16_t number = nibbles_object_at(nibbles, key)->link;
    for (const Object *door = next_door(OBJECTS(nibbles)); door->cell != CELL_FREE;
         door = next_door(door + 1)) {
        if (door->link == number) {
            open_door(nibbles, door->index);
        }
    }
}

// A short snake loses half of itself at most.
static void shrink(Snake *snake) {
    uint16_t half = snake->length / 2;
    snake->shrinkage = half < SHRINK_CELLS ? (uint8_t)half : SHRINK_CELLS;
}

// Where length counts, it is the rivals that shrink.
static void take_shrink(Nibbles *nibbles, const Snake *taker) {
    FOR_EACH_SNAKE(snake, nibbles) {
        if (LENGTH_COUNTS(nibbles) ? snake != taker && !snake->has_crashed : snake == taker) {
            shrink(snake);
        }
    }
}

static void gain_life(Nibbles *nibbles, Snake *snake) {
    if (nibbles->snake_count > 1) {
        snake->has_shield = true;
    } else if (nibbles->lives < MAX_LIVES) {
        nibbles->lives++;
    }
}

HOT Events nibbles_eat(Nibbles *nibbles, Snake *snake) {
    switch (CONTENT(snake->target_cell)) {
    case CELL_APPLE:
        eat_apple(nibbles, snake);
        return EVENT_EAT;
    case CELL_BONUS:
        nibbles_add_points(nibbles, BONUS_POINTS);
        return EVENT_BONUS;
    case CELL_KEY:
        open_doors(nibbles, snake->head);
        break;
    case CELL_SHRINK:
        take_shrink(nibbles, snake);
        break;
    case CELL_SLOW:
        nibbles->slow_moves = SLOW_MOVES;
        break;
    case CELL_GHOST:
        snake->ghost_moves = GHOST_MOVES;
        break;
    default:
        gain_life(nibbles, snake);
    }
    return EVENT_POWER;
}
