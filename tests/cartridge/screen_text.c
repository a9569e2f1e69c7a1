// Reading the emulated screen, from its pixels alone.
#include "cartridge/console.h"
#include "core/art.h"
#include "support/testing.h"

const uint32_t *console_pixels(Console *console) {
    console_watch(console, true);
    console_wait(console, 4);
    console_watch(console, false);
    return console_last_pixels(console);
}

// A stat's icon reads as a capital.
char text_of_glyph(int glyph) {
    return (char)(glyph < FONT_STAR ? FONT_FIRST + glyph : "*.>>#LGTSBZPCWK"[glyph - FONT_STAR]);
}

// No glyph has ink in its bottom right corner.
static char letter_at(const uint32_t *tile) {
    uint8_t rows[8] = {0};
    for (int i = 0; i < 64; i++) {
        rows[i / 8] |= tile[i / 8 * 160 + i % 8] != tile[7 * 160 + 7] ? 0x80 >> i % 8 : 0;
    }
    for (int glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        if (memcmp(rows, font[glyph], sizeof rows) == 0) {
            return text_of_glyph(glyph);
        }
    }
    return '~';
}

const char *text_in(const uint32_t *pixels) {
    static char text[18 * 21 + 1];
    char *end = text;
    for (int row = 0; row < 18; row++) {
        for (int column = 0; column < 20; column++) {
            char letter = letter_at(&pixels[row * 8 * 160 + column * 8]);
            if (letter != ' ' || (end > text && end[-1] > ' ')) {
                *end++ = letter; // a run of spaces counts as one
            }
        }
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}

const char *console_text(Console *console) {
    return text_in(console_pixels(console));
}
