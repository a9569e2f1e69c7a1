// A view's sprites and its countdown, as the Game Boy's objects of 8x16 pixels.
#include "ports/gb/hardware.h"
#include "ports/gb/screen.h"
#include "shell/shell.h"

// Object n has tiles 2n and 2n + 1.
enum { COUNT_OBJECTS = 4, OBJECTS = MAX_SHAPE_PIECES + 1 + COUNT_OBJECTS };
enum { FIRST_COUNT_OBJECT = OBJECTS - COUNT_OBJECTS };
#define TILES_OF(object) (AT(0x8000) + (object)*2 * TILE_BYTES)

// For the VBlank handler in video.s: the sprites, and from bit 0 up a bit for each object, set if
// it begins the next sprite. One more set bit ends them.
extern const Sprite *volatile sprite_source;
extern volatile uint8_t sprite_starts;

static uint8_t shown_count;

static void set_object(uint8_t object, uint8_t y, uint8_t x, uint8_t palette) {
    volatile uint8_t *entry = AT(0xFE00) + object * 4;
    while ((uint8_t)(LY - VBLANK_LINE) > 4) {
    }
    entry[0] = y;
    entry[1] = x;
    entry[2] = (uint8_t)(object * 2);
    entry[3] = palette;
}

void sprites_load(void) {
    const Look *look = shell_view.mode->look;
    uint8_t shape_count = shell_view.scene == SCENE_PLAY ? look->shape_count : 0;
    uint8_t object = 0;
    uint8_t starts = 0;
    sprite_starts = 0;
    for (const Shape *shape = look->shapes; shape_count > 0; shape_count--, shape++) {
        starts |= (uint8_t)(1 << object);
        for (uint8_t y = 0; y < shape->height; y += 16, object++) {
            video_put_tile(TILES_OF(object), &shape->tiles[y * 2]);
            video_put_tile(TILES_OF(object) + TILE_BYTES, &shape->tiles[y * 2 + TILE_BYTES]);
            set_object(object, 0, 0, shape->palette);
        }
    }
    starts |= (uint8_t)(1 << object);
    for (; object < FIRST_COUNT_OBJECT; object++) {
        set_object(object, 0, 0, 0);
    }
    for (uint8_t i = 0; i < COUNT_OBJECTS; i++) {
        set_object(FIRST_COUNT_OBJECT + i, (uint8_t)(SPRITE_TOP + COUNT_TOP + i % 2 * 16),
                   (uint8_t)(SPRITE_LEFT + COUNT_LEFT + i / 2 * 8), 0);
    }
    sprites_show_count();
    sprite_source = shell_view.sprites;
    sprite_starts = starts;
}

// The count's objects never move. When there is no count, their tiles are clear.
void sprites_show_count(void) {
    static const uint8_t doubled[16] = {0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                        0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF};
    static const uint8_t nothing[16] = {0};
    static const uint8_t *rows; // static, as locals would be spilled at every call
    static uint8_t *to;
    uint8_t count = shell_view.line_count == 0 ? shell_view.count : 0;
    if (count == shown_count) {
        return;
    }
    shown_count = count;
    rows = count > 0 ? large_digits[count] : nothing;
    for (to = TILES_OF(FIRST_COUNT_OBJECT); to != TILES_OF(FIRST_COUNT_OBJECT + 2); to += 4) {
        video_put_four(to, doubled[*rows >> 4]);
        video_put_four(to + 4 * TILE_BYTES, doubled[*rows++ & 0x0F]);
    }
}

// Objects are always in front, so those that would cover a panel's text are hidden.
void sprites_avoid(const Panel *panel) {
    static Sprite clear_of_panel[MAX_SPRITES];
    const Look *look = shell_view.mode->look;
    const Sprite *source = panel->rows > 0 ? clear_of_panel : shell_view.sprites;
    for (uint8_t i = 0; panel->rows > 0 && i < look->shape_count; i++) {
        const Sprite *sprite = &shell_view.sprites[i];
        clear_of_panel[i].y = lettering_covers(panel, sprite, &look->shapes[i]) ? 0 : sprite->y;
        clear_of_panel[i].x = sprite->x;
    }
    __critical {
        sprite_source = source;
    }
}
