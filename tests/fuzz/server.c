// Whatever its clients say, a server sends only packets that decode, and only on links that are
// open. The input is a row of events: a byte for the link, the time and the kind; a length; the
// packet.
#include "net/server.h"
#include "fuzz/fuzz.h"

enum { LINKS = 4 };
enum { SAYS, OPENS, CLOSES, ENTERS };

static LinkEvent events[LINKS];
static int event_count, next_event;
static bool is_open[LINKS];

static bool poll_event(Transport *self, LinkEvent *event) {
    (void)self;
    if (next_event == event_count) {
        return false;
    }
    *event = events[next_event++];
    if (event->kind != LINK_PACKET) {
        is_open[event->link] = event->kind == LINK_OPENED;
    }
    return true;
}

static void check_packet(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                         Delivery delivery) {
    (void)self;
    (void)delivery;
    Packet packet;
    assert(is_open[link] && packet_decode(&packet, bytes, length));
}

static void close_link(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    assert(reason < CLOSED_REASONS);
    is_open[link] = false;
}

static void add_event(LinkEventKind kind, uint16_t link, const uint8_t *bytes, uint32_t length) {
    events[event_count++] = (LinkEvent){kind, link, 0, bytes, length};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Server server;
    static Transport transport = {poll_event, check_packet, close_link, NULL, NULL};
    static uint8_t hello[MAX_PACKET_BYTES];
    static const uint8_t echo[] = {PACKET_ECHO, 0, 0, 0, 0};
    Setup setup;
    room_game_at(0, &setup);
    setup.players[1] = PLAYER_HUMAN;
    memset(is_open, 0, sizeof is_open);
    server_open(&server, "a", &setup, &(RoomSettings){2}, 0);
    listener_add(&server.listener, &transport, HOST_LINKS);
    uint32_t now = 0;
    for (const uint8_t *end = bytes + length; end - bytes >= 2 && bytes[1] <= end - bytes - 2;
         bytes += 2 + bytes[1]) {
        uint16_t link = bytes[0] % LINKS;
        uint8_t kind = bytes[0] / LINKS % 4;
        event_count = next_event = 0;
        if (kind == SAYS) {
            add_event(LINK_PACKET, link, bytes + 2, bytes[1]);
        } else {
            add_event(kind == CLOSES ? LINK_CLOSED : LINK_OPENED, link, NULL, 0);
        }
        if (kind == ENTERS) {
            uint8_t who = bytes[1] > 0 ? bytes[2] : link; // a device, and one of its windows
            Packet packet = {PACKET_HELLO, .text = slice_of("N"),
                             .hello = {PROTOCOL_VERSION, true, 0, {{who / 2}, who % 2}, "a"}};
            add_event(LINK_PACKET, link, hello, packet_encode(&packet, hello));
            add_event(LINK_PACKET, link, echo, sizeof echo);
        }
        // The longest wait is a countdown's, through which everybody goes on answering.
        bool is_long = bytes[0] / 16 == 15;
        for (int ticks = is_long ? 8 : 1; ticks > 0; ticks--) {
            server_service(&server, now += bytes[0] / 16 * 32);
            event_count = next_event = 0;
            for (uint8_t i = 0; i < LINKS; i++) {
                add_event(LINK_PACKET, i, echo, sizeof echo);
            }
        }
        assert_printable(server.directory.rooms->server.room.notice);
    }
    server_close(&server);
    return 0;
}
