// Joins a host's match, over the WebSocket that `network.js` holds.
#include "formats/level_text.h"
#include "ports/web/page.h"
#include "shell/online/online.h"

// ## The transport
static bool poll(Transport *self, LinkEvent *event) {
    static uint8_t packet[MAX_PACKET_BYTES];
    (void)self;
    int32_t news = page_poll(packet, sizeof packet);
    if (news >= 0) {
        *event = (LinkEvent){.kind = LINK_PACKET, .bytes = packet, .length = (uint32_t)news};
    } else if (news == SOCKET_OPENED) {
        *event = (LinkEvent){.kind = LINK_OPENED};
    } else {
        int32_t reason = -news - WEBSOCKET_REASONS;
        bool is_known = reason > 0 && reason < CLOSED_REASONS;
        *event = (LinkEvent){.kind = LINK_CLOSED, .reason = is_known ? (uint8_t)reason : 0};
    }
    return news != SOCKET_QUIET;
}

static void send(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                 Delivery delivery) {
    (void)self;
    (void)link;
    page_send(bytes, length, delivery == RELIABLE);
}

static void disconnect(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    (void)link;
    page_disconnect(WEBSOCKET_REASONS + reason);
}

static void connect(Transport *self) {
    (void)self;
    page_connect();
}

// ## Joining
static bool is_served; // by `twobit serve`, which may need no code

static const char *keep_level(const Level *level) {
    char text[LEVEL_TEXT_CAPACITY];
    level_write(level, &WRITER_FOR(text));
    return page_keep_level(text) ? "Kept among your levels" : "Kept only until you leave";
}

// The page opens its own address, whatever this is given.
static const char *join(const char *address, const char *code, JoinSettings *joining) {
    static Transport transport = {
        .poll = poll, .send = send, .close = disconnect, .connect = connect};
    static char kept_code[CODE_CAPACITY];
    (void)address;
    kept_code[0] = '\0';
    write_text(&WRITER_FOR(kept_code), "%S", slice_trim(slice_of(code)));
    if (kept_code[0] == '\0' && !is_served) {
        return "Type the code that the host shows";
    }
    *joining = (JoinSettings){.transport = &transport, .code = kept_code};
    joining->identity.window = page_identify(kept_code, joining->identity.secret);
    if (is_served && !page_keeps_secret()) {
        joining->role = ROLE_GUEST; // or a reload would lose them their name for good
    }
    return NULL;
}

void web_join(const char *code, const char *name, bool has_joined, bool has_hall) {
    static const Network network = {.milliseconds = page_milliseconds,
                                    .join = join,
                                    .remember = page_remember,
                                    .remember_code = page_remember_code,
                                    .keep_level = keep_level,
                                    .knows_host = true};
    online_use(&network);
    is_served = has_hall;
    online_invite(code, name, has_joined, has_hall);
}

void web_service(uint8_t attention) {
    online_service(attention);
}
