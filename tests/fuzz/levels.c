// A level that is read can be written and read again, and played by every mode that takes it.
#include "base/memory.h"
#include "formats/level_text.h"
#include "fuzz/fuzz.h"
#include "games/nibbles/nibbles.h"

static void play(const Level *level, const Mode *mode, const uint8_t *bytes, size_t count) {
    static GameState state;
    Setup setup;
    setup_defaults(&setup, &nibbles_game, mode);
    setup.level = level;
    uint8_t walls = mode_option_named(mode, "walls");
    if (walls < mode->option_count) {
        setup.values[walls] = count % 2;
    }
    for (uint8_t seat = 0; seat < mode->max_seats && seat <= count / 2 % MAX_SEATS; seat++) {
        setup.players[seat] = PLAYER_HUMAN;
    }
    if (setup_validate(&setup) != NULL) {
        return;
    }
    game_start(&state, &setup);
    for (size_t i = 0; i < count && state.standing.result == RESULT_UNFINISHED; i++) {
        uint8_t pads[MAX_SEATS];
        for (size_t seat = 0; seat < MAX_SEATS; seat++) {
            pads[seat] = 1 << (bytes[i] >> 2 * seat & 3);
        }
        mode->step(&state, pads);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static char text[LEVEL_TEXT_CAPACITY];
    ParseError error;
    LevelReport report;
    Level *level = level_read(TEXT_OF(bytes, length), slice_of("fuzz"), &report, &error);
    if (level == NULL) {
        assert_printable(error.cause);
        return 0;
    }
    assert_printable(level->name);
    assert_printable(level->hint != NULL ? level->hint : "");
    for (uint8_t i = 0; i < report.warning_count; i++) {
        assert_printable(report.warnings[i].text);
    }
    level_write(level, &WRITER_FOR(text));
    Level *again = level_read(slice_of(text), slice_of("fuzz"), NULL, &error);
    assert(again != NULL && level_checksum(again) == level_checksum(level));
    for (uint8_t i = 0; i < nibbles_game.mode_count; i++) {
        for (const Mode *mode = nibbles_game.modes[i]; mode != NULL;
             mode = mode->previous_version) {
            play(level, mode, bytes, length);
        }
    }
    memory_free(level);
    memory_free(again);
    return 0;
}
