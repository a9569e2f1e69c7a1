// A network match on screen: its driver, its status line, and its part of the menus.
#include "net/roster.h"
#include "shell/match_view.h"
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"

static Client *const client = &online.client;
static const Roster *const roster = &online.client.roster;
static const InputLog *const input_log = &online.client.rollback.log;

static const char *name_in(uint8_t seat) {
    const char *name = client_setup(client)->names[seat];
    return name != NULL ? name : "The computer";
}

// Whoever should be in that seat and is not, unless it is this player; or NULL.
static const RosterEntry *missing_from(uint8_t seat) {
    const RosterEntry *entry = roster->phase == ROOM_PLAYING ? roster_seated(roster, seat) : NULL;
    return entry != NULL && entry->absence != PRESENT && entry->arrival != roster->you ? entry
                                                                                       : NULL;
}

// ## The status line
//
// Once a computer stands in, no seat's buttons lag behind the others'.
static bool is_held_up(void) {
    bool is_uneven = false;
    for (uint8_t seat = 0; seat < input_log->confirmed->seat_count; seat++) {
        is_uneven |= input_log->known[seat] > input_log_complete(input_log) + MAX_PREDICTION / 2;
    }
    return is_uneven || input_log->confirmed->phase == MATCH_PAUSED;
}

static void write_missing(Writer *writer) {
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const RosterEntry *entry = missing_from(seat);
        if (entry != NULL) {
            write_text(writer, "%s%s %s", writer->length > 0 ? ", " : "", entry->name,
                       roster_absence(entry->absence));
        }
    }
    if (writer->length > 0) {
        write_text(writer, is_held_up() ? ": waiting" : ": a computer plays");
    }
}

static void write_own_place(Writer *writer) {
    const RosterEntry *own = client_entry(client);
    uint8_t seat = client->rollback.seat;
    if (seat != NO_SEAT) {
        write_text(writer, "You are player %u", seat + 1U);
    } else if (own->place_in_line > 0 && roster->order != ORDER_LEAGUE) {
        write_text(writer, "You are watching, number %u in line", own->place_in_line);
        return;
    } else {
        write_text(writer, "You are watching");
    }
    uint32_t round_trip = own->round_trip;

    // The host's own is nothing, so it is shown the slowest player's.
    for (uint8_t i = 0; online_hosts() && i < roster->entry_count; i++) {
        const RosterEntry *entry = &roster->entries[i];
        if (entry->seat != NO_SEAT && entry->round_trip > round_trip) {
            round_trip = entry->round_trip;
        }
    }
    write_text(writer, ", round trip %u ms", round_trip);
}

static void write_status(Writer *writer) {
    uint8_t awaited = client_awaited_seat(client);
    if (online_trouble() != NULL) {
        write_text(writer, "%s", online_trouble());
        return;
    }
    write_missing(writer);
    if (writer->length == 0 && awaited != NO_SEAT && awaited != client->rollback.seat) {
        write_text(writer, "%s is behind: waiting", name_in(awaited));
    } else if (writer->length == 0) {
        write_own_place(writer);
    }
}

static void show_status(void) {
    char status[TEXT_CAPACITY + 1] = "";
    write_status(&WRITER_FOR(status));
    if (!strings_equal(status, shell.view.note.chars)) {
        shell_set_note(status);
    }
}

// ## The menus
// Whether this player is in a match for two that may be rated.
static bool has_stake(void) {
    uint8_t seat = client->rollback.seat;
    return client->profile.player != 0 && seat != NO_SEAT &&
           input_log->confirmed->seat_count == 2 &&
           client_setup(client)->players[1 - seat] == PLAYER_HUMAN;
}

static int32_t own_lead(void) {
    const uint16_t *score = input_log->confirmed->state.standing.score;
    return score[client->rollback.seat] - score[1 - client->rollback.seat];
}

bool online_may_lose_by_quitting(void) {
    return has_stake() && own_lead() < 0;
}

void online_write_cost_of_quitting(void) {
    if (online_may_lose_by_quitting()) {
        online_line("You are behind, so ending it now can be rated as a loss");
    }
}

