#include "net/relay.h"

#include "net/version_1.h"

void relay_end(Relay *relay, Room *room, const char *notice) {
    if (relay->member != NULL) {
        if (relay->member->is_open) {
            door_send(relay->member, &(Packet){.kind = PACKET_END, .steps = UINT32_MAX});
        }
        room->phase = ROOM_LOBBY;
        room->setup.seed++;
        room_notice(room, "%s", notice);
    }
    if (relay->old != NULL) {
        door_close(relay->old, relay->member != NULL ? CLOSED_NO_REASON : CLOSED_FULL);
    }
    relay->old = relay->member = NULL;
}

static const char *why_no_seat(Room *room) {
    if (room->phase == ROOM_PLAYING || room->phase == ROOM_VERSION_1) {
        return "it cannot watch";
    }
    if (setup_seats(&room->setup) != 2) {
        return "it plays only matches for two";
    }
    if (room_seated(room, 0) == NULL) {
        return "it needs a person in seat 1 to play against";
    }
    bool is_free = room->setup.players[1] == PLAYER_HUMAN && room_seated(room, 1) == NULL;
    return is_free ? NULL : "there is no free seat";
}

static void send_offer(const Relay *relay, const Connection *to) {
    Slice text = {relay->offer.text, relay->offer.length};
    door_send(to, &(Packet){.kind = PACKET_V1_MATCH, .text = text});
}

// The old guest can show only a stock reason, so the room is told the real one.
void relay_greet(Relay *relay, Room *room, Connection *caller) {
    Setup setup;
    const char *why = why_no_seat(room);
    uint8_t refusal =
        why != NULL && setup_seats(&room->setup) == 2 ? CLOSED_FULL : CLOSED_OTHER_VERSION;
    why = why != NULL ? why : version_1_setup(&room->setup, &setup);
    if (why == NULL && !offer_write(&relay->offer, &setup)) {
        why = "the level is too large to send";
    }
    if (why != NULL) {
        room_notice(room, "An older twobit was turned away: %s", why);
        door_close(caller, refusal);
        return;
    }
    if (relay->old != caller) {
        relay_end(relay, room, "");
    }
    relay->old = caller;
    send_offer(relay, caller);
}

void relay_begin(Relay *relay, Room *room, Connection *member) {
    if (member == NULL || why_no_seat(room) != NULL) {
        relay_end(relay, room, "");
        return;
    }
    relay->member = member;
    relay->old->is_admitted = true;
    room->phase = ROOM_VERSION_1;
    room_notice(room, "%s plays an older twobit, by the first rules", room_seated(room, 0)->name);
    send_offer(relay, member);
}

void relay_pass(Relay *relay, Room *room, const Connection *from, Packet *packet) {
    if (relay->member == NULL || (from != relay->old && from != relay->member)) {
        return;
    }
    door_send(from == relay->old ? relay->member : relay->old, packet);
    if (packet->kind == PACKET_V1_LEAVE) {
        relay_end(relay, room, "The other player has left");
    } else if (packet->kind == PACKET_V1_DESYNC) {
        relay_end(relay, room, "The games differ (checksum mismatch); the replay is kept");
    }
}
