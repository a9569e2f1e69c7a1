#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"
#include "shell/shell.h"

// Each object has a pair of tiles.
enum { COUNT = SPRITE_OBJECTS, MARK = COUNT + 3, SPARKS = MARK + 2, TRAIL = SPARKS + 4 };
enum { DIGIT_TILE = 0, PLATE_TILE = 2, SPARK_TILE = 4, TRAIL_TILE = 6, TRAIL_END_TILE = 8 };
enum { MARK_ABOVE_TILE = 10, MARK_BELOW_TILE = 14 };
enum { MARK_WIDTH = 15, MARK_HEIGHT = 10, MIRRORED = 0x20, BEHIND_CELLS = 0x80 };

static const Look *look;
static const Sprite *ball; // or NULL

// The last burst: its middle as an object's position, and how far out its sparks are in each frame.
static uint8_t burst_x, burst_y;
static const uint8_t *radius;
static uint8_t flashing;
static bool is_marking;

static void set_object(uint8_t index, uint8_t x, uint8_t y, uint8_t tile) {
    Object *object = &objects[index];
    object->y = y;
    object->x = x;
    object->tile = tile;
    objects_have_changed = true;
}

static void load_tiles(uint8_t first, const uint8_t *pixels, uint8_t count) {
    for (; count > 0; count--, pixels += TILE_BYTES) {
        video_put_tile(OBJECT_TILE(first++), pixels);
    }
}

void effects_open(void) {
    look = shell.view.mode->look;
    ball = NULL;
    radius = NULL;
    is_marking = false;
    flashing = NO_SEAT;
    load_tiles(PLATE_TILE, sprite_plate, 2);
    load_tiles(MARK_ABOVE_TILE, sprite_mark_above, 4);
    load_tiles(MARK_BELOW_TILE, sprite_mark_below, 4);
    objects[COUNT + 2].attributes = MIRRORED;
    load_tiles(SPARK_TILE, sprite_spark, 2);
    load_tiles(TRAIL_TILE, sprite_trail, 2);
    load_tiles(TRAIL_END_TILE, sprite_trail_end, 2);
    for (uint8_t i = 0; i < 4; i++) {
        set_object(SPARKS + i, 0, 0, SPARK_TILE);
    }
    set_object(TRAIL, 0, 0, TRAIL_TILE);
    set_object(TRAIL + 1, 0, 0, TRAIL_END_TILE);
}

// ## Keeping clear of the pieces
static uint8_t cell_x(uint8_t x) {
    return (uint8_t)(field_left + x * cell_size);
}

static uint8_t cell_y(uint8_t y) {
    return (uint8_t)(field_top + y * cell_size);
}

// How clear a box must be: of every piece, with room for the mark and to see what lies next to it;
// of every piece; or of the player's.
enum { WELL_CLEAR, JUST_CLEAR, CLEAR_OF_OWN, CLEARANCES };
static uint8_t clearance;

// The tile that each head is in, or one far off the screen.
static struct { uint8_t x, y; } heads[MAX_SEATS];

static void find_heads(void) {
    Point point;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        bool is_there = look->shape_count == 0 && shell.view.mode->locate != NULL &&
                        shell.view.mode->locate(shell.view.state, seat, &point);
        heads[seat].x = is_there ? cell_x((uint8_t)point.x) / 8 : 0;
        heads[seat].y = is_there ? cell_y((uint8_t)point.y) / 8 : 4 * TILE_ROWS;
    }
}

static bool is_near(const Box *box, uint8_t x, uint8_t y) {
    uint8_t margin = clearance == WELL_CLEAR ? 2 : 0;
    return (uint8_t)(x + margin - box->left) < (uint8_t)(box->columns + 2 * margin) &&
           (uint8_t)(y + margin - box->top) < (uint8_t)(box->rows + margin + margin / 2);
}

static bool covers_a_piece(const Box *box) {
    for (uint8_t i = 0; look->shape_count > 0 && i < MAX_SPRITES; i++) {
        if (sprite_touches(i, box, clearance == WELL_CLEAR ? 2 : 0)) {
            return true;
        }
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if ((clearance != CLEAR_OF_OWN || (shell.view.people >> seat & 1)) &&
            is_near(box, heads[seat].x, heads[seat].y)) {
            return true;
        }
    }
    return false;
}

