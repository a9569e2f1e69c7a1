// The Online screen of a server with many rooms, and the pages by which to get into one.
#include "base/reader.h"
#include "net/room.h"
#include "net/shared_tables.h"
#include "shell/online/screens.h"
#include "shell/screens/screens.h"

static Client *const client = &online.client;
static const Hall *const hall = &online.client.hall;

static struct {
    Page page;
    void (*back)(void);
    uint16_t told_page; // of the list of rooms
    uint8_t first_room_line;
    RoomListing chosen;
    uint8_t new_room[3];
    const Game *sought; // as soon as the last room has been left
} hall_screen;

// ## Any page
static void write_page(void) {
    hall_screen.page();
}

static void back(void) {
    (hall_screen.back != NULL ? hall_screen.back : hall_open)();
}

// Returns false if another screen is needed.
static bool follow(void) {
    const Screen *screen = shell.screen;
    online_keep_up();
    tables_service();
    if (shell.screen != screen) {
        return false;
    }
    if (hall_screen.sought != NULL && !client->is_leaving) {
        online_request(REQUEST_QUICK_MATCH, game_index_of(hall_screen.sought));
        hall_screen.sought = NULL;
    }
    if (client->phase == CLIENT_ENDED) {
        online_show_ending();
    } else if (client->rosters > 0) {
        online_show_room();
    } else if (player_is_answered() ||
               (hall_screen.page == first_name_page && !profile_lacks_name(&client->profile))) {
        hall_open();
    } else if (client->hall.notice[0] != '\0') {
        Text notice;
        text_set(&notice, client->hall.notice);
        client->hall.notice[0] = '\0';
        hall_open();
        online.problem = notice;
        screen_rewrite();
    } else {
        if (online_has_news()) {
            screen_rewrite();
        }
        return true;
    }
    return false;
}

static void frame(const Input *input) {
    const Screen *screen = shell.screen;
    if (follow()) {
        screen_menu_frame(input);
    }
    if (shell.screen == screen) {
        online_follow_typing();
    }
}

static uint16_t quiet_frames(void) {
    return IDLE_FRAMES;
}

static const Screen screen = {.scene = SCENE_PAGE,
                              .lists_replays = true,
                              .write = write_page,
                              .back = back,
                              .frame = frame,
                              .quiet_frames = quiet_frames};

void hall_show(Page page, void (*go_back)(void)) {
    screen_leave();
    hall_screen.page = page;
    hall_screen.back = go_back;
    hall_screen.sought = NULL;
    shell.screens.page = 0;
    text_set(&online.problem, "");
    screen_show(&screen);
    online_follow_typing();
}

void hall_go_back(void) {
    online_revive();
    hall_show(hall_screen.page, hall_screen.back);
}

bool hall_is_shown(Page page) {
    return shell.screen == &screen && (page == NULL || page == hall_screen.page);
}

void hall_write_heading(const char *heading) {
    menu_line(LINE_HEADING, heading);
    online_warn(online_trouble() != NULL ? online_trouble() : online.problem.chars);
}

// ## A new room
enum { NEW_GAME, NEW_PLAYERS, NEW_IS_UNLISTED };

static const char *describe_new(uint8_t index, Range *range) {
    static const char *const labels[] = {"Game", "Wait for", "Open to"};
    range->value = hall_screen.new_room[index];
    range->min = index == NEW_PLAYERS ? 2 : 0;
    range->max = index == NEW_PLAYERS ? MAX_MEMBERS : index == NEW_GAME ? room_last_game() : 1;
    range->is_number = index == NEW_PLAYERS;
    return labels[index];
}

static void set_new(uint8_t index, uint32_t value) {
    hall_screen.new_room[index] = (uint8_t)value;
}

static void name_new(uint8_t index, uint32_t value, Text *text) {
    char name[TITLE_CAPACITY] = "";
    Writer writer = WRITER_FOR(name);
    Setup setup;
    if (index == NEW_PLAYERS) {
        write_text(&writer, "%u players", value);
    } else if (index == NEW_IS_UNLISTED) {
        write_text(&writer, value != 0 ? "its link only" : "everybody");
    } else if (room_game_at((uint8_t)value, &setup)) {
        room_write_title(&setup, &writer);
    }
    text_add(text, name);
}

static void open_room(uint8_t index) {
    (void)index;
    const uint8_t *values = hall_screen.new_room;
    client_request(client,
                   (Request){REQUEST_NEW_ROOM, values[NEW_GAME] + 256U * values[NEW_PLAYERS],
                             !values[NEW_IS_UNLISTED]});
}

static void new_room_page(void) {
    static const Choice row = {describe_new, set_new, name_new, NULL};
    hall_write_heading("New room");
    for (uint8_t index = 0; index <= NEW_IS_UNLISTED; index++) {
        menu_choice(&row, index);
    }
    menu_button("Open the room", open_room, 0);
    menu_button("Back", hall_choose, 0);
}

static void choose_new_room(uint8_t index) {
    (void)index;
    if (hall_screen.new_room[NEW_PLAYERS] == 0) {
        hall_screen.new_room[NEW_PLAYERS] = 2;
    }
    hall_show(new_room_page, NULL);
}

// ## Somebody's room
static void write_name(const RoomListing *room, Writer *writer) {
    write_text(writer, room->is_quick ? "%s's match" : "%s's room", room->leader);
}

static void write_state(const RoomListing *room, Writer *writer) {
    write_text(writer, "%s, %u %s%s", room->title, room->people,
               room->people == 1 ? "person" : "people", room->is_playing ? ", playing" : "");
}

