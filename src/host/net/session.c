#include "host/net/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/complain.h"

// In milliseconds. A wrong code costs two seconds, and three may be owed at a time.
enum {
    SILENCE_SHOWN = 600,
    SILENCE_FATAL = 10000,
    GREETING_TIME = 5000,
    PARTING_TIME = 800,
    GUESS_COST = 2000,
    GUESS_CREDIT = 2 * GUESS_COST
};
enum { MOST_EVENTS_A_FRAME = 256 };

// Why a caller is turned away: the number that goes with ENet's disconnection.
enum { NO_REASON, WRONG_CODE, TOO_MANY_GUESSES, MATCH_IS_FULL, OTHER_VERSION, REFUSALS };
static const char *const refusals[REFUSALS] = {
    [NO_REASON] = "the host closed the connection",
    [WRONG_CODE] = "the host turned us away: wrong code",
    [TOO_MANY_GUESSES] = "the host turned us away: too many wrong codes; wait a few seconds",
    [MATCH_IS_FULL] = "the host turned us away: the match is full, with two players",
    [OTHER_VERSION] = "the host turned us away: it has another version of the network protocol",
};

static void end(Session *session, bool has_failed, const char *reason, const char *detail) {
    if (session->stage != SESSION_ENDED) {
        session->stage = SESSION_ENDED;
        session->has_failed = has_failed;
        write_text(&WRITER_FOR(session->reason), "%s%s", reason, detail);
    }
}