// Goes down the screen from a row, and on from the top, to the first place that is clear.
static void move_clear(Box *box, uint8_t from, const Box *other) {
    uint8_t first = look->large_status ? STATUS_ROWS : 1;
    uint8_t old_top = box->top;
    find_heads();
    for (clearance = 0; clearance < CLEARANCES; clearance++) {
        uint8_t top = from;
        for (uint8_t tries = TILE_ROWS - box->rows; tries > 0; tries--, top++) {
            box->top = top = top + box->rows > TILE_ROWS ? first : top;
            bool meets_other =
                other != NULL && top < other->top + other->rows && other->top < top + box->rows;
            if (!meets_other && !covers_a_piece(box)) {
                return;
            }
        }
    }
    box->top = old_top;
}

void effects_place_message(void) {
    if (shell.view.line_count == 0 && panel.rows > 0) {
        move_clear(&panel, 12, NULL);
    } else if (shell.match.phase == MATCH_PAUSED) {
        move_clear(&panel, panel.top, NULL);
    }
}

// ## The countdown
// Dark on a plate of shade 3.
static void load_digit(uint8_t digit) {
    static uint8_t pixels[2 * TILE_BYTES];
    const uint8_t *row = large_digits[digit];
    for (uint8_t *to = pixels; to != pixels + sizeof pixels;) {
        *to++ = 0xFF;
        *to++ = (uint8_t) ~*row++;
    }
    load_tiles(DIGIT_TILE, pixels, 2);
}

static void show_plate(void) {
    Box box = {TILE_COLUMNS / 2 - 2, STATUS_ROWS + 1, 4, 2};
    move_clear(&box, box.top, panel.rows > 0 ? &panel : NULL);
    uint8_t y = (uint8_t)(SPRITE_TOP + box.top * 8);
    set_object(COUNT, SPRITE_LEFT + SCREEN_WIDTH / 2 - 12, y, PLATE_TILE);
    set_object(COUNT + 1, SPRITE_LEFT + SCREEN_WIDTH / 2 - 4, y, DIGIT_TILE);
    set_object(COUNT + 2, SPRITE_LEFT + SCREEN_WIDTH / 2 + 3, y, PLATE_TILE);
}

// It points at a piece from above, if there is room.
static void put_mark(uint8_t middle, uint8_t top, uint8_t height) {
    enum { MIN_X = SPRITE_LEFT, MAX_X = SPRITE_LEFT + SCREEN_WIDTH - MARK_WIDTH };
    bool is_above = top > SPRITE_TOP + FIELD_TOP + MARK_HEIGHT;
    uint8_t y = (uint8_t)(is_above ? top - MARK_HEIGHT - 1 : top + height + 1);
    uint8_t x = middle - MARK_WIDTH / 2;
    x = x < MIN_X ? MIN_X : x > MAX_X ? MAX_X : x;
    uint8_t tile = is_above ? MARK_ABOVE_TILE : MARK_BELOW_TILE;
    set_object(MARK, x, y, tile);
    set_object(MARK + 1, x + 8, y, tile + 2);
}

// A console has one pad, so at most one seat is played on it.
static void show_mark(void) {
    uint8_t seat = shell.view.people >> 1;
    Point point;
    if (look->shape_count > 0) {
        const Sprite *sprite = &shell.view.sprites[seat];
        const Shape *shape = &look->shapes[sprite->shape];
        put_mark(sprite->x + shape->width / 2, sprite->y, shape->height);
    } else if (shell.view.mode->locate != NULL &&
               shell.view.mode->locate(shell.view.state, seat, &point)) {
        put_mark((uint8_t)(SPRITE_LEFT + cell_x((uint8_t)point.x) + cell_size / 2),
                 SPRITE_TOP + cell_y((uint8_t)point.y), cell_size);
    }
}

void effects_show_count(bool is_new_layout) {
    if (shell.view.count == 0 || shell.view.line_count > 0) {
        for (Object *object = &objects[COUNT]; object != &objects[SPARKS]; object++) {
            object->y = 0;
        }
        is_marking = shell.view.waiting != 0 && shell.view.line_count == 0;
        objects_have_changed = true;
        return;
    }
    load_digit(shell.view.count);
    if (is_new_layout || objects[COUNT].y == 0) {
        show_plate();
    }
    is_marking |= is_new_layout && shell.view.people != 0 && !look->is_plain;
}

// ## Sparks
//
// Four fly apart from where something happened. At a crash they close in on the spot, and throb.
static const uint8_t small_burst[] = {3, 4, 5, 6, 6, 7, 0};
static const uint8_t large_burst[] = {4, 6, 8, 10, 11, 12, 13, 14, 15, 15, 16, 16, 0};
static const uint8_t crash[] = {24, 20, 16, 13, 10, 8, 6, 5, 5, 5, 5, 5, 5, 6, 6, 7, 7, 7,
                                7,  7,  7,  6,  6,  5, 5, 5, 5, 5, 5, 6, 6, 7, 7, 7, 7, 7,
                                7,  6,  6,  5,  5,  5, 5, 5, 5, 6, 6, 7, 7, 7, 7, 7, 7, 6,
                                6,  5,  5,  5,  5,  5, 5, 6, 6, 7, 7, 7, 7, 7, 7, 6, 6, 0};

