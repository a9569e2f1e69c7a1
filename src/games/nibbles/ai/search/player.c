// The computer player of every machine but the cartridge. It picks one of three searches for each
// move. Alone, the master plays as the expert does.
#include "games/nibbles/ai/search/filler.h"
#include "games/nibbles/ai/search/flood_fill.h"
#include "games/nibbles/ai/search/master.h"

// Hunger is measured in laps: as many moves as the field has cells, and a few more.
enum { LAP_EXTRA = 32, RESTLESS_LAPS = 2, RECKLESS_LAPS = 4, GIVE_UP_LAPS = 6 };

typedef struct {
    uint32_t hunger; // moves since the snake's length changed
    uint16_t last_length;
    Filler filler; // only a lone snake has room for this
} Memory;

_Static_assert(sizeof(Memory) <= AI_MEMORY_CAPACITY, "a player's memory must fit an AiState");
_Static_assert(offsetof(Memory, filler) <= RIVAL_MEMORY, "a rival's memory must fit");

static uint32_t hungry_laps(Memory *memory, const Field *field, const Snake *snake) {
    memory->hunger = snake->length == memory->last_length ? memory->hunger + 1 : 0;
    memory->last_length = snake->length;
    return memory->hunger / (uint32_t)(field->columns * field->rows + LAP_EXTRA);
}

uint8_t nibbles_policy(const void *state, AiState *ai) {
    const Nibbles *nibbles = state;
    Memory *memory = (Memory *)ai->memory;
    if (ROUND_IS_OVER(nibbles) || nibbles->snakes[ai->seat].has_crashed) {
        memory->hunger = 0;
        return 0;
    }
    uint32_t laps = hungry_laps(memory, &nibbles->field, &nibbles->snakes[ai->seat]);
    // A round with a clock ends by itself, so there the master need not grow restless.
    bool wants_to_search = ai->skill == PLAYER_MASTER && nibbles->snake_count > 1 &&
                           (nibbles->version > 1 || laps < RESTLESS_LAPS);
    uint8_t found = wants_to_search ? master_policy(nibbles, ai) : 0;
    if (found != 0) {
        return found;
    }
    if (laps >= GIVE_UP_LAPS) {
        // No food can be reached. A random walk ends in a meal or a crash.
        return ARROW(random_below(&ai->random, DIRECTIONS));
    }
    Mood mood = laps >= RECKLESS_LAPS   ? MOOD_RECKLESS
                : laps >= RESTLESS_LAPS ? MOOD_RESTLESS
                                        : MOOD_CALM;
    bool wants_to_fill = ai->skill >= PLAYER_EXPERT && nibbles->snake_count == 1 &&
                         nibbles->apples_to_go == 0 && mood != MOOD_RECKLESS;
    uint8_t arrow = wants_to_fill ? filler_policy(&memory->filler, nibbles, &ai->random) : 0;
    return arrow != 0 ? arrow : flood_fill_policy(nibbles, ai, mood);
}
