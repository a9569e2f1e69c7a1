#include "match/net/host.h"

#include "core/bytes.h"

// In milliseconds. A seat has already been silent for MAX_PREDICTION when it begins to hold up
// play.
enum {
    PLAYER_SEND_INTERVAL = 30,
    WATCHER_SEND_INTERVAL = 60,
    PING_INTERVAL = 250,
    ROSTER_MIN_INTERVAL = 50,
    ROSTER_INTERVAL = 1000,
    SILENCE_UNSEATS = 3000,
    HOLD_UP_BEFORE_STAND_IN = 1000,
    HOLD_UP_FATAL = SILENCE_FATAL - 1000,
};

// Someone who is still catching up when the match ends gets at most this many more packets.
enum { MAX_LAST_PACKETS = 32 };

static Client *client_of(Host *host, const Member *member) {
    return &host->clients[member - host->room.members];
}

static Member *member_on(Host *host, const Connection *connection) {
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (host->clients[i].connection == connection) {
            return &host->room.members[i];
        }
    }
    return NULL;
}

void host_open(Host *host, const Setup *setup, const HostSettings *settings,
               uint32_t milliseconds) {
    bytes_clear(host, offsetof(Host, offer));
    host->settings = *settings;
    host->match = (uint8_t)settings->secret(); // so that no guest takes it for an earlier host's
    door_open(&host->door, settings->code, milliseconds);
    room_open(&host->room, setup, settings->players);
    host->room.recall = settings->recall;
    host->room.log = settings->log;
}

// ## Matches
static void offer_match(Host *host, const Member *member) {
    Client *client = client_of(host, member);
    bytes_clear(client->acknowledged, sizeof client->acknowledged);
    client->follows = host->referee.now < LOG_FRAMES / 2; // or the log's start may be gone
    if (client->follows) {
        door_send(client->connection, &(Packet){.kind = PACKET_MATCH,
                                                .match = host->match,
                                                .text = {host->offer.text, host->offer.length},
                                                .seat = member->seat});
    }
}

static void start_match(Host *host) {
    Room *room = &host->room;
    Setup setup;
    Fault fault;
    const char *why = room_make_setup(room, &setup);
    if (why == NULL && !offer_write(&host->offer, &setup)) {
        why = "the level is too large to send";
    }
    if (why == NULL &&
        !offer_read(&host->played, (Slice){host->offer.text, host->offer.length}, &fault)) {
        why = fault.cause;
    }
    if (why != NULL) {
        room_notice(room, "The match cannot start: %s", why);
        return;
    }
    referee_start(&host->referee, &host->played.replay.setup, host->settings.recorder,
                  host->settings.seat_programs);
    host->match++;
    room->setup.seed++;
    room->stage = ROOM_PLAYING;
    room_notice(room, "");
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].is_connected) {
            offer_match(host, &room->members[i]);
        }
    }
}

// The last frames go reliably, so that every replay is whole before anything else happens.
static void send_end(Host *host, Client *client, uint32_t steps) {
    Packet packet = {.kind = PACKET_FRAMES, .match = host->match};
    bool is_all = false;
    for (uint8_t i = 0; i < MAX_LAST_PACKETS && !is_all; i++) {
        is_all = referee_write(&host->referee, client->acknowledged, &packet.frames);
        packet_send(&packet, client->connection->transport, client->connection->link, RELIABLE);
        for (uint8_t seat = 0; seat < packet.frames.seat_count; seat++) {
            client->acknowledged[seat] = stream_end(&packet.frames.streams[seat]);
        }
    }
    door_send(client->connection,
              &(Packet){.kind = PACKET_END, .match = host->match, .steps = steps});
}

// Ends the match, with its result or without. Replays are cut to `steps`.
static void end_match(Host *host, uint32_t steps) {
    Room *room = &host->room;
    Timeline *timeline = &host->referee.timeline;
    if (room->stage != ROOM_PLAYING) {
        return;
    }
    referee_run(&host->referee, 0);
    uint8_t result = timeline->confirmed.state.standing.result;
    steps = result == RESULT_UNFINISHED ? steps : UINT32_MAX;
    timeline_stop(timeline, steps);
    room_tally(room, &timeline->confirmed.setup, result);
    room->stage = timeline_is_over(timeline) ? ROOM_OVER : ROOM_LOBBY;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].is_connected && host->clients[i].follows) {
            send_end(host, &host->clients[i], steps);
        }
        host->clients[i].follows = false;
    }
    if (host->settings.seat_programs != NULL) {
        host->settings.seat_programs(NULL);
    }
}

