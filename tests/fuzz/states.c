// A saved state that loads can be played, observed and drawn, and then saves and loads again.
#include <stdlib.h>

#include "base/checksum.h"
#include "fuzz/fuzz.h"
#include "ports/library/twobit.h"

static void observe(const Twobit *game, const char *options) {
    static float observations[TWOBIT_MAX_SEATS][160 * 144];
    TwobitBatch *batch = NULL;
    if (twobit_batch_new(&batch, game, 1, options, NULL) == TWOBIT_OK) {
        assert(twobit_batch_set(batch, 0, game) == TWOBIT_OK);
        twobit_batch_reset(batch, NULL, (uint8_t[]){0}, observations);
        twobit_batch_free(batch);
    }
}

static void play(Twobit *game, uint32_t noise) {
    static uint8_t bytes[1 << 17];
    assert(twobit_json(game, 0, NULL, 0) > 0);
    if (noise % 16 == 0) {
        static uint8_t pixels[TWOBIT_PICTURE_HEIGHT * TWOBIT_PICTURE_WIDTH * 3];
        assert(twobit_picture(game, pixels, sizeof pixels) == TWOBIT_OK);
    }
    observe(game, "");
    observe(game, "observation=field");
    observe(game, "observation=pixels");
    for (int step = 0; step < 60; step++) {
        int32_t pads[TWOBIT_MAX_SEATS];
        for (int seat = 0; seat < TWOBIT_MAX_SEATS; seat++) {
            noise = noise * 1664525 + 1013904223;
            int32_t advice = step < 2 ? twobit_player_pad(game, seat, TWOBIT_EXPERT) : -1;
            pads[seat] = advice >= 0 ? advice : 1 << (noise >> 29) & 15;
        }
        twobit_step_all(game, pads, twobit_seats(game));
    }
    Twobit *again = NULL;
    assert(twobit_load(&again, bytes, twobit_save(game, bytes, sizeof bytes), NULL) == TWOBIT_OK);
    twobit_free(again);
}

// The checksum is put right, or nearly every input would stop there.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length < 4 || length > UINT16_MAX) {
        return 0;
    }
    uint8_t *forged = memcpy(malloc(length), bytes, length);
    uint32_t sum = checksum_bytes(CHECKSUM_START, bytes, length - 4);
    memcpy(&forged[length - 4], (uint8_t[]){sum, sum >> 8, sum >> 16, sum >> 24}, 4);
    Twobit *game = NULL;
    TwobitMessage message;
    if (twobit_load(&game, forged, length, &message) == TWOBIT_OK) {
        play(game, sum);
    }
    assert_printable(message.text);
    twobit_free(game);
    free(forged);
    return 0;
}
