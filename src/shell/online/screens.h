// What the online screens share: their state, and the ways from one screen to another.
#ifndef SHELL_ONLINE_SCREENS_H
#define SHELL_ONLINE_SCREENS_H

#include "net/client.h"
#include "shell/online/online.h"

typedef struct {
    const Network *network;
    JoinSettings joining;
    bool is_on; // it is in a room, or on its way into one

    // What is on screen, and the last of the client's news that it has acted on.
    bool shows_match;
    bool is_switching;    // between two online screens
    bool has_left_result; // for the lobby
    bool shows_silence;
    bool wants_rematch;
    uint32_t matches, rosters, token;
    Driver driver;

    Text address, code, problem; // of the Join form
    Text name;                   // as it is being typed
    Text level_words;            // how keeping the level went; empty until that has been tried
    Client client;
} Online;

extern Online online;

// Services the connection, and goes to the screen that it now needs. Returns false if that is
// another.
bool online_follow(void);

// For a screen's `leave`: disconnects, unless another of these screens follows.
void online_leave(void);

// Goes from a result to the lobby; the leader takes everybody along.
void online_choose_lobby(uint8_t index);

bool online_leads(void);
void online_write_keep_level(void);

void lobby_open(void);
void lobby_add_wins(Text *text, uint8_t wins);
void online_match_open(void);

#endif
