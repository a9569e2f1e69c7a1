// The lobby: how to join, who sits where, and what will be played.
#include "net/room.h"
#include "shell/choices.h"
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"

// ## Choices
//
// Each shows its new value at once, and the host's next roster confirms it.
static const char *describe_game(uint8_t index, Range *range) {
    (void)index;
    Setup setup;
    for (range->max = 0; room_game_at((uint8_t)(range->max + 1), &setup);) {
        range->max++;
    }
    range->value = online.client.roster.game;
    return "Game";
}

static void set_game(uint8_t index, uint32_t value) {
    (void)index;
    online.client.roster.game = (uint8_t)value;
    client_request(&online.client, REQUEST_GAME, (uint8_t)value);
}

static void name_game(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    Setup setup;
    char title[TITLE_CAPACITY] = "?";
    if (room_game_at((uint8_t)value, &setup)) {
        room_write_title(&setup, &WRITER_FOR(title));
    }
    text_add(text, title);
}

static uint8_t max_players(void) {
    Setup setup;
    return room_game_at(online.client.roster.game, &setup) ? setup.mode->max_seats : 2;
}

static const char *describe_players(uint8_t index, Range *range) {
    (void)index;
    *range = (Range){2, max_players(), online.client.roster.players, true};
    return "Players";
}

static void set_players(uint8_t index, uint32_t value) {
    (void)index;
    online.client.roster.players = (uint8_t)value;
    client_request(&online.client, REQUEST_PLAYERS, (uint8_t)value);
}

static const char *describe_role(uint8_t index, Range *range) {
    (void)index;
    range->max = 1;
    range->value = online.client.roster.wants_seat != 0;
    return "You";
}

static void set_role(uint8_t index, uint32_t value) {
    (void)index;
    online.client.roster.wants_seat = (uint8_t)value;
    client_request(&online.client, REQUEST_SEAT, (uint8_t)value);
}

static void name_role(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, value ? "play" : "watch");
}

static void request(uint8_t kind) {
    client_request(&online.client, kind, 0);
}

// ## Lines
void lobby_add_wins(Text *text, uint8_t wins) {
    text_add_number(text, wins);
    text_add(text, wins == 1 ? " win" : " wins");
}

static void write_seat(const Roster *roster, uint8_t seat, bool has_tally) {
    const RosterEntry *entry = &roster->entries[seat];
    Text *text = menu_line(LINE_PLAIN, "");
    text_add_number(text, seat + 1);
    text_add(text, ". ");
    text_add(text, entry->presence == PRESENCE_EMPTY ? "(free)" : entry->name);
    text_add(text, seat == roster->you ? " (you)\t" : "\t");
    if (has_tally && entry->presence != PRESENCE_EMPTY) {
        lobby_add_wins(text, entry->wins);
    }
    if (entry->presence == PRESENCE_HERE) {
        text_add(text, has_tally ? ", " : "");
        text_add_number(text, entry->round_trip);
        text_add(text, " ms");
    }
}

static void write_people(const Roster *roster) {
    bool has_tally = false;
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        has_tally |= roster->entries[i].wins > 0;
    }
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        write_seat(roster, seat, has_tally);
    }
    Text *text = NULL;
    for (uint8_t i = roster->seat_count; i < roster->entry_count; i++) {
        if (text == NULL) {
            text = menu_line(LINE_PLAIN, "Watching: ");
        } else {
            text_add(text, ", ");
        }
        text_add(text, roster->entries[i].name);
        text_add(text, i == roster->you ? " (you)" : "");
    }
}

static void write_progress(const Roster *roster) {
    uint8_t missing = roster->players;
    for (uint8_t seat = 0; seat < roster->seat_count && missing > 0; seat++) {
        if (roster->entries[seat].presence != PRESENCE_EMPTY) {
            missing--;
        }
    }
    Text *text = menu_line(LINE_PLAIN, "");
    if (!client_is_server_responsive(&online.client)) {
        text_add(text, "No word from the host; waiting");
    } else if (roster->phase == ROOM_PLAYING) {
        text_add(text, "A match is under way; you are in for the next");
    } else if (missing > 0) {
        text_add(text, "Waiting for ");
        text_add_number(text, missing);
        text_add(text, missing == 1 ? " more player" : " more players");
    } else if (!online_leads() && roster->phase == ROOM_LOBBY) {
        text_add(text, "Waiting for ");
        text_add(text, roster->entries[roster->leader].name);
        text_add(text, " to start");
    } else {
        text_add(text, "Everybody is here");
    }
}

