// # Equal food at the start
//
// Rivals' first apples are dealt like cards, one to each snake in a set. The apples of a set lie
// the same walk away from their snakes, and each is nearer to its own snake than to any other.
#include "games/nibbles/modern.h"

// On a crowded field the dealing stops after so many failures in a row, and the rest fall at
// random.
enum { MAX_FAILURES = 96 };

// First to one side, and then ahead or back, as a snake sees it.
typedef struct {
    uint8_t sideways, lengthways;
    bool is_to_the_right, is_back;
} Walk;

static const uint8_t right_of[DIRECTIONS] = {
    [RIGHT] = DOWN, [LEFT] = UP, [UP] = RIGHT, [DOWN] = LEFT};

// Returns OUTSIDE if something is in the way.
static Spot go(const Field *field, Spot spot, uint8_t direction, uint8_t moves) {
    for (; moves > 0 && spot != OUTSIDE; moves--) {
        spot = field_step(field, spot, direction);
        spot = IS_SOLID(field->cells[spot]) ? OUTSIDE : spot;
    }
    return spot;
}

// Where the walk ends, or OUTSIDE if no apple of this snake's may lie there.
static Spot place_for(const Nibbles *nibbles, const Snake *snake, const Walk *walk) {
    const Field *field = &nibbles->field;
    uint8_t side = right_of[snake->heading];
    uint8_t moves = walk->sideways + walk->lengthways;
    Spot spot =
        go(field, snake->head, walk->is_to_the_right ? side : OPPOSITE(side), walk->sideways);
    spot = go(field, spot, walk->is_back ? OPPOSITE(snake->heading) : snake->heading,
              walk->lengthways);
    if (field->cells[spot] != CELL_FREE || field_distance(field, snake->head, spot) != moves) {
        return OUTSIDE;
    }
    FOR_EACH_SNAKE(other, nibbles) {
        if (other != snake && field_distance(field, other->head, spot) <= moves) {
            return OUTSIDE;
        }
    }
    return spot;
}

static bool deal_set(Nibbles *nibbles) {
    Field *field = &nibbles->field;
    uint8_t reach = (uint8_t)(field->columns + field->rows) / 4;
    uint8_t bits = (uint8_t)random_next(&nibbles->random);
    Walk walk;
    walk.sideways = (uint8_t)random_below(&nibbles->random, reach);
    walk.lengthways = (uint8_t)random_below(&nibbles->random, reach);
    walk.is_to_the_right = (bits & 1) != 0;
    walk.is_back = (bits & 2) != 0;
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->sown = place_for(nibbles, snake, &walk);
        if (snake->sown == OUTSIDE) {
            return false;
        }
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        field->cells[snake->sown] = CELL_APPLE;
        field_claim(field, snake->sown);
        nibbles->newest_apple = snake->sown;
        nibbles->apples++;
    }
    return true;
}

// The last set is dealt whole, so there may be a few more apples than were asked for.
void nibbles_deal_apples(Nibbles *nibbles) {
    uint8_t failures = 0;
    while (nibbles->apples < nibbles->first_apples && failures < MAX_FAILURES) {
        failures = deal_set(nibbles) ? 0 : failures + 1;
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->sown = OUTSIDE;
    }
}
