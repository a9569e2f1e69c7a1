// The host's matches: offering one, sending its frames, and ending it.
#include "net/host_parts.h"

#include "base/bytes.h"

// In milliseconds.
enum { PLAYER_SEND_INTERVAL = 30, WATCHER_SEND_INTERVAL = 60 };

// Someone who is still catching up when the match ends gets at most this many more packets.
enum { MAX_LAST_PACKETS = 32 };

void host_offer_match(Host *host, const Member *member) {
    Client *client = host_client(host, member);
    bytes_clear(client->acknowledged, sizeof client->acknowledged);
    client->follows = host->referee.now < LOG_FRAMES / 2; // or the log's start may be gone
    if (client->follows) {
        door_send(client->connection, &(Packet){.kind = PACKET_MATCH,
                                                .match = host->match,
                                                .text = {host->offer.text, host->offer.length},
                                                .seat = member->last_seat});
    }
}

void host_start_match(Host *host) {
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
    room->phase = ROOM_PLAYING;
    room_notice(room, "");
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        room->members[i].last_seat = room->members[i].seat;
        if (room->members[i].is_connected) {
            host_offer_match(host, &room->members[i]);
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

void host_retell_match(Host *host, const Member *member) {
    Client *client = host_client(host, member);
    host_offer_match(host, member);
    if (client->follows) {
        send_end(host, client, UINT32_MAX);
    }
    client->follows = false;
}

void host_end_match(Host *host, uint32_t steps) {
    Room *room = &host->room;
    Timeline *timeline = &host->referee.timeline;
    if (room->phase != ROOM_PLAYING) {
        return;
    }
    referee_run(&host->referee, 0);
    uint8_t result = timeline->confirmed.state.standing.result;
    steps = result == RESULT_UNFINISHED ? steps : UINT32_MAX;
    timeline_stop(timeline, steps);
    room_tally(room, &timeline->confirmed.setup, result);
    room->phase = timeline_is_over(timeline) ? ROOM_OVER : ROOM_LOBBY;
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

// A change of buttons goes to the players at once. The rest only confirms what they have predicted.
void host_send_frames(Host *host, const Member *member, Client *client) {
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