static void enter(uint8_t wants_seat) {
    client_request(client, (Request){REQUEST_ENTER, hall_screen.chosen.number, wants_seat});
}

static void room_page(void) {
    char line[TEXT_CAPACITY + 1] = "";
    write_name(&hall_screen.chosen, &WRITER_FOR(line));
    hall_write_heading(line);
    write_state(&hall_screen.chosen, &WRITER_FOR(line));
    menu_line(LINE_PLAIN, line);
    if (!hall_screen.chosen.is_quick) {
        menu_button("Join", enter, true);
    }
    menu_button("Watch", enter, false);
    menu_button("Back", hall_choose, 0);
}

// A button's index is the low byte of its room's number, so that the cursor stays with the room.
// Two rooms may share that, so it is the line that tells them apart.
static void choose_room(uint8_t index) {
    (void)index;
    hall_screen.chosen = hall->listings[shell.view.cursor - hall_screen.first_room_line];
    hall_show(room_page, NULL);
}

// ## The Online screen
static void seek_person(uint8_t game) {
    online_request(REQUEST_QUICK_MATCH, game);
}

void hall_seek_again(uint8_t index) {
    (void)index;
    Setup setup;
    bool is_known = room_game_at(client->roster.game, &setup);
    hall_open();
    hall_screen.sought = is_known ? setup.game : NULL;
}

static void seek_bot(uint8_t game) {
    online_request(REQUEST_BOT_MATCH, game);
}

static bool preview_daily(uint8_t index, Setup *setup) {
    if (!shared_mode_at(index, setup) || !setup->mode->is_daily) {
        return false;
    }
    daily_select_today(setup);
    return true;
}

static void play_daily(uint8_t index) {
    Plan plan = {.is_from_server = true};
    preview_daily(index, &plan.setup);
    shell_play(&plan);
}

void hall_play_alone(uint8_t index) {
    (void)index;
    home_open();
}

static void leave_server(uint8_t index) {
    (void)index;
    online_disconnect();
    home_open();
}

static void write_rooms(void) {
    online_line(hall->room_count > 0 ? "Open rooms" : "No rooms are open");
    hall_screen.first_room_line = shell.view.line_count;
    for (const RoomListing *room = hall->listings; room < hall->listings + hall->listing_count;
         room++) {
        char line[TEXT_CAPACITY + 1] = "";
        Writer writer = WRITER_FOR(line);
        write_name(room, &writer);
        write_text(&writer, "\t");
        write_state(room, &writer);
        menu_button(line, choose_room, (uint8_t)room->number);
    }
    menu_pages(hall->room_count, ROOMS_A_PAGE);
    if (shell.screens.page != hall_screen.told_page) {
        hall_screen.told_page = shell.screens.page;
        online_request(REQUEST_PAGE, shell.screens.page);
    }
}

static void write_greeting(void) {
    const char *name = client->profile.role == ROLE_GUEST ? "a guest" : client->profile.name;
    uint32_t others = hall->people > 0 ? hall->people - 1U : 0;
    if (client->profiles == 0) {
        online_line("Connecting");
    } else if (online_trouble() == NULL) {
        online_line(others == 0   ? "You are %s. Nobody else is here just now."
                    : others == 1 ? "You are %s. One other is here."
                                  : "You are %s. %u others are here.",
                    name, others);
    }
    if (client->profile.role != online.joining.role) {
        menu_paragraphs(client->profile.refusal); // why they are only a guest
    }
    if (online.joining.is_name_given && client->profile.player != 0 &&
        !slice_is(slice_trim(slice_of(online.joining.name)), name)) {
        online_line("A device is one player here. To be %s, choose Your name.",
                    online.joining.name);
    }
}

static void online_page(void) {
    static const Card quick_match = {seek_person, room_first_game_of};
    static const Card daily = {play_daily, preview_daily};
    Setup setup;
    hall_write_heading("Online");
    write_greeting();
    if (online.network->knows_host) {
        unfinished_write_buttons(NULL); // such a port opens on this screen
    }
    for (uint8_t game = 0; games[game] != NULL; game++) {
        Text *text = menu_card("Quick match\t", &quick_match, game);
        text_add(text, games[game]->title);
        text_add(text, hall->sought >> game & 1 ? ": 1 waiting" : "");
    }
    for (uint8_t index = 0; preview_daily(index, &setup); index++) {
        text_add(menu_card("Daily game\t", &daily, index), setup.game->title);
    }
    for (uint8_t game = 0; games[game] != NULL; game++) {
        if (hall->bots[game] > 0) {
            text_add(menu_button("Play a bot\t", seek_bot, game), games[game]->title);
        }
    }
    menu_button("New room", choose_new_room, 0);
    menu_button("Tables", tables_choose, 0);
    menu_button("Ratings", ratings_choose, 0);
    menu_button("Play alone", hall_play_alone, 0);
    menu_button("Your name", player_choose, 0);
    if (!online.network->knows_host) {
        menu_button("Leave the server", leave_server, 0);
    }
    write_rooms(); // last, so that no other button moves as they come and go
}

void hall_open(void) {
    if (client->profiles > 0 && profile_lacks_name(&client->profile)) {
        hall_show(first_name_page, home_open);
        text_set(&online.problem, client->profile.refusal);
        screen_rewrite();
    } else {
        hall_show(online_page, home_open);
    }
}

void hall_choose(uint8_t index) {
    (void)index;
    if (online.has_host) {
        online_revive();
        hall_open();
    } else {
        join_form_open("");
    }
}
