// The way into a room and out of it, and which screen it needs in between.
#include "shell/online/screens.h"

#include "net/room.h"
#include "shell/choices.h"
#include "shell/menu.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"

static Client *const client = &online.client;
static const Roster *const roster = &online.client.roster;

bool online_is_on(void) {
    return online.is_on;
}

bool online_leads(void) {
    return client->rosters > 0 && roster->you == roster->leader;
}

bool online_hosts(void) {
    return online.joining.invitation != NULL;
}

const RoomLink *online_link(void) {
    return &client->link;
}

void online_request(uint8_t kind, uint32_t value) {
    client_request(client, (Request){.kind = kind, .value = value});
}

// ## A page
static void write_page(void) {
    Setup setup;
    if (client->rosters > 0 && room_game_at(roster->game, &setup) &&
        setup.game != shell.chosen.setup.game) {
        select_game(setup.game); // for the port's own heading, and for where Leave leads
    }
    online.shown();
}

void online_follow_typing(void) {
    uint8_t activity = menu_field_at(shell.view.cursor) != NULL ? ACTIVITY_TYPING : ACTIVITY_MENU;
    if (shell.view.activity != activity) {
        shell.view.activity = activity;
        shell.changes |= CHANGED_LINES;
    }
}

// A match goes on behind a dialog, so that its replay is whole if the player leaves.
static void page_frame(const Input *input) {
    const Screen *screen = shell.screen;
    if (!online_follow()) {
        return;
    }
    if (client->is_playing) {
        client_frame(client, &shell.match, (Buttons){0});
    }
    if (online.shown == name_page && player_is_answered()) {
        online_open_dialog(NULL);
        return;
    }
    if (online_has_news()) {
        screen_rewrite();
    }
    screen_menu_frame(input);
    if (shell.screen == screen) {
        online_follow_typing();
    }
}

static uint16_t page_quiet_frames(void) {
    bool is_idle = client->rosters > 0 && roster->phase != ROOM_PLAYING && !roster->is_called;
    return is_idle ? IDLE_FRAMES : 0;
}

static void page_back(void) {
    if (online.shown == joining_page) {
        title_open();
    } else if (online.dialog != NULL) {
        online_open_dialog(online.dialog == person_page ? standings_page : NULL);
    } else if (roster->seeking != SEEKS_NOBODY) {
        online_choose_exit(0);
    } else if (online.shown == countdown_page &&
               (online_leads() || client_entry(client)->seat != NO_SEAT)) {
        online_request(REQUEST_WAIT, 0);
    } else {
        online_open_dialog(leave_page);
    }
}

// ## From screen to screen
static Page page_needed(void) {
    bool has_result = client->has_match && input_log_is_over(&client->rollback.log) &&
                      roster->phase != ROOM_LOBBY && !online.has_left_result;
    if (client->rosters == 0) {
        return joining_page;
    }
    if (online.dialog != NULL) {
        return online.dialog;
    }
    if (roster->countdown > 0 && !client->is_playing) {
        return countdown_page;
    }
    if (client->is_playing || has_result) {
        return NULL;
    }
    return roster->seeking != SEEKS_NOBODY ? seeking_page : lobby_page;
}

// The standings keep no match waiting: they give way to its countdown.
static void attend(void) {
    bool is_busy = online.dialog != NULL && online.dialog != standings_page;
    client_attend(client, online.attention == ATTENTION_HERE && is_busy ? ATTENTION_BUSY
                                                                        : online.attention);
}

static void show(Page page) {
    static const Screen screen = {.scene = SCENE_PAGE,
                                  .write = write_page,
                                  .back = page_back,
                                  .frame = page_frame,
                                  .quiet_frames = page_quiet_frames,
                                  .leave = online_leave};
    online.is_switching = true;
    online.shown = page;
    online_has_news();
    if (page == NULL) {
        online_match_open();
    } else {
        screen_show(&screen);
        online_follow_typing();
    }
    online.is_switching = false;
    attend();
}

void online_open_dialog(Page dialog) {
    online.dialog = dialog;
    online.is_ending_match = false;
    show(page_needed());
}

void online_close_dialog(uint8_t index) {
    (void)index;
    online_open_dialog(NULL);
}

