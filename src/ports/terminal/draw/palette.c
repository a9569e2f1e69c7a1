#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

// Numbers among 256 colours for a dark and for a light ground, and among 8 for a black one. Numbers
// are half as long to send as red, green and blue, so only the navy grounds are given as those.
static const struct {
    uint8_t dark, light, basic;
    uint32_t navy;
} colors[HUES] = {
    [HUE_GROUND] = {233, 231, BLACK, 0x0A0E22},
    [HUE_LAWN] = {234, 255, BLACK, 0x101736},
    [HUE_CHEQUER] = {235, 254, BLACK, 0x141C40},
    [HUE_BAR] = {237, 189, BLUE, 0x25336B},
    [HUE_FRAME] = {67, 60, WHITE, 0},
    [HUE_WALL] = {67, 60, WHITE, 0},
    [HUE_DIM] = {110, 60, WHITE, 0},
    [HUE_TEXT] = {255, 234, WHITE, 0},
    [HUE_GREEN] = {83, 28, GREEN, 0},
    {35, 22, GREEN, 0},
    [HUE_CYAN] = {87, 25, CYAN, 0},
    {38, 31, CYAN, 0},
    [HUE_CORAL] = {209, 161, MAGENTA, 0},
    {167, 125, MAGENTA, 0},
    [HUE_VIOLET] = {183, 91, MAGENTA, 0},
    {135, 129, MAGENTA, 0},
    [HUE_YELLOW] = {221, 130, YELLOW, 0},
    {172, 94, YELLOW, 0},
    [HUE_RED] = {203, 160, RED, 0},
    {196, 124, RED, 0},
};

bool palette_has_color(void) {
    return terminal.features.colors > 0;
}

bool palette_is_light(void) {
    uint16_t theme = option_value(TERMINAL_THEME);
    return terminal.features.colors >= 256 &&
           (theme == THEME_AUTO ? terminal.features.is_light : theme == THEME_LIGHT);
}

Color palette_color(Hue hue) {
    if (terminal.features.colors < 256) {
        return palette_has_color() ? COLOR_INDEXED | colors[hue].basic : COLOR_DEFAULT;
    }
    if (palette_is_light()) {
        return COLOR_INDEXED | colors[hue].light;
    }
    bool is_navy = terminal.features.colors > 256 && colors[hue].navy != 0;
    return is_navy ? COLOR_RGB | colors[hue].navy : COLOR_INDEXED | colors[hue].dark;
}

// Among 8 colours, bold is what makes one bright.
Style palette_style(Hue foreground, Hue background) {
    bool is_bright =
        terminal.features.colors == 8 && foreground >= HUE_TEXT &&
        (foreground != SHADE_OF(foreground) || foreground == HUE_TEXT || foreground >= HUE_YELLOW);
    return (Style){palette_color(foreground), palette_color(background),
                   is_bright ? STYLE_BOLD : 0};
}

Style palette_inverse(Hue hue) {
    Hue legible = terminal.features.colors == 8 && hue >= HUE_CORAL ? HUE_TEXT : hue;
    return (Style){palette_color(legible), palette_color(HUE_GROUND), STYLE_REVERSE};
}

Color palette_nearest(uint32_t rgb) {
    enum { CUBE_FIRST = 16 };
    if (terminal.features.colors > 256) {
        return COLOR_RGB | rgb;
    }
    uint32_t cube = 0;
    uint32_t basic = 0;
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t level = rgb >> (16 - 8 * channel) & 0xFF;
        cube = 6 * cube + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
        basic |= (uint32_t)(level >= 0x78) << channel;
    }
    return COLOR_INDEXED | (terminal.features.colors == 256 ? CUBE_FIRST + cube : basic);
}

Hue palette_role(uint8_t role) {
    static const Hue hues[] = {
        [ROLE_NONE] = HUE_LAWN, [ROLE_DIM] = HUE_WALL, [ROLE_PLAIN] = HUE_TEXT,
        [ROLE_P1] = HUE_CYAN,   [ROLE_P2] = HUE_CORAL, [ROLE_P3] = HUE_GREEN,
        [ROLE_P4] = HUE_VIOLET, [ROLE_FOOD] = HUE_RED, [ROLE_BONUS] = HUE_YELLOW};
    return hues[role];
}

Hue palette_seat(uint8_t seat) {
    static const Hue bodies[] = {HUE_GREEN, HUE_CYAN, HUE_VIOLET, HUE_YELLOW};
    static const uint8_t roles[] = {ROLE_P1, ROLE_P2, ROLE_P3, ROLE_P4};
    return shell.view.mode->look->shape_count > 0 ? palette_role(roles[seat % 4])
                                                  : bodies[seat % 4];
}
