#include "games/nibbles/direction.h"

enum { NONE = DIRECTIONS };

const uint8_t direction_of_arrows[PAD_ARROWS + 1] = {
    NONE, RIGHT, LEFT, NONE, UP, NONE, NONE, NONE, DOWN, NONE, NONE, NONE, NONE, NONE, NONE, NONE,
};