static void stop_flashing(void) {
    if (flashing != NO_SEAT) {
        sprite_set_flash(flashing, false);
        flashing = NO_SEAT;
    }
}

static Effect pending;
static bool is_pending;

static void start_burst(void) {
    is_pending = false;
    radius = pending.kind == EFFECT_CRASH ? crash
             : pending.kind <= EFFECT_EAT ? small_burst
                                          : large_burst;
    stop_flashing();
    if (look->shape_count > 0) {
        burst_x = pending.x;
        burst_y = pending.y;
        if (pending.kind == EFFECT_HIT && pending.seat < MAX_SEATS) {
            flashing = pending.seat;
            sprite_set_flash(flashing, true);
        }
    } else {
        burst_x = cell_x(pending.x) + cell_size / 2;
        burst_y = cell_y(pending.y) + cell_size / 2;
    }
    burst_x += SPRITE_LEFT - 1;
    burst_y += SPRITE_TOP - 1;
}

static void move_sparks(void) {
    uint8_t distance = *radius++;
    if (distance == 0 || (shell.view.line_count > 0 && shell.view.scene == SCENE_PLAY)) {
        distance = 0;
        radius = NULL;
        burst_y = 0;
        stop_flashing();
    }
    objects[SPARKS].y = objects[SPARKS + 1].y = burst_y - distance;
    objects[SPARKS + 2].y = objects[SPARKS + 3].y = burst_y + distance;
    objects[SPARKS].x = objects[SPARKS + 2].x = burst_x - distance;
    objects[SPARKS + 1].x = objects[SPARKS + 3].x = burst_x + distance;
    objects_have_changed = true;
}

// ## The trail
static uint8_t trail_offset;

static void find_ball(void) {
    for (const Sprite *sprite = shell.view.sprites + MAX_SPRITES; sprite-- != shell.view.sprites;) {
        const Shape *shape = &look->shapes[sprite->shape];
        if (shape->is_round) {
            ball = sprite;
            trail_offset = (uint8_t)(shape->width / 2 - 2);
            objects[TRAIL].attributes = objects[TRAIL + 1].attributes =
                shape->palette | BEHIND_CELLS;
        }
    }
}

// The trail shows where the ball was two and four frames ago.
static void move_trail(void) {
    static uint8_t xs[4], ys[4];
    objects[TRAIL + 1].x = xs[3];
    objects[TRAIL + 1].y = ys[3];
    xs[3] = xs[2];
    ys[3] = ys[2];
    objects[TRAIL].x = xs[2] = xs[1];
    objects[TRAIL].y = ys[2] = ys[1];
    xs[1] = xs[0];
    ys[1] = ys[0];
    xs[0] = ball->x + trail_offset;
    ys[0] = ball->y;
    ys[0] = ys[0] != 0 && (panel.rows | shell.view.count) == 0 ? ys[0] + trail_offset : 0;
    objects_have_changed = true;
}

// An effect's own frame is a busy one, so it starts in the first that has time.
void effects_frame(void) {
    if ((shell.view.changed & CHANGED_EVENTS) && shell.view.effect_count > 0) {
        pending = shell.view.effects[shell.view.effect_count - 1];
        is_pending = true;
    }
    if (is_pending && HAS_TIME_FOR(2000)) {
        start_burst();
    }
    if (is_marking && HAS_TIME_FOR(1500)) {
        show_mark();
    }
    if (radius != NULL) {
        move_sparks();
    }
    if (ball != NULL) {
        move_trail();
    } else if (look->shape_count > 0 && (shell.view.changed & (CHANGED_COUNT | CHANGED_EVENTS))) {
        find_ball();
    }
}

void effects_twinkle(void) {
    enum { FRAMES_A_TWINKLE = 64 };
    static uint8_t clock, place;
    if (++clock % FRAMES_A_TWINKLE == 0) {
        place = (uint8_t)(place * 5 + 37);
        burst_x = SPRITE_LEFT + 16 + place / 2;
        burst_y = SPRITE_TOP + 12 + place % 32;
        radius = small_burst;
    }
    if (radius != NULL) {
        move_sparks();
    }
}