void online_choose_lobby(uint8_t index) {
    (void)index;
    online.has_left_result = input_log_is_over(&client->rollback.log);
    online_request(REQUEST_LOBBY, 0);
    online.is_ending_match = online.dialog != NULL;
}

// ## Entering and leaving
void online_show_room(void) {
    screen_leave();
    online.is_on = true;
    online.dialog = NULL;
    text_set(&online.level_words, "");
    show(page_needed());
}

void online_leave(void) {
    if (online.is_switching || !online.is_on) {
        return;
    }
    online.is_on = false;
    if (!client->settings.has_hall) {
        online_disconnect();
    } else if (client->phase != CLIENT_ENDED && (client->rosters > 0 || client->profiles == 0)) {
        client_leave_room(client);
    }
}

void online_choose_exit(uint8_t index) {
    (void)index;
    (client->settings.has_hall ? hall_open : title_open)();
}

void online_show_ending(void) {
    char sentence[sizeof client->reason];
    bool was_admitted = client->rosters > 0 || client->profiles > 0;
    write_text(&WRITER_FOR(sentence), "%c%s", client->reason[0] - 'a' + 'A', &client->reason[1]);
    bool may_try_again =
        client->settings.has_hall && online.network->knows_host && !client->is_turned_away;
    if (!was_admitted && !may_try_again) {
        online_disconnect();
    }
    if (!was_admitted && !online.has_host && online.is_from_form) {
        online.asks_for_code = true;
        join_form_open(sentence);
    } else {
        shell_notice(!was_admitted               ? "Cannot join"
                     : client->settings.has_hall ? "Offline"
                                                 : "Out of the room",
                     sentence);
    }
}

// ## Following the room
bool online_follow(void) {
    online_service_client();
    if (client->phase == CLIENT_ENDED) {
        online_show_ending();
        return false;
    }
    if (client->rosters == 0 &&
        (client->halls > 0 || (client->profiles > 0 && profile_lacks_name(&client->profile)))) {
        hall_open();
        return false;
    }
    bool is_new = client->matches != online.matches;
    if (is_new) {
        online.matches = client->matches;
        online.has_left_result = false;
        text_set(&online.level_words, "");
    }
    online.has_left_result |=
        client->rosters > 0 && !client->is_playing && roster->phase == ROOM_LOBBY;
    if (roster->countdown != online.countdown && roster->countdown > 0) {
        shell_sound(SOUND_TICK);
    }
    online.countdown = roster->countdown;
    bool needs_leader = online.dialog == options_page || online.dialog == person_page;
    if (is_new || (online.dialog == standings_page && roster->countdown > 0) ||
        (needs_leader && !online_leads()) || (online.is_ending_match && !client->is_playing)) {
        online.dialog = NULL;
    }
    Page page = page_needed();
    if (page != online.shown || (page == NULL && is_new)) {
        show(page);
        return false;
    }
    return true;
}

void online_service(uint8_t attention) {
    online.attention = attention;
    if (online.is_on) {
        attend();
        online_follow();
    } else {
        online_keep_up();
    }
}

// ## Lines
void online_line(const char *format, ...) {
    char line[TEXT_CAPACITY + 1] = "";
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&WRITER_FOR(line), format, arguments);
    va_end(arguments);
    menu_line(LINE_PLAIN, line);
}

void online_warn(const char *text) {
    uint8_t first = shell.view.line_count;
    menu_paragraphs(text != NULL ? text : "");
    for (uint8_t line = first; line < shell.view.line_count; line++) {
        shell.view.lines[line].style = LINE_WARNING;
    }
}

void online_refuse_form(const char *problem) {
    text_set(&online.problem, problem);
    shell.view.cursor = NO_CURSOR;
    screen_rewrite();
}

static void keep_level(uint8_t index) {
    (void)index;
    text_set(&online.level_words, online.network->keep_level(client_setup(client)->level));
    screen_rewrite();
}

void online_write_keep_level(void) {
    if (online.level_words.length > 0) {
        menu_line(LINE_PLAIN, online.level_words.chars);
    } else if (client->has_match && client_setup(client)->level != NULL &&
               online.network->keep_level != NULL && !online_hosts()) {
        menu_button("Keep this level", keep_level, 0);
    }
}