static void write_pause(void) {
    uint8_t seat = client->rollback.seat;
    bool is_for_two = input_log->confirmed->seat_count == 2;
    const RosterEntry *rival = is_for_two && seat != NO_SEAT ? missing_from(1 - seat) : NULL;
    bool is_ahead = rival != NULL && has_stake() && own_lead() > 0;
    if (online_trouble() != NULL) {
        online_warn(online_trouble());
    } else if (rival != NULL) {
        online_line("%s %s. The match waits for five minutes.", rival->name,
                    roster_absence(rival->absence));
        if (is_ahead && !roster->has_waited_out) {
            online_line("You lead, so after half a minute you can take the win.");
        }
    } else if (input_log->confirmed->phase == MATCH_PAUSED) {
        bool is_own = input_log->paused_by == seat;
        online_line(!input_log->pauser_is_away ? "%s pressed pause"
                    : is_own                   ? "%s were away"
                                               : "%s was away",
                    is_own ? "You" : name_in(input_log->paused_by));
    }
    if (rival == NULL && online_leads()) {
        online_write_cost_of_quitting();
    }
    bool may_take_win = is_ahead && roster->has_waited_out;
    if (may_take_win) {
        menu_button("Take the win", online_choose_lobby, 0);
    }
    if (seat != NO_SEAT) {
        menu_button(rival != NULL ? "Let a computer play" : "Resume", match_view_request,
                    INTENT_RESUME);
    } else {
        menu_button("Standings", standings_choose, 0); // so that a stray press ends nothing
    }
    if ((online_leads() || rival != NULL) && !may_take_win) {
        menu_button("End match", online_choose_lobby, 0);
    }
}

static bool is_rematch(void) {
    const Setup *setup = client_setup(client);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const RosterEntry *entry = roster_seated(roster, seat);
        const char *next = entry != NULL ? entry->name : roster->computers[seat].name;
        if ((entry != NULL || *next == '\0') &&
            !strings_equal(setup->names[seat] != NULL ? setup->names[seat] : "", next)) {
            return false;
        }
    }
    return true;
}

static void write_result(void) {
    enum { TOP = 3 };
    standings_write_top(TOP);
    rating_write();
    lobby_write_news();
    if (!is_rematch() && roster->champion == 0) {
        lobby_write_next();
    }
    if (online_leads() || client->settings.wants_seat) {
        menu_button(roster->champion != 0 ? "New league"
                    : is_rematch()        ? "Rematch"
                                          : "Next match",
                    match_view_request, INTENT_REMATCH);
    }
    lobby_write_new_rival();
    menu_button("Standings", standings_choose, 0);
    menu_button("Lobby", online_choose_lobby, 0);
}

static void write_menu(void) {
    (shell_match()->phase == MATCH_OVER ? write_result : write_pause)();
    online_write_keep_level();
    menu_button("Leave", leave_choose, 0);
}

// ## Frames
//
// The result may be on this screen a moment before the host's match has ended.
static void ask_for_rematch(const Input *input) {
    online.wants_rematch |= input->intent == INTENT_REMATCH;
    if (online.wants_rematch && roster->phase == ROOM_OVER) {
        online.wants_rematch = false;
        online_request(REQUEST_START, 0);
    }
}

static Buttons buttons_of(const Input *input) {
    uint8_t command = input->intent == INTENT_PAUSE    ? COMMAND_PAUSE
                      : input->intent == INTENT_RESUME ? COMMAND_RESUME
                                                       : COMMAND_NONE;
    return (Buttons){input->held[0], input->pressed[0], command};
}

static Events frame(Match *match, const Input *input) {
    uint8_t confirmed_phase = input_log->confirmed->phase;
    uint8_t phase = match->phase;
    if (!online_follow()) {
        if (phase <= MATCH_COUNTDOWN) {
            stale_keys_note(PAD_ARROWS, 0); // it was broken off under the player's fingers
        }
        return 0;
    }
    ask_for_rematch(input);
    Events events = client_frame(client, match, buttons_of(input));
    bool has_menu = match->phase == phase && (phase == MATCH_PAUSED || phase == MATCH_OVER);
    if ((online_has_news() || input_log->confirmed->phase != confirmed_phase) && has_menu) {
        screen_rewrite();
    }
    show_status();
    return events;
}

static void back(void) {
    online_open_dialog(leave_page);
}

static void turn_away(void) {
    client_turn_away(client, shell_match());
}

void online_match_open(void) {
    online.driver = (Driver){.frame = frame,
                             .leave = online_leave,
                             .seat = client->rollback.seat,
                             .write_menu = write_menu,
                             .back = back,
                             .turn_away = turn_away};
    online.wants_rematch = false;
    shell_drive(client_setup(client), &online.driver);
    client->rollback.is_mispredicted = true; // the match on screen has just been started afresh
}
