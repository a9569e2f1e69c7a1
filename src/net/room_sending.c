#include "net/room_sending.h"

#include "base/bytes.h"
#include "net/roster.h"

// All in milliseconds.
enum {
    STEADY_SEND_INTERVAL = 30,
    QUIET_SEND_INTERVAL = 250,
    WATCHER_SEND_INTERVAL = 60,
    QUICK_PING_INTERVAL = 250,
    PING_INTERVAL = 1000,
    ROSTER_MIN_INTERVAL = 50,
    ROSTER_INTERVAL = 5000, // in play, for the round trips
};

// Someone who is still catching up when the match ends gets at most this many more packets.
enum { MAX_LAST_PACKETS = 32 };

// ## A match's start and end
void room_send_configuration(RoomServer *server, const Member *member) {
    Peer *peer = room_peer(server, member);
    bytes_clear(peer->acknowledged, sizeof peer->acknowledged);
    peer->serial = 0;
    peer->follows = server->authority.now < MAX_LOG_FRAMES / 2; // or the log's start may be gone
    if (peer->follows) {
        connection_send(peer->connection, &(Packet){.kind = PACKET_MATCH,
                                                    .match = server->match,
                                                    .text = server->configuration,
                                                    .seat = member->last_seat});
    }
}

// The last frames go reliably, so that every replay is whole before anything else happens.
void room_send_end(RoomServer *server, Peer *peer, uint32_t steps) {
    Packet packet = {.kind = PACKET_FRAMES, .match = server->match};
    bool is_all = false;
    for (uint8_t i = 0; i < MAX_LAST_PACKETS && !is_all; i++) {
        is_all = authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet.frames.serial = peer->serial++;
        packet_send(&packet, peer->connection->transport, peer->connection->link, RELIABLE);
        for (uint8_t seat = 0; seat < packet.frames.seat_count; seat++) {
            peer->acknowledged[seat] = stream_end(&packet.frames.streams[seat]);
        }
    }
    connection_send(peer->connection,
                    &(Packet){.kind = PACKET_END, .match = server->match, .steps = steps});
}

void room_resend_match(RoomServer *server, const Member *member) {
    Peer *peer = room_peer(server, member);
    room_send_configuration(server, member);
    if (peer->follows) {
        room_send_end(server, peer, UINT32_MAX);
    }
    peer->follows = false;
}

// ## News
void room_note_acknowledged(const RoomServer *server, Peer *peer,
                            const uint32_t acknowledged[MAX_SEATS]) {
    for (uint8_t i = 0; i < MAX_SEATS; i++) {
        if (acknowledged[i] >= peer->acknowledged[i] + MAX_RUNS) {
            peer->sent_at = server->clock->now - QUIET_SEND_INTERVAL; // it is catching up
        }
        if (acknowledged[i] > peer->acknowledged[i]) {
            peer->acknowledged[i] = acknowledged[i];
        }
    }
}

// News goes to the players at once. The rest only confirms what they have predicted, and can wait.
static void send_frames(RoomServer *server, const Member *member, Peer *peer) {
    uint32_t since = server->clock->now - peer->sent_at;
    bool is_due = member->seat == NO_SEAT ? since >= WATCHER_SEND_INTERVAL
                                          : since >= (peer->wants_steady ? STEADY_SEND_INTERVAL
                                                                         : QUIET_SEND_INTERVAL) ||
                                                peer->sent_news != server->authority.news;
    if (peer->follows && is_due && peer->attention != ATTENTION_HIDDEN) {
        Packet packet;
        packet.kind = PACKET_FRAMES;
        packet.match = server->match;
        authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet.frames.now += member->round_trip * 500U / FRAME_MICROSECONDS;
        packet.frames.serial = peer->serial++;
        connection_send(peer->connection, &packet);
        peer->sent_at = server->clock->now;
        peer->sent_news = server->authority.news;
    }
}

static void send_roster(RoomServer *server) {
    Packet packet = {.kind = PACKET_ROSTER};
    roster_write(&server->room, &packet.roster);
    FOR_EACH_MEMBER_OF(&server->room) {
        if (member->is_connected) {
            packet.roster.you = member->arrival;
            connection_send(room_peer(server, member)->connection, &packet);
        }
    }
    server->told_at = server->clock->now;
    server->room.has_changed = false;
}

// A countdown is the time to learn a round trip. In play, a ping is the only sign of life between
// the server and someone who is not looking.
static uint32_t ping_interval(const RoomServer *server, const Peer *peer) {
    bool is_quick = server->room.phase == ROOM_PLAYING ? peer->attention != ATTENTION_HERE
                                                       : server->room.countdown > 0;
    return is_quick ? QUICK_PING_INTERVAL : PING_INTERVAL;
}

void room_send_news(RoomServer *server) {
    Room *room = &server->room;
    uint32_t now = server->clock->now;
    if (room->has_changed
            ? now - server->told_at >= ROSTER_MIN_INTERVAL
            : room->phase == ROOM_PLAYING && now - server->told_at >= ROSTER_INTERVAL) {
        send_roster(server);
    }
    FOR_EACH_MEMBER_OF(room) {
        Peer *peer = room_peer(server, member);
        if (member->is_connected &&
            (peer->pinged_at == 0 || now - peer->pinged_at >= ping_interval(server, peer))) {
            peer->pinged_at = now;
            connection_send(peer->connection, &(Packet){.kind = PACKET_PING, .time = now});
        }
        send_frames(server, member, peer);
    }
}