static void write_buttons(const Roster *roster) {
    static const Choice game = {describe_game, set_game, name_game, NULL};
    static const Choice players = {describe_players, set_players, NULL, NULL};
    static const Choice role = {describe_role, set_role, name_role, NULL};
    bool has_free_seat = false;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        has_free_seat |= roster->entries[seat].presence == PRESENCE_EMPTY;
    }
    if (online_leads()) {
        menu_button(has_free_seat ? "Start with computers" : "Start", request, REQUEST_START);
        menu_choice(&game, 0);
        if (max_players() > 2) {
            menu_choice(&players, 0);
        }
    } else if (roster->phase == ROOM_OVER && roster->wants_seat) {
        menu_button("Rematch", request, REQUEST_REMATCH);
    }
    menu_choice(&role, 0);
    menu_field("Name", &online.name);
    online_write_keep_level();
}

static void write_lobby(void) {
    const Roster *roster = &online.client.roster;
    const JoinSettings *joining = &online.joining;
    if (online.client.rosters == 0) {
        menu_line(LINE_HEADING, "Joining");
        menu_paragraphs(joining->address != NULL ? joining->address : "");
    } else {
        Setup setup;
        if (room_game_at(roster->game, &setup) && setup.game != shell.chosen.setup.game) {
            select_game(setup.game); // for the port's own heading, and for where Leave leads
        }
        menu_line(LINE_HEADING, roster->title);
        if (joining->link != NULL) {
            menu_line(LINE_LINK, joining->link);
        }
        menu_paragraphs(joining->invitation != NULL ? joining->invitation : "");
        write_progress(roster);
        write_people(roster);
        menu_paragraphs(roster->notice);
        write_buttons(roster);
    }
    menu_button("Leave", title_choose, 0);
}

// ## Frames
//
// People come and go above the buttons, so the cursor keeps its distance from the end.
static void rewrite(void) {
    uint8_t from_end = shell.view.line_count - shell.view.cursor;
    bool had_room = online.rosters > 0;
    screen_rewrite();
    shell.view.cursor = had_room ? (uint8_t)(shell.view.line_count - from_end) : NO_CURSOR;
    menu_place_cursor();
}

static void send_name(void) {
    Client *client = &online.client;
    if (online.name.length >= NAME_CAPACITY) {
        char fitting[NAME_CAPACITY] = "";
        write_text(&WRITER_FOR(fitting), "%S", slice_of(online.name.chars));
        text_set(&online.name, fitting);
        screen_rewrite();
    }
    if (client_rename(client, online.name.chars) && online.network->remember != NULL) {
        online.network->remember(client->settings.token, client->name);
    }
}

static void frame(const Input *input) {
    const Client *client = &online.client;
    const Screen *screen = shell.screen;
    if (!online_follow()) {
        return;
    }
    if (client->rosters != online.rosters ||
        client_is_server_responsive(client) == online.shows_silence) {
        rewrite();
        online.rosters = client->rosters;
        online.shows_silence = !client_is_server_responsive(client);
    }
    screen_menu_frame(input);
    if (shell.screen != screen) {
        return;
    }
    send_name();
    uint8_t activity = menu_field_at(shell.view.cursor) != NULL ? ACTIVITY_TYPING : ACTIVITY_MENU;
    if (shell.view.activity != activity) {
        shell.view.activity = activity;
        shell.changes |= CHANGED_LINES;
    }
}

void lobby_open(void) {
    static const Screen screen = {.scene = SCENE_PAGE,
                                  .write = write_lobby,
                                  .back = title_open,
                                  .frame = frame,
                                  .leave = online_leave};
    text_set(&online.name, online.client.name);
    online.rosters = online.client.rosters;
    screen_show(&screen);
    shell.view.activity = ACTIVITY_MENU;
}
