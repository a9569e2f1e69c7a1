#include "net/client.h"

#include "base/bytes.h"
#include "net/roster.h"

// In milliseconds. A phone may have slept through the host's goodbye, so it cannot try for ever.
enum { RECONNECT_INTERVAL = 500, SILENCE_BEFORE_RECONNECT = 4000, GIVING_UP_TIME = 30 * 60 * 1000 };
enum { LONGEST_HOLD_BACK = 60 * 1000 };

// In frames.
enum {
    STEADY_SEND_INTERVAL = 2,
    QUIET_SEND_INTERVAL = 10,
    LOSS_MEMORY = 30 * 60,
    LOW_HEADROOM = 15
};
enum { MAX_EVENTS_A_SERVICE = 256 };

#define TURNED_AWAY "the host turned us away: "
static const char *const closing_reasons[CLOSED_REASONS] = {
    [CLOSED_WRONG_CODE] = TURNED_AWAY "wrong code",
    [CLOSED_TOO_MANY_GUESSES] = TURNED_AWAY "too many wrong codes have been tried",
    [CLOSED_FULL] = TURNED_AWAY "the room is full",
    [CLOSED_BUSY] = TURNED_AWAY "it is full just now; try again later",
    [CLOSED_CROWDED] = TURNED_AWAY "too many are connected from this address",
    [CLOSED_REMOVED] = "the leader has removed you from the room",
    [CLOSED_OTHER_VERSION] = TURNED_AWAY "it has another version of the network protocol",
    [CLOSED_BAD_NAME] = TURNED_AWAY "the name is too long",
    [CLOSED_LEFT] = "the host has left",
    [CLOSED_NONSENSE] = "the host could not make sense of what we sent",
    [CLOSED_FLOOD] = "the host says that we sent too much",
    [CLOSED_DESYNC] = "the games differ (checksum mismatch); the replay is kept",
    [CLOSED_REPLACED] = "this player has joined again from another window",
    [CLOSED_UNTRUSTED] = "no secure connection: the host's certificate is not trusted",
    [CLOSED_NAME_TAKEN] = TURNED_AWAY "it cannot have that name",
    [CLOSED_IDLE] = "nothing was played or chosen for an hour",
    [CLOSED_ERASED] = "whoever runs the server has removed this player",
};

static void post(Client *client, Packet *packet) {
    if (client->is_linked) {
        packet_send(packet, client->settings.transport, 0, packet_delivery(packet->kind));
    }
}

static void flush(const Client *client) {
    Transport *transport = client->settings.transport;
    if (transport->flush != NULL) {
        transport->flush(transport);
    }
}

// ## Ending
static void stop_match(Client *client, uint32_t steps) {
    if (client->is_playing) {
        client->is_playing = false;
        input_log_stop(&client->rollback.log, steps);
    }
}

// The goodbye says how far our replay goes, so that the others can keep the same.
static void say_goodbye(Client *client) {
    uint32_t steps = client->is_playing ? client->rollback.log.steps : UINT32_MAX;
    post(client, &(Packet){.kind = PACKET_LEAVE, .match = client->match, .steps = steps});
    stop_match(client, UINT32_MAX);
}

static void forget_room(Client *client) {
    stop_match(client, UINT32_MAX);
    client->rosters = 0;
    client->has_match = false;
}

void client_leave_room(Client *client) {
    say_goodbye(client);
    forget_room(client);
    flush(client);
    client->is_leaving = true;
}

static void end(Client *client, bool has_failed, const char *reason, const char *detail) {
    if (client->phase == CLIENT_ENDED) {
        return;
    }
    say_goodbye(client);
    client->settings.transport->close(client->settings.transport, 0, CLOSED_NO_REASON);
    flush(client);
    client->is_linked = client->is_welcomed = false;
    client->phase = CLIENT_ENDED;
    client->has_failed = has_failed;
    write_text(&WRITER_FOR(client->reason), "%s%s", reason, detail);
}

void client_leave(Client *client) {
    end(client, false, "", "");
}

static void run_out_of_memory(Client *client) {
    end(client, true, "there is not enough memory for this match", "");
}

void client_free(Client *client) {
    input_log_free(&client->rollback.log);
    replay_file_free(&client->configuration);
}

// ## Connecting
static void open_link(Client *client) {
    client->is_linked = client->is_welcomed = false;
    client->is_connecting = true;
    client->connected_at = client->clock.now;
    client->settings.transport->connect(client->settings.transport);
}

static void set_name(Client *client, const char *name) {
    client->name[0] = '\0';
    write_text(&WRITER_FOR(client->name), "%S", slice_trim(slice_of(name)));
}

void client_connect(Client *client, const ClientSettings *settings, uint32_t milliseconds) {
    bytes_clear(client, offsetof(Client, rollback));
    client->settings = *settings;
    client->clock.reading = milliseconds;
    set_name(client, settings->name != NULL ? settings->name : "");
    open_link(client);
}

