// Sizes, positions and cells. This is the one part of the library that knows the games' states.
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"
#include "games/pong/pong.h"
#include "library/handle.h"

static bool is_pong(const Twobit *game) {
    return game->setup.game == &pong_game;
}

// Each of these is NULL in any other mode.
static const ClassicNibbles *as_classic(const Twobit *game) {
    return game->setup.mode == &nibbles_classic ? (const ClassicNibbles *)&game->state : NULL;
}

static const Nibbles *as_modern(const Twobit *game) {
    return is_pong(game) || as_classic(game) != NULL ? NULL : (const Nibbles *)&game->state;
}

static TwobitPoint size_of(const Twobit *game) {
    const Nibbles *nibbles = as_modern(game);
    if (nibbles != NULL) {
        return (TwobitPoint){nibbles->field.columns, nibbles->field.rows};
    }
    return is_pong(game) ? (TwobitPoint){SCREEN_WIDTH, SCREEN_HEIGHT}
                         : (TwobitPoint){CLASSIC_COLUMNS, CLASSIC_ROWS};
}

int32_t twobit_size(const Twobit *game, TwobitPoint *size) {
    if (game == NULL || size == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    *size = size_of(game);
    return TWOBIT_OK;
}

// ## Positions
static TwobitPoint sprite_position(const Twobit *game, int32_t sprite) {
    View view;
    view.changed = 0;
    game->setup.mode->show(&game->state, &view);
    return (TwobitPoint){view.sprites[sprite].x - SPRITE_LEFT, view.sprites[sprite].y - SPRITE_TOP};
}

// On a nearly full field there may have been no room for a new apple, and an older one must do.
static Spot apple_spot(const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    Spot spot = nibbles->newest_apple;
    for (Spot next = 0; field->cells[spot] != CELL_APPLE && next <= OUTSIDE; next++) {
        spot = SPOT_X(next) < field->columns && SPOT_Y(next) < field->rows ? next : OUTSIDE;
    }
    return spot;
}

// An apple that falls under the head is lost for good. Then an older one must do, if there is one.
static bool find_classic_apple(const ClassicNibbles *classic, Place *place) {
    *place = classic->new_apple;
    for (int32_t i = 0; !(classic->cells[place->y][place->x] & CLASSIC_HAS_APPLE); i++) {
        if (i == CLASSIC_COLUMNS * CLASSIC_ROWS) {
            return false;
        }
        *place = (Place){(uint8_t)(i % CLASSIC_COLUMNS), (uint8_t)(i / CLASSIC_COLUMNS)};
    }
    return true;
}

static Spot modern_spot(const Nibbles *nibbles, int32_t thing) {
    if (thing == TWOBIT_TARGET) {
        return apple_spot(nibbles);
    }
    return thing < nibbles->snake_count ? nibbles->snakes[thing].head : OUTSIDE;
}

int32_t twobit_position(const Twobit *game, int32_t thing, TwobitPoint *position) {
    if (game == NULL || position == NULL || thing < TWOBIT_PLAYER1 || thing > TWOBIT_TARGET) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    const ClassicNibbles *classic = as_classic(game);
    const Nibbles *modern = as_modern(game);
    if (modern != NULL) {
        Spot spot = modern_spot(modern, thing);
        if (spot == OUTSIDE) {
            return TWOBIT_ERROR_MODE;
        }
        *position = (TwobitPoint){SPOT_X(spot), SPOT_Y(spot)};
    } else if (classic != NULL) {
        Place place = classic->head;
        if (thing == TWOBIT_PLAYER2 ||
            (thing == TWOBIT_TARGET && !find_classic_apple(classic, &place))) {
            return TWOBIT_ERROR_MODE;
        }
        *position = (TwobitPoint){place.x, place.y};
    } else {
        static const int32_t sprites[] = {SPRITE_LEFT_PADDLE, SPRITE_RIGHT_PADDLE, SPRITE_BALL};
        *position = sprite_position(game, sprites[thing]);
    }
    return TWOBIT_OK;
}

// ## Cells
static uint8_t cell_at(const Twobit *game, int32_t x, int32_t y) {
    const ClassicNibbles *classic = as_classic(game);
    if (classic != NULL) {
        uint8_t cell = classic->cells[y][x];
        return cell == 0 ? TWOBIT_EMPTY : cell & CLASSIC_HAS_APPLE ? TWOBIT_APPLE : TWOBIT_SNAKE1;
    }
    static const uint8_t contents[] = {
        [CELL_FREE] = TWOBIT_EMPTY, [CELL_APPLE] = TWOBIT_APPLE, [CELL_BONUS] = TWOBIT_BONUS,
        [CELL_WALL] = TWOBIT_WALL,  [CELL_SEALED] = TWOBIT_WALL,
    };
    uint8_t cell = ((const Nibbles *)&game->state)->field.cells[SPOT(x, y)];
    if (cell & CELL_SNAKE) {
        return cell & CELL_SECOND_SNAKE ? TWOBIT_SNAKE2 : TWOBIT_SNAKE1;
    }
    return contents[cell];
}

int32_t twobit_cell(const Twobit *game, int32_t x, int32_t y) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (is_pong(game)) {
        return TWOBIT_ERROR_MODE;
    }
    TwobitPoint size = size_of(game);
    bool is_inside = x >= 0 && x < size.x && y >= 0 && y < size.y;
    return is_inside ? cell_at(game, x, y) : TWOBIT_ERROR_ARGUMENT;
}

int32_t twobit_cells(const Twobit *game, uint8_t *cells, size_t capacity) {
    if (game == NULL || cells == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (is_pong(game)) {
        return TWOBIT_ERROR_MODE;
    }
    TwobitPoint size = size_of(game);
    if (capacity < (size_t)size.x * (size_t)size.y) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++) {
            *cells++ = cell_at(game, x, y);
        }
    }
    return TWOBIT_OK;
}
