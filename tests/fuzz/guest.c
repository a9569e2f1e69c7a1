// Whatever its host says, a guest keeps running frames, and sends only packets that decode and fit.
// The first byte chooses a match to begin with. Each packet after it is preceded by its length.
#include "net/guest.h"
#include "fuzz/fuzz.h"
#include "net/room.h"

static LinkEvent event;
static bool has_event;

static bool poll_event(Transport *self, LinkEvent *polled) {
    (void)self;
    bool had_event = has_event;
    *polled = event;
    has_event = false;
    return had_event;
}

static void check_packet(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                         Delivery delivery) {
    (void)self;
    (void)delivery;
    Packet packet;
    assert(link == 0 && length <= MAX_GUEST_PACKET_BYTES && packet_decode(&packet, bytes, length));
}

static void close_link(Transport *self, uint8_t link, uint8_t reason) {
    (void)self;
    assert(link == 0 && reason == CLOSED_NO_REASON);
}

static void dial(Transport *self) {
    (void)self;
}

static void deliver(Guest *guest, LinkEvent next) {
    static Match shown;
    static uint32_t now;
    uint32_t matches = guest->matches;
    event = next;
    has_event = true;
    guest_service(guest, now += 17);
    if (guest->matches != matches) {
        match_start(&shown, guest_setup(guest));
    }
    if (guest->matches > 0 && guest->phase != GUEST_ENDED) {
        guest_frame(guest, &shown, (Buttons){(uint8_t)next.length, (uint8_t)next.length});
    }
    assert_printable(guest->reason);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Guest guest;
    static Transport transport = {poll_event, check_packet, close_link, dial, NULL};
    static Offer offer;
    static uint8_t first[MAX_PACKET_BYTES];
    Setup setup;
    if (length == 0 || !room_game_at(bytes[0] % 8, &setup) || setup_validate(&setup) != NULL) {
        return 0;
    }
    offer_write(&offer, &setup);
    Packet packet = {bytes[0] & 8 ? PACKET_V1_MATCH : PACKET_MATCH,
                     .text = {offer.text, offer.length}, .seat = bytes[0] & 16 ? NO_SEAT : 1};
    guest_call(&guest, &(GuestSettings){&transport, "a", .wants_seat = true}, 0);
    deliver(&guest, (LinkEvent){LINK_OPENED});
    deliver(&guest, (LinkEvent){LINK_PACKET, 0, 0, first, packet_encode(&packet, first)});
    const uint8_t *end = bytes + length;
    for (bytes++; bytes < end && *bytes < end - bytes; bytes += 1 + *bytes) {
        deliver(&guest, (LinkEvent){LINK_PACKET, 0, 0, bytes + 1, *bytes});
    }
    guest_leave(&guest);
    return 0;
}
