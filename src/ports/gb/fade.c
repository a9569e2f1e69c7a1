// Fades between scenes. At each step every shade takes the place of the one below it, until all are
// the background. That serves four greys and colours alike.
#include "ports/gb/hardware.h"
#include "ports/gb/screen.h"
#include "ports/gb/sound.h"
#include "shell/shell.h"

enum { FADED = 3, FRAMES_A_STEP = 2, FROM_FIRST_COLOR_ON = 0x80 };
#define BCPD AT(0xFF69)
#define OCPD AT(0xFF6B)

static void set_colors(uint8_t *port, uint8_t fade) {
    const Art *art = shell_view.game->art;
    const Palette *palette = art->palettes;
    for (uint8_t left = art->palette_count; left > 0; left--, palette++) {
        for (uint8_t shade = 0; shade < 4; shade++) {
            uint16_t color = palette->colors[shade > fade ? shade - fade : 0];
            video_put(port, (uint8_t)color);
            video_put(port, (uint8_t)(color >> 8));
        }
    }
}

static void fade_to(uint8_t fade) {
    for (uint8_t frame = 0; frame < FRAMES_A_STEP; frame++) {
        sound_frame();
        wait_for_frame();
    }
    BGP = OBP0 = (uint8_t)(0xE4 << (2 * fade));
    if (is_color) {
        BCPS = OCPS = FROM_FIRST_COLOR_ON;
        set_colors(BCPD, fade);
        set_colors(OCPD, fade);
    }
}

void fade_out(void) {
    for (uint8_t fade = 1; fade <= FADED; fade++) {
        fade_to(fade);
    }
}

void fade_in(void) {
    for (uint8_t fade = FADED; fade-- > 0;) {
        fade_to(fade);
    }
}
