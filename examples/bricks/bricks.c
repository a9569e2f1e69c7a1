// # Add a game
//
// This is Bricks: knock down a wall with a ball. The arrows move the paddle, B makes it dash, and A
// serves. No port or menu knows of it, and `make example` builds it for all three machines. To
// begin a game of your own, copy this folder: docs/add-a-game.md has the steps.
#include "base/checksum.h"
#include "core/art.h"
#include "core/game.h"

// The build makes these from art.txt. The two sprites are in the order of their shapes.
extern const Art bricks_art;
extern const Look bricks_modern_look;
enum { PADDLE, BALL };

// Places are pixels of the screen. The ball's are in 256ths, so their high byte is the pixel.
enum { COLUMNS = 20, ROWS = 17, FIRST_BRICK_ROW = 3, BRICK_ROWS = 4, MARGIN = 3 };
enum { BRICKS = BRICK_ROWS * (COLUMNS - 2 * MARGIN) };
enum { PADDLE_WIDTH = 24, PADDLE_HEIGHT = 4, PADDLE_HIGHEST = 112, PADDLE_LOWEST = 136 };
enum { BALL_RADIUS = 2, FIRST_SPEED = 288, SPEED_A_BRICK = 4, SLANT_A_PIXEL = 24 };
enum { STEPS_TO_SERVE = 180 };
#define PIXEL(fixed) ((uint8_t)((fixed) >> 8))

// ## The state and the options
//
// All that the game remembers is plain data. An option becomes a row in the menus, a flag and a
// setting.
typedef struct {
    Standing standing;
    uint16_t x, y; // of the ball's middle
    int16_t dx, dy;
    uint8_t paddle_x, paddle_y;
    uint8_t lives;
    uint8_t serve_steps; // while the ball sits on the paddle; 0 in play
    uint8_t broken_column, broken_row;
    uint8_t cells[ROWS][COLUMNS];
} Bricks;

static const Option options[] = {
    {.name = "lives", .label = "Lives", .min = 1, .max = 9, .default_value = 3},
};

// ## The rules
static void hold_ball(Bricks *game) {
    game->x = (uint16_t)((game->paddle_x + PADDLE_WIDTH / 2U) << 8);
    game->y = (uint16_t)((uint16_t)(game->paddle_y - BALL_RADIUS) << 8);
}

static Events start(void *state, const Setup *setup) {
    Bricks *game = state;
    for (uint8_t row = 0; row < ROWS; row++) {
        uint8_t course = (uint8_t)(row - FIRST_BRICK_ROW);
        for (uint8_t column = 0; column < COLUMNS; column++) {
            if (row == 0 || column == 0 || column == COLUMNS - 1) {
                game->cells[row][column] = KIND_WALL;
            } else if (course < BRICK_ROWS && column >= MARGIN && column < COLUMNS - MARGIN) {
                game->cells[row][column] = KIND_BRICK + course;
            }
        }
    }
    game->lives = (uint8_t)setup->values[0];
    game->paddle_x = (SCREEN_WIDTH - PADDLE_WIDTH) / 2;
    game->paddle_y = PADDLE_LOWEST;
    game->dx = setup->seed % 2 ? 4 * SLANT_A_PIXEL : -4 * SLANT_A_PIXEL;
    game->serve_steps = STEPS_TO_SERVE;
    hold_ball(game);
    return 0;
}

static void move_paddle(Bricks *game, uint8_t pad) {
    for (uint8_t pixels = pad & PAD_B ? 4 : 2; pixels > 0; pixels--) {
        if ((pad & PAD_LEFT) && game->paddle_x > CELL_PIXELS) {
            game->paddle_x--;
        } else if ((pad & PAD_RIGHT) &&
                   game->paddle_x < SCREEN_WIDTH - CELL_PIXELS - PADDLE_WIDTH) {
            game->paddle_x++;
        }
    }
    if ((pad & PAD_UP) && game->paddle_y > PADDLE_HIGHEST) {
        game->paddle_y--;
    } else if ((pad & PAD_DOWN) && game->paddle_y < PADDLE_LOWEST) {
        game->paddle_y++;
    }
}

static void send_ball_up(Bricks *game) {
    game->dy = (int16_t) - (FIRST_SPEED + (int16_t)game->standing.score[0] * SPEED_A_BRICK);
}

// What the ball meets at this pixel: a wall, a brick, which breaks, or nothing.
static Events strike(Bricks *game, uint8_t x, uint8_t y) {
    uint8_t column = x / CELL_PIXELS;
    uint8_t row = (uint8_t)(y - FIELD_TOP) / CELL_PIXELS;
    uint8_t kind = row < ROWS ? game->cells[row][column] : KIND_EMPTY;
    if (kind < KIND_BRICK) {
        return kind == KIND_WALL ? EVENT_BOUNCE : 0;
    }
    game->cells[row][column] = KIND_EMPTY;
    game->broken_column = column;
    game->broken_row = row;
    game->standing.record = ++game->standing.score[0];
    return EVENT_EAT;
}

