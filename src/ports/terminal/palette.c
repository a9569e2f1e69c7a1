#include "ports/terminal/palette.h"

#include "ports/terminal/tty.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

// Numbers among 256 colours for a dark and for a light ground, and among 8 for a black one.
static const struct {
    uint8_t dark, light, basic;
} colors[INKS] = {
    [INK_NONE] = {233, 231, BLACK},      [INK_DIM] = {103, 60, WHITE},
    [INK_PLAIN] = {255, 234, WHITE},     [INK_P1] = {77, 28, GREEN},
    [INK_P1_HEAD] = {255, 234, WHITE},   [INK_P2] = {81, 26, CYAN},
    [INK_P2_HEAD] = {213, 127, MAGENTA}, [INK_FOOD] = {203, 160, RED},
    [INK_BONUS] = {220, 130, YELLOW},
};

Color palette_color(uint8_t ink) {
    if (tty_features.colors < 256) {
        return tty_features.colors > 0 ? COLOR_INDEXED | colors[ink].basic : COLOR_DEFAULT;
    }
    return COLOR_INDEXED | (tty_features.is_light ? colors[ink].light : colors[ink].dark);
}

Style palette_style(uint8_t ink, uint8_t background) {
    return (Style){palette_color(ink), palette_color(background), 0};
}