static void greet(Client *client) {
    const ClientSettings *settings = &client->settings;
    bool wants_hall = client->is_leaving || (client->halls > 0 && client->rosters == 0);
    Packet packet = {.kind = PACKET_HELLO,
                     .text = slice_of(client->name),
                     .hello = {PROTOCOL_VERSION, settings->wants_seat, client->attention,
                               settings->identity, "", settings->role, settings->queue,
                               wants_hall}};
    write_text(&WRITER_FOR(packet.hello.code), "%s", settings->code);
    client->is_linked = true;
    client->is_connecting = false;
    client->connected_at = client->clock.now;
    post(client, &packet);
}

// A link that just breaks is connected again. A proxy answers for a host that it cannot reach, so
// that too is no end for a member.
static void lose_link(Client *client, const LinkEvent *event) {
    uint8_t reason = event->reason;
    bool is_member = client->phase == CLIENT_ADMITTED;
    client->is_linked = client->is_welcomed = client->is_connecting = false;
    client->is_turned_away = reason == CLOSED_WRONG_CODE;
    if (reason == CLOSED_TOO_MANY_GUESSES && (is_member || client->clock.now < LONGEST_HOLD_BACK)) {
        client->is_held_back = true;
    } else if (reason == CLOSED_STOPPED) {
        client->has_server_stopped = true;
    } else if (reason == CLOSED_WRONG_CODE && client->settings.code[0] == '\0') {
        end(client, true, "the host asks for a code", "");
    } else if (reason == CLOSED_WRONG_CODE && is_member) {
        end(client, true,
            client->settings.has_hall ? "the server has another code now"
                                      : "the room has ended, and another is at its address",
            "");
    } else if (reason < CLOSED_REASONS && closing_reasons[reason] != NULL) {
        end(client, reason != CLOSED_LEFT, closing_reasons[reason], "");
    } else if (event->http_status != 0 && !is_member && !client->settings.has_hall) {
        char status[8];
        write_text(&WRITER_FOR(status), "%u", event->http_status);
        end(client, true, "a web server answered in the host's place, with HTTP status ", status);
    }
}

// ## What the server sends
const Setup *client_setup(const Client *client) {
    return &client->configuration.replay.setup;
}

static void begin_match(Client *client, Slice text, uint8_t seat) {
    ParseError error;
    stop_match(client, UINT32_MAX);
    if (!configuration_read(&client->configuration, text, &error)) {
        end(client, true, "the host plays by other rules: ", error.cause);
    } else if (seat >= setup_seats(client_setup(client)) && seat != NO_SEAT) {
        end(client, true, "the host offers a match with no seat for us", "");
    } else if (!rollback_start(&client->rollback, client_setup(client), seat,
                               client->settings.recorder)) {
        run_out_of_memory(client);
    } else {
        client->sync = (ClockSync){0};
        client->serial = 0;
        client->is_playing = client->has_match = true;
        client->is_away = false;
        client->matches++;
    }
}

static void learn_stream(Rollback *rollback, uint8_t seat, const Stream *stream) {
    const uint32_t *known = &rollback->log.known[seat];
    uint32_t run_end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        for (run_end += stream->runs[i].frames; *known < run_end;) {
            rollback_learn(rollback, seat, stream->runs[i].buttons);
        }
    }
}

// Returns false for frames that an honest server could not have sent.
static bool handle_frames(Client *client, const Frames *frames) {
    InputLog *log = &client->rollback.log;
    if (frames->seat_count != log->confirmed->seat_count) {
        return false;
    }
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        const Stream *stream = &frames->streams[seat];
        uint32_t last = stream_end(stream);
        if (stream->first > log->known[seat] || last >= log->confirmed_frames + MAX_LOG_FRAMES) {
            return false;
        }
        if (!input_log_reserve(log, last)) {
            run_out_of_memory(client);
            return true;
        }
        // A latecomer asks for the next part of the log at once.
        client->has_news |= stream->run_count == MAX_RUNS && last > log->known[seat];
        learn_stream(&client->rollback, seat, stream);
    }
    if (frames->serial != client->serial) {
        client->lossy_frames = LOSS_MEMORY;
    }
    client->serial = (uint8_t)(frames->serial + 1);
    clock_sync_hear(&client->sync, frames->now);
    return true;
}

// A match is offered again whenever a link is.
static bool is_known(const Client *client, const Packet *offer) {
    return client->has_match && offer->match == client->match &&
           offer->seat == client->rollback.seat &&
           (client->is_playing || input_log_is_over(&client->rollback.log));
}

