// Two players joined over ENet: the greeting, the match, silence, and the parting.
#ifndef HOST_NET_SESSION_H
#define HOST_NET_SESSION_H

#include "formats/replay.h"
#include "host/net/address.h"
#include "host/net/rollback.h"

enum { MAX_CALLERS = 8 };

typedef enum { SESSION_GREETING, SESSION_PLAYING, SESSION_ENDED } SessionStage;

typedef struct {
    SessionStage stage;
    bool is_host;
    bool has_failed;       // it ended for some other reason than a player's leaving
    char reason[320];      // why it ended
    uint32_t agreed_steps; // how far both players' replays of the last match go

    ENetHost *socket;
    ENetPeer *peer; // the other player
    uint32_t last_heard;
    const char *code;
    uint32_t called_at[MAX_CALLERS];
    uint32_t guesses_free_at; // when wrong codes will have been forgiven

    Rollback rollback;
    Replay match; // the setup, with no steps
} Session;

// These give up if the socket cannot be opened.
void session_host(Session *session, ENetAddress address, const char *code, const Setup *setup);
void session_join(Session *session, ENetAddress address, const char *code);

// Takes in what has arrived, and keeps the time. Call it before each frame.
void session_tend(Session *session);

// A shell driver's frame.
uint8_t session_frame(Session *session, Play *shown, const Input *input);

bool session_is_silent(const Session *session);
uint32_t session_round_trip(const Session *session);

// Takes leave of the other player, waiting a second at most. Harmless if done twice.
void session_close(Session *session);

#endif