static void send_packet(ENetPeer *peer, const Packet *packet) {
    uint8_t bytes[MAX_PACKET_BYTES];
    size_t length = packet_encode(packet, bytes);
    ENetPacket *wrapped = enet_packet_create(
        bytes, length,
        packet->kind == PACKET_PADS ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (wrapped != NULL && enet_peer_send(peer, 0, wrapped) != 0) {
        enet_packet_destroy(wrapped);
    }
}

// ## Opening
static void open_socket(Session *session, const ENetAddress *address, const char *code) {
    session->socket = enet_initialize() == 0
                          ? enet_host_create(address, address != NULL ? MAX_CALLERS : 1, 1, 0, 0)
                          : NULL;
    if (session->socket == NULL && address != NULL) {
        give_up(EXIT_FAILURE, "cannot listen on UDP port %u: %s", address->port,
                errno == EADDRINUSE ? "the port is in use; choose another with --port"
                                    : strerror(errno));
    }
    if (session->socket == NULL) {
        give_up(EXIT_FAILURE, "cannot open a socket: %s", strerror(errno));
    }
    // ENet would let any caller claim 32 MiB for each of these.
    session->socket->maximumPacketSize = MAX_PACKET_BYTES;
    session->socket->maximumWaitingData = 4 * MAX_PACKET_BYTES;
    session->code = code;
    session->agreed_steps = UINT32_MAX;
    session->last_heard = session->guesses_free_at = enet_time_get();
}

void session_host(Session *session, ENetAddress address, const char *code, const Setup *setup) {
    open_socket(session, &address, code);
    session->is_host = true;
    replay_begin(&session->match, setup);
    session->match.setup.players[0] = PLAYER_HUMAN;
    session->match.setup.players[1] = PLAYER_HUMAN;
}

void session_join(Session *session, ENetAddress address, const char *code) {
    open_socket(session, NULL, code);
    session->peer = enet_host_connect(session->socket, &address, 1, PROTOCOL_VERSION);
}

// ## Greeting
//
// We keep the time ourselves, and ENet must not drop pads to spare a link that it finds slow.
static void begin_match(Session *session) {
    enet_peer_timeout(session->peer, 0, 2 * SILENCE_FATAL, 2 * SILENCE_FATAL);
    enet_peer_throttle_configure(session->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_ping_interval(session->peer, 100);
    rollback_start(&session->rollback, &session->match.setup, session->is_host ? 0 : 1);
    session->stage = SESSION_PLAYING;
}

// A code that comes too soon is not even looked at, or the refusal would tell whether it was right.
static uint32_t judge_code(Session *session, Slice code) {
    uint32_t now = enet_time_get();
    int32_t owed = (int32_t)(session->guesses_free_at - now);
    if (session->peer != NULL) {
        return MATCH_IS_FULL;
    }
    if (owed > GUESS_CREDIT) {
        return TOO_MANY_GUESSES;
    }
    if (slice_is(code, session->code)) {
        return NO_REASON;
    }
    session->guesses_free_at = (owed > 0 ? session->guesses_free_at : now) + GUESS_COST;
    return WRONG_CODE;
}

static void hear_caller(Session *session, ENetPeer *caller, const Packet *packet) {
    static GameState state;
    static char text[MAX_PACKET_BYTES - 1];
    uint32_t refusal = packet != NULL && packet->kind == PACKET_HELLO
                           ? judge_code(session, packet->text)
                           : OTHER_VERSION;
    if (refusal != NO_REASON) {
        enet_peer_disconnect(caller, refusal);
        return;
    }
    session->peer = caller;
    session->last_heard = enet_time_get();
    replay_write(&session->match, &state, &WRITER_FOR(text));
    send_packet(caller, &(Packet){.kind = PACKET_MATCH, .text = slice_of(text)});
}

static void hear_match(Session *session, Slice text) {
    static GameState state;
    Fault fault;
    if (!replay_read(&session->match, &state, text, &fault)) {
        end(session, true, "the host plays by other rules: ", fault.cause);
    } else if (session->match.setup.mode->sides != SIDES || session->match.steps != 0) {
        end(session, true, "the host offers no new match for two", "");
    } else {
        send_packet(session->peer, &(Packet){.kind = PACKET_READY});
        begin_match(session);
    }
}

// ## Playing
static void agree_on(Session *session, uint32_t steps) {
    session->agreed_steps = steps < session->agreed_steps ? steps : session->agreed_steps;
}

static void hear_pads(Session *session, const Packet *packet) {
    Rollback *rollback = &session->rollback;
    if (!rollback_receive(rollback, &packet->pads)) {
        end(session, true, "the other player sent pads that cannot be", "");
    } else if (rollback->has_desynced || packet->kind == PACKET_DESYNC) {
        end(session, true, "the games differ (checksum mismatch); the replay is kept", "");
    } else if (packet->kind == PACKET_LEAVE) {
        end(session, false, "the other player has left", "");
    }
    if (packet->kind != PACKET_PADS && packet->seed == rollback->confirmed.setup.seed) {
        agree_on(session, packet->steps);
    }
}

// Pads may overtake the greeting's last packet. They are dropped, and come again.
static void hear_peer(Session *session, const Packet *packet) {
    session->last_heard = enet_time_get();
    if (packet == NULL) {
        end(session, true, "the other player sent a packet that makes no sense", "");
    } else if (session->stage == SESSION_PLAYING && packet->kind >= PACKET_PADS) {
        hear_pads(session, packet);
    } else if (session->stage == SESSION_GREETING && packet->kind == PACKET_MATCH &&
               !session->is_host) {
        hear_match(session, packet->text);
    } else if (session->stage == SESSION_GREETING && packet->kind == PACKET_READY &&
               session->is_host) {
        begin_match(session);
    }
}

static void lose_peer(Session *session, uint32_t refusal) {
    session->peer = NULL;
    if (session->stage == SESSION_PLAYING) {
        end(session, false, "the other player has left", "");
    } else if (!session->is_host) {
        end(session, true, refusals[refusal < REFUSALS ? refusal : NO_REASON], "");
    }
}

static void handle(Session *session, const ENetEvent *event) {
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        Packet packet;
        bool is_sound = packet_decode(&packet, event->packet->data, event->packet->dataLength);
        if (event->peer == session->peer) {
            hear_peer(session, is_sound ? &packet : NULL);
        } else {
            hear_caller(session, event->peer, is_sound ? &packet : NULL);
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && event->peer == session->peer) {
        lose_peer(session, event->data);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT && !session->is_host) {
        session->last_heard = enet_time_get();
        send_packet(event->peer, &(Packet){.kind = PACKET_HELLO, .text = slice_of(session->code)});
    } else if (event->type == ENET_EVENT_TYPE_CONNECT && event->data != PROTOCOL_VERSION) {
        enet_peer_disconnect(event->peer, OTHER_VERSION);
    }
}

// ## Keeping the time
static uint32_t silence(const Session *session) {
    return enet_time_get() - session->last_heard;
}

bool session_is_silent(const Session *session) {
    return silence(session) > SILENCE_SHOWN;
}

uint32_t session_round_trip(const Session *session) {
    return session->peer != NULL ? session->peer->roundTripTime : 0;
}

// A caller who does not get as far as a match must not keep a place from the next.
static void drop_idle_callers(Session *session) {
    for (uint8_t i = 0; i < MAX_CALLERS; i++) {
        ENetPeer *caller = &session->socket->peers[i];
        bool is_vacant = caller->state == ENET_PEER_STATE_DISCONNECTED;
        bool is_playing = caller == session->peer && session->stage != SESSION_GREETING;
        if (is_vacant || is_playing || session->called_at[i] == 0) {
            session->called_at[i] = enet_time_get();
        } else if (enet_time_get() - session->called_at[i] > 2 * GREETING_TIME) {
            enet_peer_reset(caller);
            session->peer = caller == session->peer ? NULL : session->peer;
        }
    }
}

void session_tend(Session *session) {
    ENetEvent event;
    for (uint32_t i = 0; i < MOST_EVENTS_A_FRAME && session->stage != SESSION_ENDED &&
                         enet_host_service(session->socket, &event, 0) > 0;
         i++) {
        handle(session, &event);
    }
    if (session->is_host) {
        drop_idle_callers(session);
    }
    if (session->stage == SESSION_PLAYING && silence(session) > SILENCE_FATAL) {
        end(session, true, "connection lost: no word from the other player for ten seconds", "");
    } else if (session->stage == SESSION_GREETING && !session->is_host &&
               silence(session) > GREETING_TIME) {
        end(session, true, "no host answers at that address and UDP port", "");
    }
}

uint8_t session_frame(Session *session, Play *shown, const Input *input) {
    Packet packet = {.kind = PACKET_PADS};
    uint8_t events =
        rollback_frame(&session->rollback, (Buttons){input->held[0], input->pressed[0]}, shown);
    if (session->peer != NULL) {
        rollback_send(&session->rollback, &packet.pads);
        send_packet(session->peer, &packet);
        enet_host_flush(session->socket);
    }
    return events;
}

// ## Parting
//
// Each says how far its replay goes, and both keep the shorter, even if they leave at once.
static void take_leave(Session *session) {
    const Rollback *rollback = &session->rollback;
    Packet packet = {.kind = rollback->has_desynced ? PACKET_DESYNC : PACKET_LEAVE,
                     .seed = rollback->confirmed.setup.seed,
                     .steps = rollback->steps};
    agree_on(session, packet.steps);
    rollback_send(rollback, &packet.pads);
    send_packet(session->peer, &packet);
    ENetEvent event;
    for (uint32_t start = enet_time_get();
         session->peer != NULL && enet_time_get() - start < PARTING_TIME;) {
        if (session->stage == SESSION_ENDED) {
            enet_peer_disconnect_later(session->peer, NO_REASON);
        }
        if (enet_host_service(session->socket, &event, 10) > 0) {
            handle(session, &event);
        }
    }
}

void session_close(Session *session) {
    if (session->socket == NULL) {
        return;
    }
    if (session->peer != NULL && session->rollback.confirmed.setup.mode != NULL &&
        !session_is_silent(session)) {
        take_leave(session);
    }
    if (session->peer != NULL) {
        enet_peer_disconnect_now(session->peer, NO_REASON);
    }
    enet_host_destroy(session->socket);
    enet_deinitialize();
    session->socket = NULL;
    session->peer = NULL;
    session->stage = SESSION_ENDED;
}