static void handle_profile(Client *client, const Profile *profile) {
    client->phase = CLIENT_ADMITTED;
    client->settings.has_hall = true;
    if (!client->is_welcomed) {
        client->welcomes++;
    }
    client->is_welcomed = true;
    client->profile = *profile;
    client->profiles++;
    set_name(client, profile->name);
}

// A notice stays until a screen has shown it.
static void handle_hall(Client *client, Hall *hall) {
    if (hall->notice[0] == '\0') {
        write_text(&WRITER_FOR(hall->notice), "%s",
                   client->rosters > 0 ? "Your room has ended" : client->hall.notice);
    }
    forget_room(client);
    client->is_leaving = false;
    client->hall = *hall;
    client->halls++;
}

// Returns false if the packet makes no sense. One that is only late, or early, is dropped.
static bool handle_packet(Client *client, Packet *packet) {
    bool is_current = client->is_playing && packet->match == client->match;
    if (client->is_leaving && (packet->kind == PACKET_ROSTER || packet->kind == PACKET_MATCH)) {
        say_goodbye(client); // the first may have come before the server had a room for us
        return true;
    }
    switch (packet->kind) {
    case PACKET_PROFILE:
        handle_profile(client, &packet->profile);
        return true;
    case PACKET_HALL:
        handle_hall(client, &packet->hall);
        return true;
    case PACKET_RANKING:
    case PACKET_REPLAY:
        if (client->settings.hear != NULL) {
            client->settings.hear(packet);
        }
        return true;
    case PACKET_ROSTER:
        client->phase = CLIENT_ADMITTED;
        client->settings.has_hall = client->profiles > 0;
        client->roster = packet->roster;
        client->settings.wants_seat = client_entry(client)->wants_seat;
        client->rosters++;
        if (client->roster.phase == ROOM_LOBBY || client->roster.phase == ROOM_OVER) {
            stop_match(client, UINT32_MAX); // it ended while our link was down
        }
        return true;
    case PACKET_LINK:
        client->link = packet->link;
        return true;
    case PACKET_MATCH:
        if (!is_known(client, packet)) {
            client->match = packet->match;
            begin_match(client, packet->text, packet->seat);
        }
        return true;
    case PACKET_FRAMES:
        return !is_current || handle_frames(client, &packet->frames);
    case PACKET_END:
        if (is_current) {
            rollback_confirm(&client->rollback, UINT32_MAX);
        }
        stop_match(client, packet->steps);
        return true;
    case PACKET_PING:
        packet->kind = PACKET_ECHO;
        post(client, packet);
        return true;
    default:
        return false;
    }
}

// ## Frames
//
// Both ends send steadily over a link that has lately lost a packet, so that the next loss is soon
// made good; over one so slow that play might have to wait; and for a bot, which predicts nothing.
static bool wants_steady(const Client *client) {
    return client->lossy_frames > 0 || rollback_headroom(&client->rollback) < LOW_HEADROOM ||
           client->settings.role == ROLE_BOT;
}

// Each packet repeats all that the server lacks, so any can be lost, doubled or late.
static void send_inputs(Client *client) {
    const InputLog *log = &client->rollback.log;
    uint8_t seat = client->rollback.seat;
    Packet packet = {
        .kind = PACKET_INPUTS, .match = client->match, .inputs.check = input_log_check(log)};
    packet.inputs.wants_steady = wants_steady(client);
    __builtin_memcpy(packet.inputs.acknowledged, log->known, sizeof log->known);
    if (seat != NO_SEAT) {
        input_log_pack(log, seat, log->known[seat], client->rollback.now, &packet.inputs.stream);
    }
    post(client, &packet);
    client->frames_since_sent = 0;
    client->has_news = client->has_stepped = false;
}

static void advance(Client *client, Buttons buttons) {
    Rollback *rollback = &client->rollback;
    uint32_t first = rollback->now;
    uint32_t due = clock_sync_frames_due(&client->sync, rollback);
    if (rollback->seat == NO_SEAT) {
        rollback->now += due;
        return;
    }
    rollback_advance(rollback, buttons, due);
    client->has_news |=
        rollback->now > first && input_log_is_surprise(&rollback->log, rollback->seat, first);
}

// The server needs a player's frames to confirm a step, and between steps only a sign of life.
static uint8_t send_interval(Client *client, const Match *shown) {
    const Rollback *rollback = &client->rollback;
    client->has_stepped |= shown->motion != MOTION_NONE || rollback->shown_frames < rollback->now ||
                           shown->phase != rollback->log.confirmed->phase;
    return rollback->seat != NO_SEAT && (client->has_stepped || wants_steady(client))
               ? STEADY_SEND_INTERVAL
               : QUIET_SEND_INTERVAL;
}

