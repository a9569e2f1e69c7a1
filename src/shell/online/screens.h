// What the online screens share: the call in progress, and the ways from one screen to another.
#ifndef SHELL_ONLINE_SCREENS_H
#define SHELL_ONLINE_SCREENS_H

#include "net/guest.h"
#include "shell/online/network.h"

typedef struct {
    const Network *network;
    Call call;
    bool is_on;       // there is a call
    Text level_words; // how keeping the level went; empty until that has been tried
    Guest guest;
} Online;

extern Online online;

// Services the call, and goes to the screen that it now needs. Returns false if that is another.
bool online_follow(void);

// For a screen's `leave`: hangs up, unless another of these screens follows.
void online_leave(void);

// Goes from a result to the lobby; the leader takes everybody along.
void online_choose_lobby(uint8_t index);

bool online_leads(void);
void online_write_keep_level(void);

void lobby_open(void);
void lobby_add_wins(Text *text, uint8_t wins);
void online_match_open(void);

#endif