// ## Coming and going
static bool has_stand_ins(const Host *host) {
    return host->referee.timeline.confirmed.seat_count > 2;
}

// A match for two waits for a player whose link has only broken.
static void lose_member(Host *host, Member *member, uint8_t reason, uint32_t steps) {
    Client *client = client_of(host, member);
    door_close(client->connection, reason);
    if (client->connection == host->relay.member) {
        relay_end(&host->relay, &host->room, "");
    }
    bool is_owner = client->connection->transport == host->settings.owner;
client->connection = NULL;
member->is_connected = false;
    member->absence = reason;
    room_notice(&host->room, "%s %s", member->name, roster_absence(reason));
    if (is_owner) {
end_match(host, steps);
} else if (host->room.stage == ROOM_PLAYING && member->seat != NO_SEAT) {
if (has_stand_ins(host)) {
            referee_stand_in(&host->referee, member->seat);
        } else if (reason != CLOSED_NO_REASON) {
            end_match(host, steps);
        }
    }
    if (host->room.stage == ROOM_OVER && member->seat != NO_SEAT && reason == CLOSED_LEFT &&
        !has_stand_ins(host)) {
        host->room.stage = ROOM_LOBBY;
    }
}

static void lose(void *context, Connection *connection, uint8_t reason) {
    Host *host = context;
    Member *member = member_on(host, connection);
    if (member != NULL) {
        lose_member(host, member, reason, UINT32_MAX);
    } else if (connection == host->relay.old) {
        relay_end(&host->relay, &host->room,
                  reason == CLOSED_SILENT ? "No word from the other player for ten seconds"
                                          : "The other player has left");
    }
}

static void connect_member(Host *host, Member *member, Connection *connection) {
    Client *client = client_of(host, member);
    if (client->connection != NULL) {
        door_close(client->connection, CLOSED_REPLACED);
        if (client->connection == host->relay.member) {
            relay_end(&host->relay, &host->room, "The match was broken off");
        }
    }
    uint32_t now = host->door.clock.now;
    *client = (Client){connection, .heard_at = now, .pinged_at = now - PING_INTERVAL};
    connection->is_admitted = true;
    member->is_connected = true;
    member->absence = CLOSED_SILENT; // should they go missing while connected
    host->told_at = now - ROSTER_INTERVAL;
    if (host->room.stage == ROOM_PLAYING) {
        offer_match(host, member);
    }
}

static uint8_t greet(Host *host, Connection *caller, const Packet *packet) {
    Room *room = &host->room;
    Slice name = slice_trim(packet->text);
    if (packet->kind != PACKET_HELLO || packet->hello.version != PROTOCOL_VERSION) {
        return CLOSED_OTHER_VERSION;
    }
    Member *member = room_find_token(room, packet->hello.token);
    uint8_t refusal = door_judge_code(&host->door, slice_of(packet->hello.code), member != NULL);
    if (refusal != CLOSED_NO_REASON || name.length >= NAME_CAPACITY) {
        return refusal != CLOSED_NO_REASON ? refusal : CLOSED_BAD_NAME;
    }
    if (member == NULL && packet->hello.wants_seat) {
        member = room_find_absent(room, name);
    }
    bool returns = member != NULL;
    member = returns ? member : room_admit(room, name, host->settings.secret());
    if (member == NULL) {
        return CLOSED_FULL;
    }
    member->wants_seat = packet->hello.wants_seat;
    room_notice(room, returns ? "%s is back" : "%s has come", member->name);
    connect_member(host, member, caller);
    if (member == room_leader(room)) {
        room_notice(room, ""); // there is nobody to tell
    }
    return CLOSED_NO_REASON;
}

// A program that is killed closes nothing, so its player may well be back before they are missed.
static void merge_with_namesake(Host *host, Member *silent) {
    for (Member *member = host->room.members; member < host->room.members + MAX_MEMBERS; member++) {
        Connection *connection = client_of(host, member)->connection;
        if (connection != NULL && member->seat == NO_SEAT && member->wants_seat &&
            connection->opened_at > client_of(host, silent)->heard_at &&
            member->given_name[0] != '\0' &&
            strings_equal(member->given_name, silent->given_name)) {
            *client_of(host, member) = (Client){0};
            *member = (Member){0};
            room_notice(&host->room, "%s is back", silent->name);
            connect_member(host, silent, connection);
            return;
        }
    }
}