Events client_frame(Client *client, Match *shown, Buttons buttons) {
    Rollback *rollback = &client->rollback;
    client->is_away = false;
    if (client->is_playing) {
        advance(client, buttons);
        rollback_confirm(rollback, rollback->now);
        if (client->lossy_frames > 0) {
            client->lossy_frames--;
        }
    }
    Events events = rollback_show(rollback, shown);
    if (client->is_playing &&
        (++client->frames_since_sent >= send_interval(client, shown) || client->has_news)) {
        send_inputs(client);
    }
    flush(client);
    return events;
}

// That pauses a match for two. Three or four play on.
void client_turn_away(Client *client, const Match *shown) {
    Rollback *rollback = &client->rollback;
    if (client->is_playing && !client->is_away && rollback->seat != NO_SEAT &&
        shown->seat_count == 2 && shown->phase <= MATCH_COUNTDOWN) {
        client->is_away = rollback_headroom(rollback) > 0; // or else it tries again
        rollback_advance(rollback, (Buttons){.command = COMMAND_AWAY}, 1);
        send_inputs(client);
        flush(client);
    }
}

// ## The room
void client_request(Client *client, Request request) {
    post(client, &(Packet){.kind = PACKET_REQUEST,
                           .text = slice_of(request.kind == REQUEST_NAME ? client->name : ""),
                           .request = request});
    flush(client);
}

void client_rename(Client *client, const char *name) {
    set_name(client, name);
    client_request(client, (Request){.kind = REQUEST_NAME});
}

void client_ask(Client *client, Query query, Slice text) {
    post(client, &(Packet){.kind = PACKET_QUERY, .query = query, .text = text});
    flush(client);
}

void client_attend(Client *client, uint8_t attention) {
    if (attention != client->attention && client->phase != CLIENT_ENDED) {
        client->attention = attention;
        client_request(client, (Request){.kind = REQUEST_ATTENTION, .value = attention});
    }
}

const RosterEntry *client_entry(const Client *client) {
    return roster_find(&client->roster, client->roster.you);
}

// ## Timeouts
bool client_is_server_responsive(const Client *client) {
    return client->clock.now - client->received_at <=
           (client->is_playing ? SILENCE_IN_PLAY : SILENCE_IN_LOBBY);
}

bool client_is_reconnecting(const Client *client) {
    return !client->is_linked || client->clock.now - client->received_at > SILENCE_BEFORE_RECONNECT;
}

uint8_t client_awaited_seat(const Client *client) {
    const Rollback *rollback = &client->rollback;
    bool waits =
        client->is_playing && rollback->seat != NO_SEAT && rollback_headroom(rollback) == 0;
    return waits ? input_log_slowest_seat(&rollback->log) : NO_SEAT;
}

static void handle(Client *client, const LinkEvent *event) {
    Packet packet;
    packet.match = 0;
    if (event->kind == LINK_OPENED) {
        client->received_at =
            client->phase == CLIENT_CONNECTING ? client->clock.now : client->received_at;
        greet(client);
    } else if (event->kind == LINK_CLOSED) {
        lose_link(client, event);
        if (client->has_server_stopped && client->rosters > 0) {
            handle_hall(client, &(Hall){0}); // no room lasts through a restart
        }
    } else {
        client->received_at = client->clock.now;
        client->has_server_stopped = false;
        if (!packet_decode(&packet, event->bytes, event->length) ||
            !handle_packet(client, &packet)) {
            end(client, true, "the host sent a packet that makes no sense", "");
        }
    }
}

// A phone that moves to another network leaves a link that is dead, but never closes.
static void check_timeouts(Client *client) {
    uint32_t silence = client->clock.now - client->received_at;
    uint32_t since_try = client->clock.now - client->connected_at;
    bool is_down = !client->is_linked && !client->is_connecting;
    bool seems_dead = silence > SILENCE_BEFORE_RECONNECT && since_try > SILENCE_BEFORE_RECONNECT &&
                      (client->phase == CLIENT_ADMITTED || client->settings.has_hall);
    // An address that is known to be a server's is no slip of the fingers, and worth waiting for.
    if (client->phase == CLIENT_CONNECTING && silence > GREETING_TIME &&
        !client->settings.has_hall) {
        end(client, true, "no host answers at that address and port", "");
    } else if (silence > GIVING_UP_TIME) {
        end(client, true, "connection lost: no word from the host for half an hour", "");
    } else if ((is_down && since_try >= RECONNECT_INTERVAL) || seems_dead) {
        open_link(client);
    }
}

void client_service(Client *client, uint32_t milliseconds) {
    Transport *transport = client->settings.transport;
    LinkEvent event;
    clock_tick(&client->clock, milliseconds);
    for (uint32_t i = 0; i < MAX_EVENTS_A_SERVICE && client->phase != CLIENT_ENDED &&
                         transport->poll(transport, &event);
         i++) {
        handle(client, &event);
    }
    if (client->phase != CLIENT_ENDED) {
        check_timeouts(client);
        flush(client);
    }
}
