// A replay that is read is written as one that ends in the same state.
#include "formats/replay.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Replay replay;
    static GameState state;
    static char text[1 << 20];
    Fault fault;
    if (!replay_read(&replay, &state, TEXT_OF(bytes, length), &fault)) {
        assert_printable(fault.cause);
        return 0;
    }
    uint32_t sum = replay.setup.mode->checksum(&state);
    replay_write(&replay, &state, &WRITER_FOR(text));
    assert(replay_read(&replay, &state, slice_of(text), &fault));
    assert(replay.setup.mode->checksum(&state) == sum);
    return 0;
}
