// A level that is read can be written and read again, and played alone and by two.
#include "formats/level_text.h"
#include "fuzz/fuzz.h"
#include "games/nibbles/nibbles.h"

static void play(const Level *level, const Mode *mode, const uint8_t *pads, size_t count) {
    static GameState state;
    Setup setup;
    setup_defaults(&setup, &nibbles_game, mode);
    setup.level = level;
    setup.values[1] = count % 2; // walls
    if (setup_settle(&setup) == NULL) {
        game_start(&state, &setup);
        for (size_t i = 0; i < count && state.standing.result == RESULT_UNFINISHED; i++) {
            mode->step(&state, pads[i] & PAD_ARROWS, pads[i] >> 4);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static LevelFile file;
    static LevelFile again;
    static char text[LEVEL_FILE_LIMIT];
    Fault fault;
    if (!level_read(&file, TEXT_OF(bytes, length), slice_of("fuzz"), &fault)) {
        assert_printable(fault.cause);
        return 0;
    }
    assert_printable(file.name);
    level_write(&file.level, &WRITER_FOR(text));
    assert(level_read(&again, slice_of(text), slice_of("fuzz"), &fault));
    assert(level_checksum(&again.level) == level_checksum(&file.level));
    play(&file.level, &nibbles_endless, bytes, length);
    play(&file.level, &nibbles_duel, bytes, length);
    return 0;
}
