// What the online screens share: their state, and the ways from one screen to another.
#ifndef SHELL_ONLINE_SCREENS_H
#define SHELL_ONLINE_SCREENS_H

#include "net/client.h"
#include "shell/online/online.h"

// Every screen in a room but the match is a page, and is known by what writes its lines.
typedef void (*Page)(void);

typedef struct {
    const Network *network;
    JoinSettings joining;
    bool is_on;        // it is in a room, or on its way into one
    bool is_from_form; // and so goes back there if it is turned away
    uint8_t attention; // as the port has it

    // What is on screen, and the last of the client's news that it has acted on.
    Page shown;           // NULL for the match
    Page dialog;          // that the player has opened, or NULL
    bool is_switching;    // between two online screens
    bool has_left_result; // for the lobby
    bool is_ending_match; // from the dialog, which stays until that is done
    bool wants_rematch;
    uint8_t trouble, countdown;
    uint32_t matches, rosters;
    uint32_t person;  // the arrival of the member whom a dialog is about
    bool is_removing; // them, once the leader has confirmed it
    Driver driver;

    Text address, code, name, problem; // of the forms
    bool asks_for_code;
    Text level_words; // how keeping the level went; empty until that has been tried
    Client client;
} Online;

extern Online online;

// ## screens.c
//
// Services the connection, and goes to the screen that it now needs. Returns false if that is
// another.
bool online_follow(void);

// Whether the room or the link has changed since this was last asked.
bool online_has_news(void);

// For a screen's `leave`: disconnects, unless another of these screens follows.
void online_leave(void);

// NULL closes it.
void online_open_dialog(Page dialog);
void online_close_dialog(uint8_t index);

// Goes from a match or its result to the lobby; the leader takes everybody along.
void online_choose_lobby(uint8_t index);

void online_request(uint8_t kind, uint32_t value);
bool online_leads(void);
bool online_hosts(void);

// Why nothing is heard of the host, or NULL.
const char *online_trouble(void);

// Adds a plain line. The format is `write_text`'s.
void online_line(const char *format, ...);
void online_write_keep_level(void);

// ## The pages
void joining_page(void);
void lobby_page(void);
void countdown_page(void);
void standings_page(void);
void person_page(void);
void options_page(void);
void leave_page(void);
void name_page(void);

// Buttons that open three of them.
void standings_choose(uint8_t index);
void leave_choose(uint8_t index);
void name_choose(uint8_t index);

// Lines that a result shares with them.
void lobby_write_news(void);
void lobby_write_next(void);
void standings_write_top(uint8_t count);
void standings_write_entry(const RosterEntry *entry, Writer *writer);

// `problem` says why it is back at the form, or is "".
void join_form_open(const char *problem);
void online_match_open(void);

#endif
