#include "ports/terminal/draw/qr_code.h"

#include <qrencode.h>
#include <string.h>

#include "ports/terminal/draw/blocks.h"
#include "ports/terminal/draw/text.h"
#include "ports/terminal/tty/tty.h"

enum { QUIET_ZONE = 2 };

static const QRcode *encode(const char *link) {
    static Text encoded;
    static QRcode *code;
    if (strcmp(encoded.chars, link) != 0) {
        text_set(&encoded, link);
        QRcode_free(code);
        code = QRcode_encodeString(link, 0, QR_ECLEVEL_L, QR_MODE_8, true);
    }
    return text_has_unicode() ? code : NULL;
}

Box qr_code_size(const char *link) {
    const QRcode *code = encode(link);
    int32_t size = code != NULL ? code->width + 2 * QUIET_ZONE : 0;
    return (Box){0, 0, size, (size + 1) / 2};
}

static bool is_dark(const QRcode *code, int32_t x, int32_t y) {
    x -= QUIET_ZONE;
    y -= QUIET_ZONE;
    return box_contains((Box){0, 0, code->width, code->width}, x, y) &&
           (code->data[y * code->width + x] & 1);
}

// Scanners want dark on light, whatever the theme. The light modules are the foreground, except
// where there is no colour and the terminal's own foreground is dark.
void qr_code_draw(const char *link, int32_t x, int32_t y) {
    const QRcode *code = encode(link);
    Box size = qr_code_size(link);
    Style style = {palette_nearest(0xFFFFFF), palette_nearest(0), 0};
    if (!palette_has_color()) {
        style = (Style){.flags = tty_features.is_light ? STYLE_REVERSE : 0};
    }
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            uint8_t bits = (is_dark(code, column, 2 * row) ? 0 : 3) |
                           (is_dark(code, column, 2 * row + 1) ? 0 : 12);
            grid_put(x + column, y + row, blocks_quadrants(bits), style);
        }
    }
}
