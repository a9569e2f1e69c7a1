#include "net/guest.h"

#include "base/bytes.h"

enum { REDIAL_INTERVAL = 500, SILENCE_BEFORE_REDIAL = 4000, MAX_EVENTS_A_SERVICE = 256 };

#define TURNED_AWAY "the host turned us away: "
static const char *const closing_reasons[CLOSED_REASONS] = {
    [CLOSED_WRONG_CODE] = TURNED_AWAY "wrong code",
    [CLOSED_TOO_MANY_GUESSES] = TURNED_AWAY "too many wrong codes; wait a few seconds",
    [CLOSED_FULL] = TURNED_AWAY "the match is full",
    [CLOSED_OTHER_VERSION] = TURNED_AWAY "it has another version of the network protocol",
    [CLOSED_BAD_NAME] = TURNED_AWAY "the name is too long",
    [CLOSED_LEFT] = "the host has left",
    [CLOSED_NONSENSE] = "the host could not make sense of what we sent",
    [CLOSED_FLOOD] = "the host says that we sent too much",
    [CLOSED_DESYNC] = "the games differ (checksum mismatch); the replay is kept",
    [CLOSED_REPLACED] = "this player has joined again from somewhere else",
    [CLOSED_UNTRUSTED] = "no secure connection: the host's certificate is not trusted",
};

static void post(Guest *guest, Packet *packet) {
    if (guest->is_linked) {
        packet_send(packet, guest->settings.transport, 0, packet_delivery(packet->kind));
    }
}

static void flush(const Guest *guest) {
    Transport *transport = guest->settings.transport;
    if (transport->flush != NULL) {
        transport->flush(transport);
    }
}

// ## Ending
static void stop_match(Guest *guest, uint32_t steps) {
    if (guest->is_playing) {
        guest->is_playing = false;
        timeline_stop(&guest->rollback.timeline, steps);
    }
}

static void send_v1_pads(Guest *guest, uint8_t kind) {
    Packet packet = {.kind = kind};
    version_1_write(&guest->version_1, &guest->rollback, &packet.pads);
    post(guest, &packet);
}

// The goodbye says how far our replay goes, so that the others can keep the same.
static void end(Guest *guest, bool has_failed, const char *reason, const char *detail) {
    if (guest->phase == GUEST_ENDED) {
        return;
    }
    if (guest->is_playing && guest->plays_version_1) {
        send_v1_pads(guest, PACKET_V1_LEAVE);
    }
    if (!guest->host_is_version_1) {
        uint32_t steps = guest->is_playing ? guest->rollback.timeline.steps : UINT32_MAX;
        post(guest, &(Packet){.kind = PACKET_LEAVE, .match = guest->match, .steps = steps});
    }
    stop_match(guest, UINT32_MAX);
    guest->settings.transport->close(guest->settings.transport, 0, CLOSED_NO_REASON);
    flush(guest);
    guest->is_linked = false;
    guest->phase = GUEST_ENDED;
    guest->has_failed = has_failed;
    write_text(&WRITER_FOR(guest->reason), "%s%s", reason, detail);
}

void guest_leave(Guest *guest) {
    end(guest, false, "", "");
}

// ## Calling
static void dial(Guest *guest) {
    guest->is_linked = false;
    guest->is_dialing = true;
    guest->dialed_at = guest->clock.now;
    guest->settings.transport->dial(guest->settings.transport);
}

static void set_name(Guest *guest, const char *name) {
    guest->name[0] = '\0';
    write_text(&WRITER_FOR(guest->name), "%S", slice_trim(slice_of(name)));
}

void guest_call(Guest *guest, const GuestSettings *settings, uint32_t milliseconds) {
    bytes_clear(guest, offsetof(Guest, offer));
    guest->settings = *settings;
    guest->clock.reading = milliseconds;
    set_name(guest, settings->name != NULL ? settings->name : "");
    dial(guest);
}

static void greet(Guest *guest) {
    const GuestSettings *settings = &guest->settings;
    Packet packet = {.kind = PACKET_V1_HELLO, .text = slice_of(settings->code)};
    if (!guest->host_is_version_1) {
        packet.kind = PACKET_HELLO;
        packet.text = slice_of(guest->name);
        packet.hello = (Hello){PROTOCOL_VERSION, settings->wants_seat, settings->token, ""};
        write_text(&WRITER_FOR(packet.hello.code), "%s", settings->code);
    }
    guest->is_linked = true;
    guest->is_dialing = false;
    guest->dialed_at = guest->clock.now;
    post(guest, &packet);
}

