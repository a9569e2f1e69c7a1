// What a player is asked: where to join and under what name, and whether they mean to leave.
#include "base/reader.h"
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"

static Client *const client = &online.client;

// ## Hosting
void online_host(const Setup *setup) {
    JoinSettings joining = {0};
    online_disconnect();
    const char *reason = online.network->host(setup, &joining);
    if (reason == NULL) {
        online_enter(&joining);
    } else {
        shell_notice("Cannot host", reason);
    }
}

// ## Joining
static bool asks_for_name(void) {
    return online.network->knows_host && !online.expects_hall;
}

static const char *check_name(void) {
    uint32_t length = slice_trim(slice_of(online.name.chars)).length;
    return length == 0               ? "Type the name that the others will see"
           : length >= NAME_CAPACITY ? NAME_IS_TOO_LONG
                                     : NULL;
}

static void join(uint8_t index) {
    (void)index;
    const Network *network = online.network;
    JoinSettings joining = {0};
    const char *problem = asks_for_name() ? check_name() : NULL;
    online_disconnect();
    problem = problem != NULL ? problem
                              : network->join(online.address.chars, online.code.chars, &joining);
    if (problem != NULL) {
        online_refuse_form(problem);
        return;
    }
    if (network->knows_host) {
        joining.name = asks_for_name() ? online.name.chars : NULL; // a hall asks whoever is new
        joining.has_hall = online.expects_hall;
    }
    if (asks_for_name()) {
        network->remember(joining.name);
    }
    online_enter(&joining);
    online.is_from_form = true;
}

static void write_form(void) {
    menu_line(LINE_HEADING, "Join");
    online_warn(online.problem.chars);
    if (asks_for_name()) {
        menu_field("Your name", &online.name);
    } else if (!online.network->knows_host) {
        menu_line(LINE_PLAIN, "Type the address and the code that the host shows");
        menu_field("Address", &online.address);
    }
    if (online.expects_hall) {
        menu_line(LINE_PLAIN, "Ask whoever runs this server for its link, or its code.");
    }
    if (online.asks_for_code) {
        menu_field("Code", &online.code);
    }
    menu_button("Join", join, 0);
    menu_button("Back", title_choose, 0);
}

void join_form_open(const char *problem) {
    static const Screen screen = {.scene = SCENE_PAGE, .write = write_form, .back = title_open};
    text_set(&online.problem, problem);
    screen_show(&screen);
}

void online_join(const Setup *setup) {
    (void)setup;
    online.asks_for_code = true;
    join_form_open("");
}

void online_invite(const char *code, const char *name, bool has_joined, bool has_hall) {
    if (online.is_on && strings_equal(code, online.code.chars)) {
        return;
    }
    screen_leave();
    text_set(&online.code, code);
    text_set(&online.name, name);
    online.expects_hall = has_hall;
    online.asks_for_code = *code == '\0';
    join_form_open("");
    if (has_joined || has_hall) {
        join(0);
    }
}

void joining_page(void) {
    menu_line(LINE_HEADING, "Joining");
    menu_paragraphs(online.joining.address != NULL ? online.joining.address : "");
    online_warn(online_trouble());
    if (client->settings.has_hall) {
        menu_button("Play alone", hall_play_alone, 0);
    } else {
        menu_button("Back", title_choose, 0);
    }
}

// ## Another name
void name_take(uint8_t index) {
    (void)index;
    if (check_name() != NULL) {
        online_refuse_form(check_name());
        return;
    }
    if (client->settings.has_hall) {
        player_ask(QUERY_NAME, online.name.chars);
        return;
    }
    client_rename(client, online.name.chars);
    online.network->remember(client->name);
    online_open_dialog(NULL);
}

void name_page(void) {
    menu_line(LINE_HEADING, "Change name");
    online_warn(online.problem.chars);
    menu_field("Your name", &online.name);
    menu_button("Done", name_take, 0);
    menu_button("Back", online_close_dialog, 0);
}

void name_choose(uint8_t index) {
    (void)index;
    text_set(&online.name, client->settings.has_hall ? client->name : client_entry(client)->name);
    text_set(&online.problem, "");
    online_open_dialog(name_page);
}

// ## Leaving
void leave_page(void) {
    menu_line(LINE_HEADING, "Leave the room?");
    if (online_hosts()) {
        online_line("You are the host, so the room will end for everybody");
    } else if (client->is_playing && client->rollback.seat != NO_SEAT) {
        online_line(setup_seats(client_setup(client)) == 2 ? "That ends the match"
                                                           : "A computer plays in your seat");
        online_write_cost_of_quitting();
    }
    menu_button("Stay", online_close_dialog, 0);
    if (online_leads() && client->is_playing) {
        menu_button("End match", online_choose_lobby, 0);
    }
    menu_button("Leave", online_choose_exit, 0);
}

bool online_ask_before_leaving(void) {
    bool asks = online.is_on && online.dialog != leave_page && client->is_playing &&
                online_may_lose_by_quitting();
    if (asks) {
        online_open_dialog(leave_page);
    }
    return asks;
}

void leave_choose(uint8_t index) {
    (void)index;
    online_open_dialog(leave_page);
}
