// # Equal food at the start
//
// Rivals' first apples are dealt like cards, one to each snake in a set. The apples of a set lie
// equally far from their snakes, and each is nearer to its own snake than to any other.
#include "games/nibbles/modern.h"

// On a crowded field the dealing stops after so many failed sets in a row, and the rest fall at
// random.
enum { MAX_FAILURES = 32, TRIES_AN_APPLE = 8 };

// Returns OUTSIDE if something is in the way.
static Spot go(const Field *field, Spot spot, uint8_t direction, uint8_t moves) {
    for (; moves > 0 && spot != OUTSIDE; moves--) {
        spot = field_step(field, spot, direction);
        spot = IS_SOLID(field->cells[spot]) ? OUTSIDE : spot;
    }
    return spot;
}

// Walks so many moves from the head, with one turn at most. Returns where that ends, or OUTSIDE if
// no apple of this snake's may lie there.
static Spot try_walk(Nibbles *nibbles, const Snake *snake, uint8_t moves) {
    const Field *field = &nibbles->field;
    uint8_t first_leg = (uint8_t)random_below(&nibbles->random, moves) + 1;
    uint8_t bits = (uint8_t)random_next(&nibbles->random);
    uint8_t direction = bits & 3;
    uint8_t turn = (uint8_t)(direction ^ 2 ^ (bits >> 2 & 1));
    Spot spot = go(field, go(field, snake->head, direction, first_leg), turn, moves - first_leg);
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
    uint8_t moves = (uint8_t)random_below(&nibbles->random, reach) + 2;
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->sown = OUTSIDE;
        for (uint8_t tries = TRIES_AN_APPLE; snake->sown == OUTSIDE; tries--) {
            if (tries == 0) {
                return false;
            }
            snake->sown = try_walk(nibbles, snake, moves);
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
