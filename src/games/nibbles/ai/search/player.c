// The computer player of machines with time to think.
#include "games/nibbles/ai/search/filler.h"
#include "games/nibbles/ai/search/survey.h"

typedef struct {
    Survey survey;
    Filler filler;
} Memory;

_Static_assert(sizeof(Memory) <= BRAIN_CAPACITY, "a player's memory must fit a Brain");

uint8_t nibbles_think(const void *state, Brain *brain) {
    const Nibbles *nibbles = state;
    Memory *memory = (Memory *)brain->memory;
    if (ROUND_IS_OVER(nibbles)) {
        return 0;
    }
    bool wants_to_fill =
        brain->skill == PLAYER_EXPERT && nibbles->snake_count == 1 && nibbles->level == 0;
    uint8_t arrow = wants_to_fill ? filler_think(&memory->filler, nibbles, &brain->random) : 0;
    return arrow != 0 ? arrow : survey_think(&memory->survey, nibbles, brain);
}
