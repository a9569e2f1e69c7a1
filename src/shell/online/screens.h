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
    bool has_host;     // the port's transport is ours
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
    uint32_t matches, news, welcomes, answers;
    uint32_t person;  // the arrival of the member whom a dialog is about
    bool is_removing; // them, once the leader has confirmed it
    Driver driver;

    Text address, code, name, link_code, problem; // of the forms
    bool asks_for_code, expects_hall;
    uint32_t profiles; // when it last asked for another
    bool awaits_profile;
    Text level_words; // how keeping the level went; empty until that has been tried
    Client client;
} Online;

extern Online online;

// While nothing is played, a port may sleep for a tenth of a second at a time.
enum { IDLE_FRAMES = 5 };

// ## connection.c
//
// Sends and receives, and passes the answers on.
void online_service_client(void);

// Connects again if the connection has ended.
void online_revive(void);

// Whether the room or the link has changed since this was last asked.
bool online_has_news(void);

// Why nothing is heard of the host, or NULL.
const char *online_trouble(void);

// ## screens.c
//
// Services the connection, and goes to the screen that it now needs. Returns false if that is
// another.
bool online_follow(void);

// For a screen's `leave`: leaves the room, unless another of these screens follows.
void online_leave(void);
void online_choose_exit(uint8_t index);

// Shows the screen that the room needs, or that for the way into it.
void online_show_room(void);

// Why the connection has ended, on a page of its own.
void online_show_ending(void);

// NULL closes it.
void online_open_dialog(Page dialog);
void online_close_dialog(uint8_t index);

// Goes from a match or its result to the lobby; the leader takes everybody along.
void online_choose_lobby(uint8_t index);

void online_request(uint8_t kind, uint32_t value);
bool online_leads(void);
bool online_hosts(void);

// Tells the port whether the cursor is on a field.
void online_follow_typing(void);

// Adds a plain line. The format is `write_text`'s.
void online_line(const char *format, ...);
void online_warn(const char *text); // which may be NULL
void online_write_keep_level(void);

// Puts the cursor back in the first field, since letters are commands anywhere else.
void online_refuse_form(const char *problem);

// ## The pages
void joining_page(void);
void lobby_page(void);
void countdown_page(void);
void standings_page(void);
void person_page(void);
void options_page(void);
void leave_page(void);
void name_page(void);
void seeking_page(void);

// Buttons that open three of them.
void standings_choose(uint8_t index);
void leave_choose(uint8_t index);
void name_choose(uint8_t index);

// Lines that a result shares with them.
void lobby_write_news(void);
void lobby_write_next(void);
void lobby_write_new_rival(void);
void standings_write_top(uint8_t count);
void standings_write_entry(const RosterEntry *entry, Writer *writer);

// A button that takes the name that has been typed.
void name_take(uint8_t index);

// `problem` says why it is back at the form, or is "".
void join_form_open(const char *problem);
void online_match_open(void);
bool online_may_lose_by_quitting(void);
void online_write_cost_of_quitting(void);

// ## player.c
//
// A query that a profile answers. `player_is_answered` is true once, when it has been granted.
void player_ask(uint8_t kind, const char *text);
bool player_is_answered(void);

// ## hall.c
//
// Each screen of the hall is a page too. With NULL for `back`, that leads to the Online screen.
void hall_open(void);
void hall_choose(uint8_t index);
void hall_seek_again(uint8_t index); // leaves the room for a quick match of its game
void hall_play_alone(uint8_t index);
void hall_go_back(void);
void hall_show(Page page, void (*back)(void));
bool hall_is_shown(Page page);                // or with NULL, any
void hall_write_heading(const char *heading); // and any problem

// Its further pages.
void first_name_page(void);
void player_choose(uint8_t index);
void tables_choose(uint8_t index);
void ratings_choose(uint8_t index);

// ## tables.c, entries.c and rating.c
//
// Each takes the answers with its own tags. A table's and an entry's count up, so that a late
// answer is not taken for the next.
enum { ENTRY_TAGS = 64, TAGS_EACH = 64, TAG_BEFORE = 128, TAG_AFTER };
enum { REFRESH_TIME = 5000 }; // in milliseconds, after which what is on show is asked for again
void tables_hear(const Packet *answer);
void tables_service(void);
void tables_ask(const Setup *table, uint8_t tag, uint32_t first_row);
void tables_note_entry(const char *refusal); // the server has answered one; "" if it has taken it

void entries_hear(const Packet *answer);
bool entries_service(void); // returns whether there is news for the screen
void entries_forget(void);

// Enters this device's best game in a table, or in each, unless the server has one that is as good.
void entries_offer_best(const Setup *table);
void entries_offer_all(void);

void rating_hear(const Packet *answer);
void rating_service(void);
void rating_write(void);
void rating_forget(void);

// For `ServerHooks`.
void entries_enter_game(void);
void entries_write_latest(void);

#endif
