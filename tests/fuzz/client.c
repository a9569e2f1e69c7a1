// Whatever its server says, a client keeps running frames, and sends only packets that decode and
// fit. The first byte chooses a match to begin with. Each packet after it is preceded by its
// length.
#include "net/client.h"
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

static void check_packet(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                         Delivery delivery) {
    (void)self;
    (void)delivery;
    Packet packet;
    assert(link == 0 && length <= MAX_CLIENT_PACKET_BYTES && packet_decode(&packet, bytes, length));
}

static void close_link(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    assert(link == 0 && reason == CLOSED_NO_REASON);
}

static void open_link(Transport *self) {
    (void)self;
}

static void deliver(Client *client, LinkEvent next) {
    static Match shown;
    static uint32_t now;
    uint32_t matches = client->matches;
    event = next;
    has_event = true;
    client_service(client, now += 17);
    if (client->matches != matches) {
        match_start(&shown, client_setup(client));
    }
    if (client->matches > 0 && client->phase != CLIENT_ENDED) {
        client_frame(
            client, &shown,
            (Buttons){(uint8_t)next.length, (uint8_t)next.length, (uint8_t)(next.length % 16)});
    }
    assert_printable(client->reason);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Client client;
    static Transport transport = {poll_event, check_packet, close_link, open_link, NULL};
    static char text[MAX_PACKET_BYTES];
    static uint8_t first[MAX_PACKET_BYTES];
    Setup setup;
    if (length == 0 || !room_game_at(bytes[0] % 8, &setup) || setup_validate(&setup) != NULL) {
        return 0;
    }
    Writer writer = WRITER_FOR(text);
    configuration_write(&setup, &writer);
    Packet packet = {PACKET_MATCH, .text = writer_text(&writer),
                     .seat = bytes[0] & 16 ? NO_SEAT : 1};
    client_connect(&client, &(ClientSettings){&transport, "a", .wants_seat = true}, 0);
    deliver(&client, (LinkEvent){LINK_OPENED});
    deliver(&client, (LinkEvent){LINK_PACKET, 0, 0, first, packet_encode(&packet, first)});
    const uint8_t *end = bytes + length;
    for (bytes++; bytes < end && *bytes < end - bytes; bytes += 1 + *bytes) {
        deliver(&client, (LinkEvent){LINK_PACKET, 0, 0, bytes + 1, *bytes});
    }
    client_leave(&client);
    client_free(&client);
    return 0;
}