// ## Packets
static void hear_request(Host *host, Member *member, const Packet *packet) {
    Room *room = &host->room;
    uint8_t kind = packet->request.kind;
    bool is_between = room->stage == ROOM_LOBBY || room->stage == ROOM_OVER;
    if (kind >= REQUEST_START && member != room_leader(room)) {
        return;
    }
    if (kind == REQUEST_SEAT) {
        member->wants_seat = packet->request.value;
    } else if (kind == REQUEST_NAME && packet->text.length >= NAME_CAPACITY) {
        lose_member(host, member, CLOSED_BAD_NAME, UINT32_MAX);
    } else if (kind == REQUEST_NAME) {
        room_rename(room, member, slice_trim(packet->text));
    } else if ((kind == REQUEST_START && is_between) ||
               (kind == REQUEST_REMATCH && room->stage == ROOM_OVER && member->wants_seat)) {
        room_fill_seats(room);
        start_match(host);
    } else if (kind == REQUEST_LOBBY || (kind > REQUEST_LOBBY && is_between)) {
        end_match(host, UINT32_MAX);
        relay_end(&host->relay, room, "");
        room->stage = ROOM_LOBBY;
        if (kind == REQUEST_GAME) {
            room_choose_game(room, packet->request.value);
        } else if (kind == REQUEST_PLAYERS) {
            room_expect(room, packet->request.value);
        }
        host->was_full = true; // no match starts under the leader's hands
    }
    room->has_changed = true;
}

static void hear_inputs(Host *host, Member *member, const Packet *packet) {
    Client *client = client_of(host, member);
    if (!client->follows || packet->match != host->match) {
        return;
    }
    uint8_t reason = referee_take(&host->referee, member->seat, &packet->inputs);
    if (reason != CLOSED_NO_REASON) {
        lose_member(host, member, reason, UINT32_MAX);
        return;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (packet->inputs.acknowledged[seat] > client->acknowledged[seat]) {
            client->acknowledged[seat] = packet->inputs.acknowledged[seat];
        }
    }
}

static void hear_echo(Host *host, Member *member, uint32_t sent_at) {
    Client *client = client_of(host, member);
    uint32_t sample = host->door.clock.now - sent_at;
    if (sample < SILENCE_UNSEATS) {
        member->round_trip =
            (uint16_t)(client->has_answered ? (3U * member->round_trip + sample) / 4 : sample);
        client->has_answered = true;
    }
}

static bool is_v1_play(const Packet *packet) {
    return packet->kind >= PACKET_V1_PADS && packet->kind <= PACKET_V1_DESYNC;
}

static void hear_member(Host *host, Member *member, const Packet *packet) {
    if (packet->kind == PACKET_INPUTS) {
        hear_inputs(host, member, packet);
    } else if (packet->kind == PACKET_ECHO) {
        hear_echo(host, member, packet->time);
    } else if (packet->kind == PACKET_REQUEST) {
        hear_request(host, member, packet);
    } else if (packet->kind == PACKET_LEAVE) {
        lose_member(host, member, CLOSED_LEFT,
                    packet->match == host->match ? packet->steps : UINT32_MAX);
    } else {
        lose_member(host, member, CLOSED_NONSENSE, UINT32_MAX);
    }
}

// Unreliable packets may overtake a hello. They are dropped, and come again.
static void hear_caller(Host *host, Connection *caller, const Packet *packet) {
    uint8_t refusal = CLOSED_NO_REASON;
    if (caller == host->relay.old) {
        const Member *first = room_seated(&host->room, 0);
        if (packet->kind == PACKET_V1_READY && host->relay.member == NULL) {
            relay_begin(&host->relay, &host->room,
                        first != NULL ? client_of(host, first)->connection : NULL);
        }
    } else if (packet->kind == PACKET_V1_HELLO) {
        refusal = door_judge_code(&host->door, packet->text, false);
        if (refusal == CLOSED_NO_REASON) {
            relay_greet(&host->relay, &host->room, caller);
        }
    } else if (packet_delivery(packet->kind) == RELIABLE) {
        refusal = greet(host, caller, packet);
    }
    if (refusal != CLOSED_NO_REASON) {
        door_close(caller, refusal);
    }
}

static void hear(void *context, Connection *from, Packet *packet) {
    Host *host = context;
    Member *member = member_on(host, from);
    if (member != NULL) {
        client_of(host, member)->heard_at = host->door.clock.now;
    }
    if (is_v1_play(packet)) {
        relay_pass(&host->relay, &host->room, from, packet);
    } else if (member != NULL) {
        hear_member(host, member, packet);
    } else {
        hear_caller(host, from, packet);
    }
}

