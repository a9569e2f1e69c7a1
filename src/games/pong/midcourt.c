// A ball's flight between the paddles: in the open, or among the ladder's bumper and blocks. A ball
// turns back from either, and a block then breaks. Most steps meet nothing, and two quick tests
// tell those from the rest.
#include "games/pong/modern.h"

enum {
    BLOCKS_LEFT = SPRITE_LEFT + FIRST_BLOCK_COLUMN * CELL_PIXELS,
    BLOCKS_TOP = SPRITE_TOP + FIELD_TOP,
};

// ## The bumper
static bool touches_bumper(uint8_t bumper_y, uint8_t x, uint8_t y) {
    return (uint8_t)(x + BALL_SIZE - 1 - BUMPER_X) < BALL_SIZE + BUMPER_WIDTH - 1 &&
           (uint8_t)(y + BALL_SIZE - 1 - bumper_y) < BALL_SIZE + BUMPER_HEIGHT - 1;
}

// It turns round at the ends of its track, and at a ball.
void pong_move_bumper(Pong *pong) {
    Ladder *ladder = &pong->ladder;
    uint8_t y = (uint8_t)(ladder->bumper_y + ladder->bumper_motion);
    if (y < BUMPER_HIGHEST || y > BUMPER_LOWEST ||
        touches_bumper(y, pong->ball.x, PIXELS(pong->ball.y))) {
        ladder->bumper_motion = (int8_t)-ladder->bumper_motion;
    } else {
        ladder->bumper_y = y;
    }
}

// ## The blocks
//
// The bits of the columns of blocks that a ball at `x` overlaps.
static uint8_t columns_at(uint8_t x) {
    static const uint8_t bits[256 / CELL_PIXELS] = {
        [BLOCKS_LEFT / CELL_PIXELS] = 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80};
    return bits[x / CELL_PIXELS] | bits[(uint8_t)(x + (BALL_SIZE - 1)) / CELL_PIXELS];
}

static uint8_t break_blocks(Ladder *ladder, uint8_t row, uint8_t columns) {
    uint8_t broken = row < FIELD_ROWS ? ladder->blocks[row] & columns : 0;
    if (broken != 0) {
        ladder->blocks[row] ^= broken;
        ladder->broken[row] |= broken;
        ladder->has_broken = true;
    }
    return broken;
}

#define ROW_AT(y) ((uint8_t)((uint8_t)((y)-BLOCKS_TOP) / CELL_PIXELS))

static Events meet_blocks(Ladder *ladder, uint8_t x, uint8_t y) {
    uint8_t columns = columns_at(x);
    uint8_t above = break_blocks(ladder, ROW_AT(y), columns);
    return above | break_blocks(ladder, ROW_AT(y + (BALL_SIZE - 1)), columns) ? EVENT_EAT : 0;
}

// Whether either edge of a ball passes into another row, or column, of cells.
static bool changes_cell(uint8_t from, uint8_t to) {
    uint8_t far_edges = (uint8_t)(from + (BALL_SIZE - 1)) ^ (uint8_t)(to + (BALL_SIZE - 1));
    return (uint8_t)((from ^ to) | far_edges) >= CELL_PIXELS;
}

// What a ball at this place would do to the bumper or the blocks, or 0 if it is clear of them.
static Events meet_obstacles(Ladder *ladder, uint8_t x, uint8_t y, bool is_in_new_cell) {
    if (ladder->bumper_y != 0 && touches_bumper(ladder->bumper_y, x, y)) {
        return EVENT_BOUNCE;
    }
    return is_in_new_cell ? meet_blocks(ladder, x, y) : 0;
}

