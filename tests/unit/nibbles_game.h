// One game of modern Nibbles for a test to drive.
#ifndef TESTS_UNIT_NIBBLES_GAME_H
#define TESTS_UNIT_NIBBLES_GAME_H

#include "support/testing.h"

#include "base/memory.h"
#include "formats/level_text.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"
#include "support/setups.h"

static GameState state;
static Nibbles *const nibbles = (Nibbles *)&state;
static Field *const field = &((Nibbles *)&state)->field;
static Snake *const snake = ((Nibbles *)&state)->snakes;
static Setup setup;
static AiState ais[MAX_SEATS];

#define IS_OVER (state.standing.result != RESULT_UNFINISHED)

static inline void start_setup(void) {
    assert_null(setup_validate(&setup));
    game_start(&state, &setup);
    for (uint8_t seat = 0; seat < nibbles->snake_count; seat++) {
        if (IS_COMPUTER(setup.players[seat])) {
            ai_start(&ais[seat], &setup, seat);
        }
    }
}

static inline void start(const char *words, uint32_t seed) {
    setup = setup_of(words, seed);
    start_setup();
}

// NULL if it is refused. It holds until the next call.
static inline const Level *level_of(const char *text, ParseError *error) {
    static Level *level;
    memory_free(level);
    return level = level_read(slice_of(text), slice_of(""), NULL, error);
}

static inline void start_level(const char *words, const char *text, uint32_t seed) {
    ParseError error;
    setup = setup_of(words, seed);
    setup.level = level_of(text, &error);
    EXPECT(setup.level != NULL, "%s", error.cause);
    start_setup();
}

static inline Events step(uint8_t pad1, uint8_t pad2) {
    return setup.mode->step(&state, (uint8_t[MAX_SEATS]){pad1, pad2});
}

// Steers the first snake by letters from "RLUD-", and returns every event on the way.
static inline Events steer(const char *letters) {
    Events events = 0;
    for (; *letters != '\0'; letters++) {
        assert_false(IS_OVER);
        events |= step(*letters == '-' ? 0 : ARROW(strcspn("RLUD", (char[]){*letters, 0})), 0);
    }
    return events;
}

static inline Events step_by_ais(uint8_t buttons) {
    uint8_t pads[MAX_SEATS] = {0};
    for (uint8_t seat = 0; seat < nibbles->snake_count; seat++) {
        pads[seat] = nibbles_policy(&state, &ais[seat]) | buttons;
    }
    return setup.mode->step(&state, pads);
}

// Steps until one of these events, which must come.
static inline void play_until(Events events) {
    for (int move = 0; !(step_by_ais(0) & events); move++) {
        assert_true(move < 50000 && !IS_OVER);
    }
}

static inline int cells_of(uint8_t content) {
    int count = 0;
    for (int y = 0; y < field->rows; y++) {
        for (int x = 0; x < field->columns; x++) {
            uint8_t cell = CELL(field, INDEX_AT(x, y));
            count += content == CELL_SNAKE ? cell >= CELL_SNAKE : cell == content;
        }
    }
    return count;
}

static inline void clear_apples(void) {
    for (int index = 0; index < OUTSIDE; index++) {
        if (X_OF(index) < field->columns && CELL(field, index) == CELL_APPLE) {
            field_release(field, index);
        }
    }
}

#endif
