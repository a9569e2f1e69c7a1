#include "ports/terminal/ink.h"

#include <curses.h>
#include <stdlib.h>

enum { PLAIN = -1 };

// For 256 colours and for 8. A head has the text's colour, the one sure to stand out most. The
// green is much lighter than the red, for those who see no other difference.
static const int16_t colors[INKS][2] = {
    [INK_NONE] = {PLAIN, PLAIN},          [INK_DIM] = {244, COLOR_BLUE},
    [INK_PLAIN] = {PLAIN, PLAIN},         [INK_P1] = {35, COLOR_GREEN},
    [INK_P1_HEAD] = {PLAIN, PLAIN},       [INK_P2] = {27, COLOR_CYAN},
    [INK_P2_HEAD] = {171, COLOR_MAGENTA}, [INK_FOOD] = {160, COLOR_RED},
    [INK_BONUS] = {214, COLOR_YELLOW},
};

static bool has_color;
static int16_t pairs[INKS][INKS];
static int16_t pair_count;

void ink_start(void) {
    const char *refusal = getenv("NO_COLOR");
    has_color = (refusal == NULL || refusal[0] == '\0') && has_colors() && start_color() == OK &&
                use_default_colors() == OK;
}

bool ink_has_color(void) {
    return has_color;
}

bool ink_is_plain(uint8_t ink) {
    return colors[ink][0] == PLAIN;
}

// A terminal may have as few as 64 pairs, so each is made when it is first needed.
void ink_use(uint8_t ink, uint8_t background) {
    if (!has_color) {
        attrset(ink == INK_DIM ? A_DIM : A_NORMAL);
        return;
    }
    int16_t *pair = &pairs[ink][background];
    if (*pair == 0 && !(ink_is_plain(ink) && ink_is_plain(background)) &&
        pair_count + 1 < COLOR_PAIRS) {
        *pair = ++pair_count;
        init_pair(*pair, colors[ink][COLORS < 256], colors[background][COLORS < 256]);
    }
    attr_set(A_NORMAL, *pair, NULL);
}
