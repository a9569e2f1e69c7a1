// Whatever its clients say, a server sends only packets that decode, and only on links that are
// open. The input is a row of events: a byte for the link, the time and the kind; a length; the
// packet. If the input is of an odd length, the server has a hall.
#include "net/server.h"
#include "fuzz/fuzz.h"
#include "net/queries.h"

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

// ## A registry that takes everybody at their word
static Question questions[LINKS * MAX_OPEN_QUESTIONS * 2];
static size_t question_count;
static uint32_t chance;

static bool ask(void *context, const Question *question, Slice text) {
    (void)context;
    assert(text.length <= MAX_ENTRY_BYTES);
    questions[question_count++] = *question;
    return true;
}

static void record(void *context, const Encounter *encounter) {
    (void)context;
    assert(encounter->winner != encounter->loser);
}

static void answer(Server *server) {
    for (const Question *asked = questions; asked < questions + question_count; asked++) {
        Packet packet = {PACKET_PROFILE, .profile = {asked->secret[0] % 5, asked->role, "N"}};
        server_answer(server, asked->user,
                      asked->query.kind <= QUERY_LINK ? &packet : &(Packet){PACKET_RANKING});
    }
    question_count = 0;
}

static uint32_t next_chance(void) {
    return chance++;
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
    question_count = chance = 0;
    if (length % 2 == 0) {
        server_open(&server, "a", &setup, &(RoomSettings){2}, 0);
    } else {
        server_open_hall(&server, "a",
                         &(HallSettings){.random = next_chance, .registry = {NULL, ask, record}},
                         0);
    }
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
            answer(&server);
            server_service(&server, now += bytes[0] / 16 * 32);
            event_count = next_event = 0;
            for (uint8_t i = 0; i < LINKS; i++) {
                add_event(LINK_PACKET, i, echo, sizeof echo);
            }
        }
        FOR_EACH_ROOM_OF(&server.directory) {
            assert_printable(served->server.room.notice);
        }
    }
    server_close(&server);
    return 0;
}
