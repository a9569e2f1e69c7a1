// A replay that is read is written as one that ends in the same state.
#include "formats/replay.h"
#include "fuzz/fuzz.h"

static ReplayFile file;
static GameState state;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static char text[4 << 20];
    ParseError error;
    if (!replay_read(&file, &state, TEXT_OF(bytes, length), &error)) {
        assert_printable(error.cause);
        return 0;
    }
    const Setup *setup = &file.replay.setup;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        assert_printable(setup->names[seat] != NULL ? setup->names[seat] : "");
    }
    uint32_t sum = setup->mode->checksum(&state);
    replay_write(&file.replay, &state, &WRITER_FOR(text));
    assert(replay_read(&file, &state, slice_of(text), &error) &&
           setup->mode->checksum(&state) == sum);
    return 0;
}