// The ball moves across and then down, and turns back from the first thing that its front meets.
static Events move_ball(Bricks *game) {
    uint16_t x = game->x + (uint16_t)game->dx;
    uint16_t y = game->y + (uint16_t)game->dy;
    Events events =
        strike(game, (uint8_t)(PIXEL(x) + (game->dx < 0 ? -BALL_RADIUS : 1)), PIXEL(game->y));
    if (events != 0) {
        game->dx = (int16_t)-game->dx;
        return events;
    }
    game->x = x;
    events = strike(game, PIXEL(x), (uint8_t)(PIXEL(y) + (game->dy < 0 ? -BALL_RADIUS : 1)));
    if (events != 0) {
        game->dy = (int16_t)-game->dy;
        return events;
    }
    game->y = y;

    // The further from the paddle's middle it lands, the more it slants.
    uint8_t along = (uint8_t)(PIXEL(x) + BALL_RADIUS - game->paddle_x);
    uint8_t depth = (uint8_t)(PIXEL(y) + BALL_RADIUS - game->paddle_y);
    if (game->dy < 0 || along > PADDLE_WIDTH + 2 * BALL_RADIUS || depth > PADDLE_HEIGHT) {
        return 0;
    }
    game->dx =
        (int16_t)((along - PADDLE_WIDTH / 2 - BALL_RADIUS) * SLANT_A_PIXEL + SLANT_A_PIXEL / 2);
    send_ball_up(game);
    return EVENT_HIT;
}

static Events step(void *state, const uint8_t *pads) {
    Bricks *game = state;
    move_paddle(game, pads[0]);
    if (game->serve_steps > 0) {
        game->serve_steps = pads[0] & PAD_A ? 0 : game->serve_steps - 1;
        hold_ball(game);
        send_ball_up(game);
        return game->serve_steps == 0 ? EVENT_HIT : 0;
    }
    Events events = move_ball(game);
    if (PIXEL(game->y) > SCREEN_HEIGHT + BALL_RADIUS) {
        game->lives--;
        game->serve_steps = STEPS_TO_SERVE;
        events |= EVENT_POINT;
    }
    if (game->lives == 0 || game->standing.score[0] == BRICKS) {
        game->standing.result = game->lives == 0 ? RESULT_LOST : RESULT_WON;
        events |= EVENT_OVER;
    }
    return events;
}

static uint32_t checksum(const void *state) {
    const Bricks *game = state;
    const uint16_t words[] = {
        game->x,        game->y,        (uint16_t)game->dx, (uint16_t)game->dy,
        game->paddle_x, game->paddle_y, game->lives,        game->serve_steps};
    uint32_t sum = checksum_words(CHECKSUM_START, words, COUNT_OF(words));
    return checksum_bytes(sum, (const uint8_t *)game->cells, sizeof game->cells);
}

// ## How it looks
//
// The game never draws. It says which cells and sprites there are, and what a step changed.
static void show_row(const void *state, uint8_t y, uint8_t *kinds) {
    for (uint8_t x = 0; x < COLUMNS; x++) {
        kinds[x] = ((const Bricks *)state)->cells[y][x];
    }
}

static void show_step(const void *state, Events events, View *view) {
    const Bricks *game = state;
    view->sprites[PADDLE].x = game->paddle_x + SPRITE_LEFT;
    view->sprites[PADDLE].y = game->paddle_y + SPRITE_TOP;
    view->sprites[BALL].x = PIXEL(game->x) + (SPRITE_LEFT - BALL_RADIUS);
    view->sprites[BALL].y = PIXEL(game->y) + (SPRITE_TOP - BALL_RADIUS);
    view->changed |= CHANGED_SPRITES;
    if (events & EVENT_EAT) {
        view_change_cell(view, game->broken_column, game->broken_row, KIND_EMPTY);
    }
    if (events & (EVENT_EAT | EVENT_POINT)) {
        view_clear_stats(view);
        view_add_stat(view, STAT_SCORE, 0, game->standing.score[0]);
        view_add_stat(view, STAT_LIVES, 0, game->lives);
    }
}

static void show(const void *state, View *view) {
    view->columns = COLUMNS;
    view->rows = ROWS;
    view->edge = EDGE_NONE;
    view->sprites[BALL].shape = BALL;
    show_step(state, EVENT_POINT, view);
}

// ## What the shell and the ports know of it
static const Mode modern = {
    .name = "modern",
    .rules_version = 1,
    .summary = "A serves, and B dashes.",
    .min_seats = 1,
    .max_seats = 1,
    .control = CONTROL_HOLD,
    .buttons = PAD_GAME_BUTTONS,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .record_label = "Bricks",
    .state_size = sizeof(Bricks),
    .look = &bricks_modern_look,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show = show,
    .show_step = show_step,
    .show_row = show_row,
};

static const Mode *const modes[] = {&modern};

const Game bricks_game = {
    .name = "bricks", .title = "Bricks", .art = &bricks_art, .modes = modes, .mode_count = 1};
