// A packet that is decoded encodes to the same bytes, and a match survives any run of them. Each
// is preceded by its length.
#include "fuzz/fuzz.h"
#include "host/net/rollback.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Rollback rollback;
    static Play shown;
    static uint8_t again[MAX_PACKET_BYTES];
    Setup setup;
    const Game *game = games[length % 2];
    setup_defaults(&setup, game, game->modes[length % 2 * 2]);
    setup.players[1] = PLAYER_HUMAN;
    rollback_start(&rollback, &setup, 0);
    play_start(&shown, &setup, NULL);
    for (const uint8_t *end = bytes + length; bytes < end && *bytes < end - bytes;
         bytes += 1 + *bytes) {
        Packet packet;
        if (packet_decode(&packet, bytes + 1, *bytes)) {
            assert(packet_encode(&packet, again) == *bytes && !memcmp(again, bytes + 1, *bytes));
            if (packet.kind >= PACKET_PADS) {
                rollback_receive(&rollback, &packet.pads);
            }
        }
        rollback_frame(&rollback, (Buttons){0, 0}, &shown);
        rollback_send(&rollback, &packet.pads);
        assert(packet.pads.count <= MAX_PACKET_BUTTONS);
    }
    return 0;
}
