// A packet that is decoded can be encoded again, to one that decodes alike, and its text is safe.
#include "fuzz/fuzz.h"
#include "net/packet.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static uint8_t once[MAX_PACKET_BYTES];
    static uint8_t twice[MAX_PACKET_BYTES];
    Packet packet;
    if (!packet_decode(&packet, bytes, length)) {
        return 0;
    }
    assert(packet_encode(&packet, once) == length && packet_decode(&packet, once, length));
    assert(packet_encode(&packet, twice) == length && memcmp(once, twice, length) == 0);
    if (packet.kind == PACKET_ROSTER) {
        assert_printable(packet.roster.title);
        assert_printable(packet.roster.notice);
        for (uint8_t i = 0; i < packet.roster.entry_count; i++) {
            assert_printable(packet.roster.entries[i].name);
        }
        assert_printable(packet.roster.level_name);
    } else if (packet.kind == PACKET_LINK) {
        assert_printable(packet.link.text);
        assert_printable(packet.link.command);
    } else if (packet.kind == PACKET_HALL) {
        assert_printable(packet.hall.notice);
        assert_printable(packet.hall.listings[0].leader);
    } else if (packet.kind == PACKET_PROFILE) {
        assert_printable(packet.profile.name);
    } else if (packet.kind == PACKET_RANKING) {
        assert_printable(packet.ranking.rows[0].name);
    } else if (packet.kind != PACKET_HELLO) {
        assert(memcmp(once, bytes, length) == 0);
    }
    return 0;
}
