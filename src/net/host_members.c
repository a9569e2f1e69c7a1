// The host's members: coming, going, falling silent and coming back.
#include "net/host_parts.h"

// In milliseconds. A seat has been silent for MAX_PREDICTION before it begins to hold up play.
enum { HOLD_UP_BEFORE_STAND_IN = 1000, HOLD_UP_FATAL = SILENCE_FATAL - 1000 };

Client *host_client(Host *host, const Member *member) {
    return &host->clients[member - host->room.members];
}

Member *host_member_on(Host *host, const Connection *connection) {
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (host->clients[i].connection == connection) {
            return &host->room.members[i];
        }
    }
    return NULL;
}

static bool has_stand_ins(const Host *host) {
    return host->referee.timeline.confirmed.seat_count > 2;
}

// A match for two waits for a player whose link has only broken.
void host_lose_member(Host *host, Member *member, uint8_t reason, uint32_t steps) {
    Client *client = host_client(host, member);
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
        host_end_match(host, steps);
    } else if (host->room.phase == ROOM_PLAYING && member->seat != NO_SEAT) {
        if (has_stand_ins(host)) {
            referee_stand_in(&host->referee, member->seat);
        } else if (reason != CLOSED_NO_REASON) {
            host_end_match(host, steps);
        }
    }
    if (host->room.phase == ROOM_OVER && member->seat != NO_SEAT && reason == CLOSED_LEFT &&
        !has_stand_ins(host)) {
        host->room.phase = ROOM_LOBBY;
    }
}

static void connect_member(Host *host, Member *member, Connection *connection) {
    Client *client = host_client(host, member);
    if (client->connection != NULL) {
        door_close(client->connection, CLOSED_REPLACED);
        if (client->connection == host->relay.member) {
            relay_end(&host->relay, &host->room, "The match was broken off");
        }
    }
    uint32_t now = host->door.clock.now;
    *client = (Client){connection, .received_at = now};
    connection->is_admitted = true;
    member->is_connected = true;

    if (host->room.phase == ROOM_PLAYING) {
        host_offer_match(host, member);
    } else if (host->room.phase == ROOM_OVER && member->last_seat != NO_SEAT) {
        host_retell_match(host, member);
    }
}

uint8_t host_greet(Host *host, Connection *caller, const Packet *packet) {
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
        Connection *connection = host_client(host, member)->connection;
        if (connection != NULL && member->seat == NO_SEAT && member->wants_seat &&
            connection->opened_at > host_client(host, silent)->received_at &&
            member->given_name[0] != '\0' &&
            strings_equal(member->given_name, silent->given_name)) {
            *host_client(host, member) = (Client){0};
            *member = (Member){0};
            room_notice(&host->room, "%s is back", silent->name);
            connect_member(host, silent, connection);
            return;
        }
    }
}

// A hidden tab runs no frames, and answers only about once a second. Even in a match for two, the
// other player need not wait for someone who has paused on going away.
static bool is_away(const Host *host, const Member *member) {
    const Timeline *timeline = &host->referee.timeline;
    return member->is_connected && member->is_responsive && timeline->pauser_is_away &&
           timeline->paused_by == member->seat;
}

void host_service_member(Host *host, Member *member) {
    const Client *client = host_client(host, member);
    uint32_t silence = host->door.clock.now - client->received_at;
    bool plays = host->room.phase == ROOM_PLAYING && member->seat != NO_SEAT;
    bool is_missing = plays && (!member->is_connected || silence > SILENCE_SHOWN ||
                                host->referee.seats[member->seat].is_automatic);
    host->room.has_changed |= is_missing != member->is_missing;
    member->is_missing = is_missing;
    member->is_responsive = client->has_answered && silence < SILENCE_UNSEATS;
    if (member->is_connected) {
        bool answers_idly = client->received_at > client->played_at + SILENCE_SHOWN;
        member->absence = answers_idly && member->is_responsive ? ABSENT_AWAY : CLOSED_SILENT;
    }
    if (!plays) {
        return;
    }
    uint32_t holding_up = host->referee.seats[member->seat].holding_up;
    if ((has_stand_ins(host) || is_away(host, member)) && holding_up > HOLD_UP_BEFORE_STAND_IN) {
        referee_stand_in(&host->referee, member->seat);
    } else if (holding_up > HOLD_UP_FATAL) {
        room_notice(&host->room, "No word from %s for ten seconds", member->name);
        host_end_match(host, UINT32_MAX);
    }
    if (!member->is_connected || silence > SILENCE_SHOWN) {
        merge_with_namesake(host, member);
    }
}
