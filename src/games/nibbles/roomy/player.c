// The computer player of machines with time to think.
#include "games/nibbles/roomy/survey.h"

_Static_assert(sizeof(Survey) <= BRAIN_CAPACITY, "a player's memory must fit a Brain");

uint8_t nibbles_think(const void *state, Brain *brain) {
    const Nibbles *nibbles = state;
    return ROUND_IS_OVER(nibbles) ? 0 : survey_think((Survey *)brain->memory, nibbles, brain);
}