// A link that just breaks is dialed again. So is a host that turns down our version: it may be one
// of the first release.
static void lose_link(Guest *guest, uint8_t reason) {
    guest->is_linked = guest->is_dialing = false;
    if (reason == CLOSED_OTHER_VERSION && guest->phase == GUEST_CALLING &&
        !guest->host_is_version_1) {
        if (!guest->settings.wants_seat) {
            end(guest, true, "the host has an older twobit, which nobody can watch", "");
            return;
        }
        guest->host_is_version_1 = true;
        guest->received_at = guest->clock.now;
        dial(guest);
    } else if (reason < CLOSED_REASONS && closing_reasons[reason] != NULL) {
        end(guest, reason != CLOSED_LEFT, closing_reasons[reason], "");
    } else if (guest->host_is_version_1 && guest->phase == GUEST_ADMITTED) {
        end(guest, false, closing_reasons[CLOSED_LEFT], "");
    }
}

// ## Matches
static bool begin_match(Guest *guest, Slice text, uint8_t seat, bool is_version_1) {
    Fault fault;
    stop_match(guest, UINT32_MAX);
    if (!offer_read(&guest->offer, text, &fault)) {
        end(guest, true, "the host plays by other rules: ", fault.cause);
        return false;
    }
    uint8_t seats = setup_seats(guest_setup(guest));
    if (is_version_1 ? seats != 2 : seat >= seats && seat != NO_SEAT) {
        end(guest, true, "the host offers a match with no seat for us", "");
        return false;
    }
    rollback_start(&guest->rollback, guest_setup(guest), seat, guest->settings.recorder,
                   is_version_1);
    guest->follower = (Follower){0};
    guest->version_1 = (Version1){0};
    guest->is_playing = true;
    guest->plays_version_1 = is_version_1;
    guest->matches++;
    return true;
}

const Setup *guest_setup(const Guest *guest) {
    return &guest->offer.replay.setup;
}

// A host of version 1 has no room to tell of, so we make one up. From a newer host this offer means
// that it has an old guest, whose packets it will pass on.
static void handle_v1_match(Guest *guest, Slice text) {
    uint8_t seat = guest->host_is_version_1 ? 1 : 0;
    if (begin_match(guest, text, seat, true) && guest->host_is_version_1) {
        post(guest, &(Packet){.kind = PACKET_V1_READY});
        guest->phase = GUEST_ADMITTED;
        guest->roster = (Roster){.phase = ROOM_VERSION_1, .you = 1};
    }
}

static void check_version_1(Guest *guest, bool has_desynced) {
    rollback_confirm(&guest->rollback, UINT32_MAX);
    if (has_desynced ||
        timeline_contradicts(&guest->rollback.timeline, guest->version_1.their_check)) {
        send_v1_pads(guest, PACKET_V1_DESYNC);
        stop_match(guest, UINT32_MAX);
        if (guest->host_is_version_1) {
            end(guest, true, closing_reasons[CLOSED_DESYNC], "");
        }
    }
}

static bool handle_v1_pads(Guest *guest, const Packet *packet) {
    Timeline *timeline = &guest->rollback.timeline;
    if (!version_1_read(&guest->version_1, &guest->rollback, &packet->pads)) {
        return false;
    }
    check_version_1(guest, packet->kind == PACKET_V1_DESYNC);
    if (packet->kind == PACKET_V1_LEAVE) {
        bool is_this_match = packet->pads.seed == timeline->confirmed.setup.seed;
        timeline_stop(timeline, is_this_match ? packet->pads.steps : UINT32_MAX);
        if (guest->host_is_version_1) {
            end(guest, false, closing_reasons[CLOSED_LEFT], "");
        }
    }
    return true;
}

// Returns false if the packet makes no sense. One that is only late, or early, is dropped.
static bool handle_packet(Guest *guest, Packet *packet) {
    bool is_current = guest->is_playing && !guest->plays_version_1 && packet->match == guest->match;
    switch (packet->kind) {
    case PACKET_ROSTER:
        guest->phase = GUEST_ADMITTED;
        guest->roster = packet->roster;
        guest->settings.token = packet->roster.token;
        guest->settings.wants_seat = packet->roster.wants_seat;
        guest->rosters++;
        if (guest->roster.phase == ROOM_LOBBY || guest->roster.phase == ROOM_OVER) {
            stop_match(guest, UINT32_MAX); // it ended while our link was down
        }
        return true;
    case PACKET_MATCH:
        if (!is_current || packet->seat != guest->rollback.seat) {
            guest->match = packet->match;
            begin_match(guest, packet->text, packet->seat, false);
        }
        return true;
    case PACKET_FRAMES:
        return !is_current || follower_read(&guest->follower, &guest->rollback, &packet->frames);
    case PACKET_END:
        if (is_current) {
            rollback_confirm(&guest->rollback, UINT32_MAX);
        }
        stop_match(guest, packet->steps);
        return true;
    case PACKET_PING:
        packet->kind = PACKET_ECHO;
        post(guest, packet);
        return true;
    case PACKET_V1_MATCH:
        handle_v1_match(guest, packet->text);
        return true;
    case PACKET_V1_PADS:
    case PACKET_V1_LEAVE:
    case PACKET_V1_DESYNC:
        return !guest->is_playing || !guest->plays_version_1 || handle_v1_pads(guest, packet);
    default:
        return false;
    }
}

