#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"
#include "ports/gb/sound.h"
#include "shell/shell.h"

enum { FADED = 3, FROM_FIRST_COLOR_ON = 0x80, GREYS = 0xE4, FLASH_GREYS = 0x50 };
#define BCPD AT(0xFF69)
#define OCPD AT(0xFF6B)

static const Art *art;
static bool has_cells; // then all of the background's palettes but the first are theirs
static uint8_t *port;
static uint8_t fade;

static void put_color(const uint16_t *color) {
    video_put(port, (uint8_t)*color);
    video_put(port, (uint8_t)(*color >> 8));
}

static void put_palettes(const Palette *palette, uint8_t count) {
    for (; count > 0; count--, palette++) {
        for (uint8_t shade = 0; shade < 4; shade++) {
            put_color(shade > fade ? &palette->colors[(uint8_t)(shade - fade)]
                                   : art->palettes->colors);
        }
    }
}

static void put_colors(void) {
    BCPS = OCPS = FROM_FIRST_COLOR_ON;
    port = BCPD;
    put_palettes(art->palettes, has_cells ? 1 : art->palette_count);
    if (has_cells) {
        put_palettes(tilemap_is_bitmap ? cell_palettes : cell_palettes + 1, MAX_PALETTES - 1);
    } else {
        for (uint8_t left = MAX_PALETTES - art->palette_count; fade == FADED && left > 0; left--) {
            put_palettes(art->palettes, 1);
        }
    }
    port = OCPD;
    put_palettes(art->palettes, art->palette_count);
}

static void show_fade(void) {
    sound_frame();
    while (LY >= VBLANK_LINE) {
    }
    while (LY <
           VBLANK_LINE) { // the text's palette comes first, and so changes between two pictures
    }
    frame_is_due = false;
    BGP = OBP0 = (uint8_t)(GREYS << (2 * fade));
    OBP1 = fade == 0 ? FLASH_GREYS : 0;
    if (is_color) {
        put_colors();
    }
}

void fade_out(void) {
    if (art == NULL && is_super) {
        super_open();
    }
    art = art == NULL ? shell.view.game->art : art;
    for (fade = FADED - 1; fade <= FADED; fade++) {
        show_fade();
    }
}

void fade_in(void) {
    art = shell.view.game->art;
    has_cells = shell.view.scene == SCENE_PLAY && shell.view.columns > 0;
    if (is_super) {
        super_show_scene();
    }
    for (fade = FADED; fade-- > 0;) {
        show_fade();
    }
}
