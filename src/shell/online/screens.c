// The way into a room, and which screen it then needs: the lobby, the match, or why it has ended.
#include "shell/online/screens.h"

#include "shell/menu.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "store/medium.h"

Online online;

void online_use(const Network *network) {
    online.network = network;
}

// ## Ending
void online_leave(void) {
    Client *client = &online.client;
    if (online.is_switching || !online.is_on) {
        return;
    }
    online.is_on = false;
    client_leave(client);
    if (online.network->disconnect != NULL) {
        online.network->disconnect(client->has_failed ? client->reason : NULL,
                                   client->rosters > 0 || client->matches > 0);
    }
}

// ## From screen to screen
static void switch_to(bool is_match) {
    online.is_switching = true;
    online.shows_match = is_match;
    (is_match ? online_match_open : lobby_open)();
    online.is_switching = false;
}

static void save_replay(void *context) {
    (void)context;
    store_save_replay(true);
}

Recorder online_recorder(void) {
    return (Recorder){store_recording(), save_replay, NULL};
}

void online_enter(const JoinSettings *joining) {
    screen_leave(); // which leaves any other room, and saves any recording
    online.joining = *joining;
    online.is_on = true;
    text_set(&online.level_words, "");
    online.matches = 0;
    online.token = joining->token;
    client_connect(&online.client,
                   &(ClientSettings){joining->transport, joining->code, joining->name,
                                     joining->token, !joining->only_watches, online_recorder()},
                   online.network->milliseconds());
    switch_to(false);
}

static void service(void) {
    Client *client = &online.client;
    client_service(client, online.network->milliseconds());
    if (client->settings.token != online.token && online.network->remember != NULL) {
        online.network->remember(client->settings.token, client->name);
    }
    online.token = client->settings.token;
}

static bool needs_match(const Client *client) {
    bool has_result = client->matches > 0 && input_log_is_over(&client->rollback.log) &&
                      (client->roster.phase == ROOM_PLAYING || client->roster.phase == ROOM_OVER);
    return client->is_playing || (has_result && !online.has_left_result);
}

bool online_follow(void) {
    const Client *client = &online.client;
    service();
    if (client->phase == CLIENT_ENDED) {
        char sentence[sizeof client->reason];
        write_text(&WRITER_FOR(sentence), "%c%s", client->reason[0] - 'a' + 'A',
                   &client->reason[1]);
        shell_notice(client->matches > 0 ? "The match is over" : "No match", sentence);
        return false;
    }
    bool is_new = client->matches != online.matches;
    if (is_new) {
        online.matches = client->matches;
        online.has_left_result = false;
        text_set(&online.level_words, "");
    }
    bool is_match = needs_match(client);
    if (is_match != online.shows_match || (is_match && is_new)) {
        online.has_left_result |= online.shows_match && !is_match;
        switch_to(is_match);
        return false;
    }
    return true;
}

void online_service(void) {
    if (online.is_on && online_follow() && online.shows_match) {
        client_turn_away(&online.client, shell_match());
    }
}

// ## Buttons that the lobby and the match share
bool online_leads(void) {
    const Client *client = &online.client;
    return client->rosters > 0 && client->roster.you == client->roster.leader;
}

void online_choose_lobby(uint8_t index) {
    (void)index;
    online.has_left_result = true;
    if (online_leads()) {
        client_request(&online.client, REQUEST_LOBBY, 0);
    }
}

static void keep_level(uint8_t index) {
    (void)index;
    text_set(&online.level_words, online.network->keep_level(client_setup(&online.client)->level));
    screen_rewrite();
}

// Whoever has an invitation is the host, and has the level already.
void online_write_keep_level(void) {
    if (online.level_words.length > 0) {
        menu_line(LINE_PLAIN, online.level_words.chars);
    } else if (online.client.matches > 0 && client_setup(&online.client)->level != NULL &&
               online.network->keep_level != NULL && online.joining.invitation == NULL) {
        menu_button("Keep this level", keep_level, 0);
    }
}

// ## The title screen's Host and Join
void online_host(const Setup *setup) {
    JoinSettings joining = {0};
    const char *reason = online.network->host(setup, &joining);
    if (reason == NULL) {
        online_enter(&joining);
    } else {
        shell_notice("Cannot host", reason);
    }
}

static void join(uint8_t index) {
    (void)index;
    JoinSettings joining = {0};
    const char *reason = online.network->join(online.address.chars, online.code.chars, &joining);
    if (reason == NULL) {
        online_enter(&joining);
    } else {
        text_set(&online.problem, reason);
        screen_rewrite();
    }
}

static void write_form(void) {
    menu_line(LINE_HEADING, "Join");
    menu_line(LINE_PLAIN, "Type the address and the code that the host shows");
    menu_field("Address", &online.address);
    menu_field("Code", &online.code);
    menu_button("Join", join, 0);
    menu_button("Back", title_choose, 0);
    menu_paragraphs(online.problem.chars);
}

void online_join(const Setup *setup) {
    (void)setup;
    static const Screen screen = {.scene = SCENE_PAGE, .write = write_form, .back = title_open};
    text_set(&online.problem, "");
    screen_show(&screen);
}
