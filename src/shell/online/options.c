// What the leader chooses. Each row shows its new value at once, and the next roster confirms it.
#include "net/room.h"
#include "shell/choices.h"
#include "shell/online/screens.h"

static Roster *const roster = &online.client.roster;

// NULL if the host has a game or a version of it that this program lacks.
static const Mode *chosen_mode(void) {
    Setup setup;
    return room_game_at(roster->game, &setup) ? mode_in_version(setup.mode, roster->rules_version)
                                              : NULL;
}

// ## Rows of one byte
//
// Their index is the request that sets them.
static uint8_t *value_of(uint8_t kind) {
    switch (kind) {
    case REQUEST_LEVEL:
        return &roster->level;
    case REQUEST_SEATS:
        return &roster->seat_count;
    case REQUEST_PLAYERS:
        return &roster->players;
    case REQUEST_ORDER:
        return &roster->order;
    default:
        return &roster->game;
    }
}

static const char *describe_row(uint8_t kind, Range *range) {
    const Mode *mode = chosen_mode();
    uint8_t value = *value_of(kind);
    switch (kind) {
    case REQUEST_LEVEL:
        *range = (Range){0, roster->last_level, value, true}; // only the host knows their names
        return "Field";
    case REQUEST_SEATS:
        *range = (Range){2, mode != NULL ? mode->max_seats : 2, value, false};
        return "Seats";
    case REQUEST_PLAYERS:
        *range = (Range){2, MAX_MEMBERS, value, true};
        return "Wait for";
    case REQUEST_ORDER:
        return option_describe(&order_option, value, range);
    default:
        *range = (Range){0, room_last_game(), value, false};
        return "Game";
    }
}

static void set_row(uint8_t kind, uint32_t value) {
    *value_of(kind) = (uint8_t)value;
    online_request(kind, value);
}

static void name_row(uint8_t kind, uint32_t value, Text *text) {
    char name[TITLE_CAPACITY] = "?";
    Writer writer = WRITER_FOR(name);
    Setup setup;
    if (kind == REQUEST_LEVEL) {
        write_text(&writer, "%s", value > 0 ? roster->level_name : "open");
    } else if (kind == REQUEST_ORDER) {
        write_text(&writer, "%s", order_option.words[value]);
    } else if (kind != REQUEST_GAME) {
        write_text(&writer, kind == REQUEST_PLAYERS ? "%u players" : "%u", value);
    } else if (room_game_at((uint8_t)value, &setup)) {
        room_write_title(&setup, &writer);
    }
    text_add(text, name);
}

// ## The mode's options
static const char *describe_option(uint8_t index, Range *range) {
    const Option *option = &chosen_mode()->options[index];
    uint16_t value = roster->values[index];
    return option_describe(option, value <= option->max ? value : option->max, range);
}

static void set_option(uint8_t index, uint32_t value) {
    roster->values[index] = (uint16_t)value;
    client_request(&online.client, (Request){REQUEST_OPTION, value, index});
}

static void name_option(uint8_t index, uint32_t value, Text *text) {
    option_name_value(&chosen_mode()->options[index], (uint16_t)value, text);
}

void options_page(void) {
    static const Choice row = {describe_row, set_row, name_row, NULL};
    static const Choice option = {describe_option, set_option, name_option, NULL};
    const Mode *mode = chosen_mode();
    menu_line(LINE_HEADING, "Options");
    menu_choice(&row, REQUEST_GAME);
    menu_choice(&row, REQUEST_ORDER);
    menu_choice(&row, REQUEST_PLAYERS);
    if (mode != NULL && mode->max_seats > 2 && mode->min_seats < mode->max_seats) {
        menu_choice(&row, REQUEST_SEATS);
    }
    if (roster->last_level > 0) {
        menu_choice(&row, REQUEST_LEVEL);
    }
    for (uint8_t i = 0; mode != NULL && i < mode->option_count; i++) {
        menu_choice(&option, i);
    }
    menu_paragraphs(roster->notice);
    menu_button("Back", online_close_dialog, 0);
}
