// # Catch
//
// Stars fly in from the right, ever faster, and a net moves up and down to catch them. Three misses
// end the game. docs/add-a-game.md walks through this file.
#include "core/art.h"
#include "core/checksum.h"
#include "core/game.h"

// The build makes these from art.txt.
extern const Art catch_art;
extern const Look catch_modern_look;
enum { SPRITE_NET, SPRITE_STAR };

enum { TOP = SPRITE_TOP + 12, BOTTOM = SPRITE_TOP + SCREEN_HEIGHT };
enum { NET_X = SPRITE_LEFT + 8, NET_WIDTH = 4, NET_HEIGHT = 24, NET_SPEED = 3 };
enum { STAR_SIZE = 8, STAR_FIRST_X = SPRITE_LEFT + SCREEN_WIDTH - STAR_SIZE };
enum { FIRST_SPEED = 2, TOP_SPEED = 6, STARS_A_SPEED = 4 };

// ## The state and the options
typedef struct {
    Standing standing;
    Random random;
    uint8_t net_y, star_x, star_y, lives;
} Catch;

static const Option options[] = {
    {.name = "lives", .label = "Lives", .least = 1, .most = 9, .usual = 3},
};

// ## The rules
static void throw_star(Catch *game) {
    game->star_x = STAR_FIRST_X;
    game->star_y = (uint8_t)(TOP + random_below(&game->random, BOTTOM - TOP - STAR_SIZE));
}

static uint8_t start(void *state, const Setup *setup) {
    Catch *game = state;
    random_seed(&game->random, setup->seed);
    game->lives = (uint8_t)setup->values[0];
    game->net_y = TOP + 18 * NET_SPEED;
    throw_star(game);
    return EVENT_READY;
}

static uint8_t land_star(Catch *game) {
    bool is_caught =
        game->star_y + STAR_SIZE > game->net_y && game->star_y < game->net_y + NET_HEIGHT;
    throw_star(game);
    if (is_caught) {
        game->standing.record = ++game->standing.score[0];
        return EVENT_EAT;
    }
    if (--game->lives > 0) {
        return EVENT_POINT;
    }
    game->standing.result = RESULT_LOST;
    return EVENT_POINT | EVENT_OVER;
}

static uint8_t step(void *state, uint8_t pad, uint8_t second_pad) {
    (void)second_pad;
    Catch *game = state;
    if ((pad & PAD_UP) && game->net_y > TOP) {
        game->net_y -= NET_SPEED;
    } else if ((pad & PAD_DOWN) && game->net_y < BOTTOM - NET_HEIGHT) {
        game->net_y += NET_SPEED;
    }
    uint16_t speed = FIRST_SPEED + game->standing.score[0] / STARS_A_SPEED;
    game->star_x = (uint8_t)(game->star_x - (speed < TOP_SPEED ? speed : TOP_SPEED));
    return game->star_x <= NET_X + NET_WIDTH ? land_star(game) : 0;
}

static uint32_t checksum(const void *state) {
    const Catch *game = state;
    const uint16_t words[] = {game->standing.score[0],
                              game->random.older,
                              game->random.newer,
                              game->net_y,
                              game->star_x,
                              game->star_y,
                              game->lives};
    return checksum_words(CHECKSUM_START, words, sizeof words / sizeof *words);
}

// ## How it looks
static void show_step(const void *state, uint8_t events, View *view) {
    const Catch *game = state;
    view->sprites[SPRITE_NET].y = game->net_y;
    view->sprites[SPRITE_STAR].y = game->star_y;
    view->sprites[SPRITE_STAR].x = game->star_x;
    view->changed |= CHANGED_SPRITES;
    if (events != 0) {
        text_set(&view->status[0], "Stars ");
        text_add_number(&view->status[0], game->standing.score[0]);
        text_set(&view->status[1], TEXT_HEART);
        text_add_number(&view->status[1], game->lives);
        view->changed |= CHANGED_STATUS;
    }
}

static void show(const void *state, View *view) {
    view->sprites[SPRITE_NET].x = NET_X;
    show_step(state, EVENT_READY, view);
}

// ## What the shell and the ports know of it
static const Mode modern = {
    .name = "modern",
    .rules_version = 1,
    .sides = 1,
    .control = CONTROL_HOLD,
    .record_label = "Stars",
    .options = options,
    .option_count = 1,
    .state_size = sizeof(Catch),
    .look = &catch_modern_look,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show = show,
    .show_step = show_step,
};

static const Mode *const modes[] = {&modern};

const Game catch_game = {
    .name = "catch", .title = "Catch", .art = &catch_art, .modes = modes, .mode_count = 1};
