// Objects can be moved only in VBlank, and classic Pong has few cycles to spare for it. So whenever
// the shapes change, we compile a routine that copies each sprite's position straight from the view
// to its objects, with no loop and no test. The VBlank interrupt calls it.
#include "ports/gb/screen/layers.h"

#include <string.h>

#include "base/bytes.h"
#include "ports/gb/hardware.h"
#include "shell/shell.h"

enum { NO_SHAPE = 0xFF, PIECE_WIDTH = 8, PIECE_HEIGHT = 16, SECOND_GREY_PALETTE = 0x10 };
enum { NOTHING = 0x00, LOAD_A = 0xFA, STORE_A = 0xEA, ADD_TO_A = 0xC6, RETURN = 0xC9 };

// For each coordinate: a load for each sprite, and for each object a store and at most one
// addition. It begins with a byte that switches it off while it is being written.
uint8_t sprite_mover[1 + 2 * (3 * MAX_SPRITES + 5 * SPRITE_OBJECTS) + 1];

static const Shape *shapes; // NULL if the scene has no sprites
static uint8_t first_tiles[MAX_SHAPE_PIECES];
static uint8_t shown_shapes[MAX_SPRITES];
static uint8_t first_objects[MAX_SPRITES + 1];

static uint8_t columns_of(const Shape *shape) {
    return (uint8_t)(shape->width + PIECE_WIDTH - 1) / PIECE_WIDTH;
}

static uint8_t rows_of(const Shape *shape) {
    return (uint8_t)(shape->height + PIECE_HEIGHT - 1) / PIECE_HEIGHT;
}

void sprites_open(void) {
    const Look *look = shell.view.mode->look;
    uint8_t count = shell.view.scene == SCENE_PLAY ? look->shape_count : 0;
    uint8_t tile = EFFECT_TILES;
    shapes = count > 0 ? look->shapes : NULL;
    sprite_mover[0] = RETURN;
    bytes_clear(objects, OBJECTS * sizeof *objects);
    memset(shown_shapes, NO_SHAPE, sizeof shown_shapes);
    objects_have_changed = true;
    for (uint8_t i = 0; i < count; i++) {
        const uint8_t *pixels = shapes[i].tiles;
        first_tiles[i] = tile;
        for (uint8_t left = (uint8_t)(2 * columns_of(&shapes[i]) * rows_of(&shapes[i])); left > 0;
             left--, pixels += TILE_BYTES) {
            video_put_tile(OBJECT_TILE(tile++), pixels);
        }
    }
}

// ## Compiling
static uint8_t *code;
static uint8_t object, columns, rows;

static void emit(uint8_t operation, const uint8_t *address) {
    *code++ = operation;
    *code++ = (uint8_t)(uintptr_t)address;
    *code++ = (uint8_t)((uintptr_t)address >> 8);
}

static void emit_addition(uint8_t number) {
    *code++ = ADD_TO_A;
    *code++ = number;
}

// A shape's objects go down each column in turn, as its tiles do.
static void emit_mover(const Sprite *sprite) {
    emit(LOAD_A, &sprite->y);
    for (uint8_t row = 0; row < rows; row++) {
        if (row > 0) {
            emit_addition(PIECE_HEIGHT);
        }
        for (uint8_t i = object + row, left = columns; left > 0; left--, i += rows) {
            emit(STORE_A, &OAM[i].y);
        }
    }
    emit(LOAD_A, &sprite->x);
    for (uint8_t i = object, column = 0; column < columns; column++) {
        if (column > 0) {
            emit_addition(PIECE_WIDTH);
        }
        for (uint8_t left = rows; left > 0; left--) {
            emit(STORE_A, &OAM[i++].x);
        }
    }
}