// ## In the open
//
// Most pixels are in the open, where there is nothing to look out for. Returns how many are left
// once the ball comes near something.
uint8_t pong_fly_in_the_open(const Pong *pong, Ball *ball, uint8_t pixels) {
    for (; pixels > 0; pixels--) {
        uint16_t y = (uint16_t)(ball->y + (uint16_t)ball->slope);
        if ((uint8_t)(ball->x - pong->open_x) >= pong->open_width ||
            (uint8_t)(PIXELS(y) - COURT_TOP) >= BALL_LOWEST - COURT_TOP) {
            break;
        }
        ball->y = y;
        ball->x = NEXT_X(ball);
    }
    return pixels;
}

// ## Coming near
//
// These two look at the box that a ball could sweep in this step: `pixels` to each side, and `rise`
// above and below.
static bool is_near_bumper(uint8_t bumper_y, const Ball *ball, uint8_t pixels, uint8_t rise) {
    uint8_t across = (uint8_t)(ball->x + pixels + (BALL_SIZE - 1) - BUMPER_X);
    if (across >= (uint8_t)(2 * pixels + (BALL_SIZE + BUMPER_WIDTH - 1))) {
        return false;
    }
    uint8_t down = (uint8_t)(PIXELS(ball->y) + rise + (BALL_SIZE - 1) - bumper_y);
    return down < (uint8_t)(2 * rise + (BALL_SIZE + BUMPER_HEIGHT - 1));
}

static bool is_near_blocks(const uint8_t *blocks, const Ball *ball, uint8_t pixels, uint8_t rise) {
    uint8_t y = PIXELS(ball->y);
    uint8_t row = y < (uint8_t)(BLOCKS_TOP + rise) ? 0 : ROW_AT(y - rise);
    uint8_t last = ROW_AT(y + rise + (BALL_SIZE - 1));
    uint8_t nearby = 0;
    for (; row <= last && row < FIELD_ROWS; row++) {
        nearby |= blocks[row];
    }
    uint8_t x = ball->x;
    return nearby != 0 &&
           (nearby & (columns_at(x - pixels) | columns_at(x) | columns_at(x + pixels)));
}

bool pong_is_near_obstacle(const Ladder *ladder, const Ball *ball, uint8_t pixels) {
    enum { LONGEST_STEP = 12, NEAREST = BLOCKS_LEFT - BALL_SIZE - LONGEST_STEP };
    if ((uint8_t)(ball->x - NEAREST) > BLOCK_COLUMNS * CELL_PIXELS + BALL_SIZE + 2 * LONGEST_STEP) {
        return false;
    }
    uint8_t rise = (uint8_t)(pixels + pixels / 2 + 1); // no slope is as steep
    return (ladder->bumper_y != 0 && is_near_bumper(ladder->bumper_y, ball, pixels, rise)) ||
           is_near_blocks(ladder->blocks, ball, pixels, rise);
}

// ## Flying among them
static Events move_down(Pong *pong, Ball *ball, uint16_t y) {
    uint8_t to = PIXELS(y);
    Events events = meet_obstacles(&pong->ladder, ball->x, to, changes_cell(PIXELS(ball->y), to));
    if (events == 0) {
        ball->y = y;
    } else {
        pong_deflect(pong, ball, (int16_t)-ball->slope);
        pong->ladder.deflections++;
    }
    return events;
}

static Events move_across(Pong *pong, Ball *ball) {
    uint8_t x = NEXT_X(ball);
    Events events = meet_obstacles(&pong->ladder, x, PIXELS(ball->y), changes_cell(ball->x, x));
    if (events == 0) {
        ball->x = x;
    } else {
        ball->towards ^= 1;
        pong_deflect(pong, ball, ball->slope);
        pong->ladder.deflections++;
    }
    return events;
}

// The obstacles are more than a step's flight from the paddles, so a step meets one or the other.
Events pong_fly_among_obstacles(Pong *pong, Ball *ball, uint8_t pixels) {
    Events events = 0;
    for (; pixels > 0; pixels--) {
        uint16_t y = pong_next_y(pong, ball, &events);
        events |= move_down(pong, ball, y);
        events |= move_across(pong, ball);
    }
    return events;
}