// Someone who turns away pauses a match for two. Three or four play on without them.
static bool pauses_when_away(const Match *shown) {
    return shown->seat_count == 2 && shown->phase <= MATCH_COUNTDOWN;
}

static void send_inputs(Guest *guest) {
    Packet packet;
    packet.kind = PACKET_INPUTS;
    packet.match = guest->match;
    if (follower_write(&guest->follower, &guest->rollback, &packet.inputs)) {
        post(guest, &packet);
    }
}

void guest_stay_away(Guest *guest, const Match *shown) {
    Rollback *rollback = &guest->rollback;
    if (guest->is_playing && !guest->plays_version_1 && rollback->seat != NO_SEAT &&
        pauses_when_away(shown) && !guest->is_away) {
        guest->is_away = guest->follower.has_news = true;
        rollback_advance(rollback, shown, (Buttons){0, PAD_START | PAD_SELECT}, 1);
        send_inputs(guest);
        flush(guest);
    }
}

Events guest_frame(Guest *guest, Match *shown, Buttons buttons) {
    Rollback *rollback = &guest->rollback;
    if ((buttons.pressed & PAD_SELECT) && (guest->is_away || !pauses_when_away(shown))) {
        buttons.pressed &= PAD_GAME_BUTTONS;
    }
    guest->is_away = false;
    if (guest->is_playing && guest->plays_version_1) {
        version_1_advance(&guest->version_1, rollback, shown, buttons);
        send_v1_pads(guest, PACKET_V1_PADS);
        check_version_1(guest, false);
    } else if (guest->is_playing) {
        follower_advance(&guest->follower, rollback, shown, buttons);
        send_inputs(guest);
    }
    flush(guest);
    return rollback_show(rollback, shown);
}

// ## The room
void guest_request(Guest *guest, uint8_t request, uint8_t value) {
    if (!guest->host_is_version_1) {
        post(guest, &(Packet){.kind = PACKET_REQUEST,
                              .text = slice_of(request == REQUEST_NAME ? guest->name : ""),
                              .request = {request, value}});
    }
}

bool guest_rename(Guest *guest, const char *name) {
    char before[NAME_CAPACITY];
    __builtin_memcpy(before, guest->name, sizeof before);
    set_name(guest, name);
    if (strings_equal(before, guest->name)) {
        return false;
    }
    guest_request(guest, REQUEST_NAME, 0);
    return true;
}

// ## Timeouts
bool guest_is_host_responsive(const Guest *guest) {
    return guest->clock.now - guest->received_at <= SILENCE_SHOWN;
}

uint8_t guest_awaited_seat(const Guest *guest) {
    const Rollback *rollback = &guest->rollback;
    uint32_t limit = guest->plays_version_1 ? V1_MAX_PREDICTION : MAX_PREDICTION;
    bool waits = guest->is_playing && rollback->seat != NO_SEAT &&
                 rollback->now >= timeline_complete(&rollback->timeline) + limit;
    return waits ? timeline_slowest_seat(&rollback->timeline) : NO_SEAT;
}

static void handle(Guest *guest, const LinkEvent *event) {
    Packet packet;
    packet.match = 0;
    if (event->kind == LINK_OPENED) {
        guest->received_at = guest->phase == GUEST_CALLING ? guest->clock.now : guest->received_at;
        greet(guest);
    } else if (event->kind == LINK_CLOSED) {
        lose_link(guest, event->reason);
    } else {
        guest->received_at = guest->clock.now;
        if (!packet_decode(&packet, event->bytes, event->length) ||
            !handle_packet(guest, &packet)) {
            end(guest, true, "the host sent a packet that makes no sense", "");
        }
    }
}

// A phone that moves to another network leaves a link that is dead, but never closes.
static void check_timeouts(Guest *guest) {
    uint32_t silence = guest->clock.now - guest->received_at;
    uint32_t since_dial = guest->clock.now - guest->dialed_at;
    bool is_down = !guest->is_linked && !guest->is_dialing;
    bool seems_dead = silence > SILENCE_BEFORE_REDIAL && since_dial > SILENCE_BEFORE_REDIAL &&
                      guest->phase == GUEST_ADMITTED && !guest->plays_version_1;
    if (guest->phase == GUEST_CALLING && silence > GREETING_TIME) {
        end(guest, true, "no host answers at that address and port", "");
    } else if (silence > SILENCE_FATAL) {
        end(guest, true, "connection lost: no word from the host for ten seconds", "");
    } else if ((is_down && since_dial > REDIAL_INTERVAL) || seems_dead) {
        dial(guest);
    }
}

void guest_service(Guest *guest, uint32_t milliseconds) {
    Transport *transport = guest->settings.transport;
    LinkEvent event;
    clock_tick(&guest->clock, milliseconds);
    for (uint32_t i = 0; i < MAX_EVENTS_A_SERVICE && guest->phase != GUEST_ENDED &&
                         transport->poll(transport, &event);
         i++) {
        handle(guest, &event);
    }
    if (guest->phase != GUEST_ENDED) {
        check_timeouts(guest);
        flush(guest);
    }
}