// ## What falls due
static void mind_member(Host *host, Member *member) {
    const Client *client = client_of(host, member);
    uint32_t silence = host->door.clock.now - client->heard_at;
    bool plays = host->room.stage == ROOM_PLAYING && member->seat != NO_SEAT;
    bool is_missing = plays && (!member->is_connected || silence > SILENCE_SHOWN ||
                                host->referee.seats[member->seat].is_automatic);
    host->room.has_changed |= is_missing != member->is_missing;
    member->is_missing = is_missing;
    member->is_responsive = client->has_answered && silence < SILENCE_UNSEATS;
    if (!plays) {
        return;
    }
    uint32_t holding_up = host->referee.seats[member->seat].holding_up;
    if (has_stand_ins(host) && holding_up > HOLD_UP_BEFORE_STAND_IN) {
        referee_stand_in(&host->referee, member->seat);
    } else if (holding_up > HOLD_UP_FATAL) {
        room_notice(&host->room, "No word from %s for ten seconds", member->name);
        end_match(host, UINT32_MAX);
    }
    if (!member->is_connected || silence > SILENCE_SHOWN) {
        merge_with_namesake(host, member);
    }
}

static void mind_room(Host *host) {
    Room *room = &host->room;
    uint32_t now = host->door.clock.now;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].arrival != 0) {
            mind_member(host, &room->members[i]);
        }
    }
    host->occupied_at = room_leader(room) != NULL ? now : host->occupied_at;
    bool is_deserted = now - host->occupied_at > SILENCE_FATAL;
    if (room->stage == ROOM_PLAYING && (is_deserted || timeline_is_over(&host->referee.timeline))) {
        end_match(host, UINT32_MAX);
    }
    if (room->stage == ROOM_LOBBY || room->stage == ROOM_OVER) {
        room_fill_seats(room);
        room->stage = is_deserted ? ROOM_LOBBY : room->stage;
        bool is_full = room_is_full(room);
        if (is_full && !host->was_full && room->stage == ROOM_LOBBY) {
            start_match(host);
        }
        host->was_full = is_full;
    }
}

// A change of buttons goes to the players at once. The rest only confirms what they have predicted.
static void send_frames(Host *host, const Member *member, Client *client) {
    uint32_t since = host->door.clock.now - client->sent_at;
    bool is_due = member->seat == NO_SEAT ? since >= WATCHER_SEND_INTERVAL
                                          : since >= PLAYER_SEND_INTERVAL ||
                                                client->sent_changes != host->referee.changes;
    if (client->follows && is_due) {
        Packet packet;
        packet.kind = PACKET_FRAMES;
        packet.match = host->match;
        referee_write(&host->referee, client->acknowledged, &packet.frames);
        packet.frames.now += member->round_trip * 500U / FRAME_MICROSECONDS;
        door_send(client->connection, &packet);
        client->sent_at = host->door.clock.now;
        client->sent_changes = host->referee.changes;
    }
}

static void send_news(Host *host) {
    Room *room = &host->room;
    uint32_t now = host->door.clock.now;
    bool tells = now - host->told_at >= (room->has_changed ? ROSTER_MIN_INTERVAL : ROSTER_INTERVAL);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        Client *client = &host->clients[i];
        if (client->connection == NULL) {
            continue;
        }
        if (tells) {
            Packet packet = {.kind = PACKET_ROSTER};
            room_write_roster(room, &room->members[i], &packet.roster);
            door_send(client->connection, &packet);
        }
        if (now - client->pinged_at >= PING_INTERVAL) {
            client->pinged_at = now;
            door_send(client->connection, &(Packet){.kind = PACKET_PING, .time = now});
        }
        send_frames(host, &room->members[i], client);
    }
    if (tells) {
        host->told_at = now;
        room->has_changed = false;
    }
}

void host_service(Host *host, uint32_t milliseconds) {
    uint32_t elapsed = clock_tick(&host->door.clock, milliseconds);
    door_service(&host->door, &(Listener){host, hear, lose});
    if (host->room.stage == ROOM_PLAYING) {
        referee_run(&host->referee, elapsed);
    }
    mind_room(host);
    send_news(host);
    door_flush(&host->door);
}

void host_close(Host *host) {
    end_match(host, UINT32_MAX);
    relay_end(&host->relay, &host->room, "");
    door_close_all(&host->door, CLOSED_LEFT);
}