static void add_sprite(uint8_t index) {
    const Shape *shape = &shapes[shown_shapes[index]];
    uint8_t tile = first_tiles[shown_shapes[index]];
    columns = columns_of(shape);
    rows = rows_of(shape);
    uint8_t end = (uint8_t)(object + columns * rows);
    if (end <= SPRITE_OBJECTS) {
        emit_mover(&shell.view.sprites[index]);
        for (; object < end; object++, tile += 2) {
            objects[object].tile = tile;
            objects[object].attributes = shape->palette;
        }
    }
}

static void compile(void) {
    sprite_mover[0] = RETURN;
    code = sprite_mover + 1;
    object = 0;
    objects_have_changed = false;
    for (uint8_t i = 0; i < MAX_SPRITES; i++) {
        first_objects[i] = object;
        if (shown_shapes[i] != NO_SHAPE) {
            add_sprite(i);
        }
    }
    first_objects[MAX_SPRITES] = object;
    *code = RETURN;
    sprite_mover[0] = NOTHING;
    objects_have_changed = true;
}

// ## Following the view
bool sprite_touches(uint8_t index, const Box *box, uint8_t margin) {
    const Sprite *sprite = &shell.view.sprites[index];
    if (sprite->y == 0) {
        return false;
    }
    // How far the sprite's far edge reaches past the box's near one, which wraps if it falls short.
    const Shape *shape = &shapes[sprite->shape];
    uint8_t across = (uint8_t)(sprite->x + shape->width - 1 - SPRITE_LEFT - box->left * 8);
    if (across >= (uint8_t)(box->columns * 8 + shape->width - 1)) {
        return false;
    }
    uint8_t down = (uint8_t)(sprite->y + shape->height - 1 - SPRITE_TOP - box->top * 8 + margin);
    return down < (uint8_t)(box->rows * 8 + shape->height - 1 + 2 * margin);
}

// Objects are always in front, so those that would cover a menu are left out. One that is hidden
// may stay, if its shape ends above the screen.
static uint8_t shape_to_show(uint8_t index) {
    const Sprite *sprite = &shell.view.sprites[index];
    bool is_left_out = sprite->y == 0 ? shapes[sprite->shape].height > SPRITE_TOP
                                      : panel.rows > 0 && sprite_touches(index, &panel, 0);
    return is_left_out ? NO_SHAPE : sprite->shape;
}

#define SHAPE_IN_VIEW(i)                                                                           \
    ((uint8_t)(shell.view.sprites[i].y != 0 ? shell.view.sprites[i].shape : NO_SHAPE))
static uint8_t last_shapes[MAX_SPRITES];

// It is spelled out because a loop would add 170 cycles to every frame.
static bool have_shapes_changed(void) {
    _Static_assert(MAX_SPRITES == 5, "each sprite needs its line");
    return SHAPE_IN_VIEW(0) != last_shapes[0] || SHAPE_IN_VIEW(1) != last_shapes[1] ||
           SHAPE_IN_VIEW(2) != last_shapes[2] || SHAPE_IN_VIEW(3) != last_shapes[3] ||
           SHAPE_IN_VIEW(4) != last_shapes[4];
}

void sprites_follow_panel(void) {
    bool has_changed = false;
    for (uint8_t i = 0; shapes != NULL && i < MAX_SPRITES; i++) {
        uint8_t shape = shape_to_show(i);
        has_changed |= shown_shapes[i] != shape;
        shown_shapes[i] = shape;
        last_shapes[i] = SHAPE_IN_VIEW(i);
    }
    if (has_changed) {
        compile();
    }
}

void sprites_follow_view(void) {
    if (shapes != NULL && (have_shapes_changed() || panel.rows > 0)) {
        sprites_follow_panel();
    }
}

// Palette 0 is white in colour, and the second grey palette is paler than the first.
void sprite_set_flash(uint8_t index, bool is_on) {
    for (uint8_t i = first_objects[index]; i < first_objects[index + 1]; i++) {
        objects[i].attributes = is_on ? SECOND_GREY_PALETTE : shapes[shown_shapes[index]].palette;
    }
    objects_have_changed = true;
}
