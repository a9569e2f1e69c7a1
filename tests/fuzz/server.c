// Whatever its clients say, a server sends only packets that decode, and only on links that are
// open. The input is a row of events: a byte for the link, the time and the kind; a length; the
// packet.
#include "net/server.h"
#include "fuzz/fuzz.h"

enum { LINKS = 4 };
enum { SAYS, OPENS, CLOSES, ENTERS };

static LinkEvent events[3];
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

static void check_packet(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                         Delivery delivery) {
    (void)self;
    (void)delivery;
    Packet packet;
    assert(is_open[link] && packet_decode(&packet, bytes, length));
}

static void close_link(Transport *self, uint8_t link, uint8_t reason) {
    (void)self;
    assert(reason < CLOSED_REASONS);
    is_open[link] = false;
}

static uint32_t secret(void *context) {
    (void)context;
    return 1;
}

static void add_event(LinkEventKind kind, uint8_t link, const uint8_t *bytes, uint32_t length) {
    events[event_count++] = (LinkEvent){kind, link, 0, bytes, length};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Server server;
    static Transport transport = {poll_event, check_packet, close_link, NULL, NULL};
    static const uint8_t hello[] = {PACKET_HELLO, PROTOCOL_VERSION, 1, 0, 0, 0, 0, 1, 'a', 'N'};
    static const uint8_t echo[] = {PACKET_ECHO, 0, 0, 0, 0};
    Setup setup;
    room_game_at(0, &setup);
    setup.players[1] = PLAYER_HUMAN;
    memset(is_open, 0, sizeof is_open);
    server_open(&server, "a", &setup, &(RoomSettings){2, {.secret = secret}}, 0);
    listener_add(&server.listener, &transport);
    uint32_t now = 0;
    for (const uint8_t *end = bytes + length; end - bytes >= 2 && bytes[1] <= end - bytes - 2;
         bytes += 2 + bytes[1]) {
        uint8_t link = bytes[0] % LINKS;
        uint8_t kind = bytes[0] / LINKS % 4;
        event_count = next_event = 0;
        if (kind == SAYS) {
            add_event(LINK_PACKET, link, bytes + 2, bytes[1]);
        } else {
            add_event(kind == CLOSES ? LINK_CLOSED : LINK_OPENED, link, NULL, 0);
        }
        if (kind == ENTERS) {
            add_event(LINK_PACKET, link, hello, sizeof hello);
            add_event(LINK_PACKET, link, echo, sizeof echo);
        }
        now += bytes[0] / 16 * 32;
        server_service(&server, now);
        assert_printable(server.room_server.room.notice);
    }
    server_close(&server);
    return 0;
}
